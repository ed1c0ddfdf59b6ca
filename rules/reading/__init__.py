"""Readers for what people type and paste."""
