"""The game itself: synchronous, with no Discord, database, clock or global randomness."""
