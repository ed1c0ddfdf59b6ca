"""Private messages full of controls, so that a fight can be played with no typing."""
