"""Exact chances, found by running the rules themselves over every way that the dice can fall."""
