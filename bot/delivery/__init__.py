"""Getting posts and cards to their channels, whatever fails on the way."""
