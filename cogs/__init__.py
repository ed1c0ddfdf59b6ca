"""Slash commands, buttons and forms. Each reads its options and makes one call."""
