"""The referee's side of a fight."""
