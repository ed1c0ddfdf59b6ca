"""Exchanges of blows, and the rival systems that roll for them."""
