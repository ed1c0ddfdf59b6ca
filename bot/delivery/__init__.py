"""Getting posts and trackers to their channels, whatever fails on the way."""
