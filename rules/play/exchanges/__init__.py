"""Exchanges of blows: attacks, defences and escapes."""
