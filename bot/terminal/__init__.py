"""`notchkeeper play`: the real commands at a terminal, with no token and no command table of its own."""
