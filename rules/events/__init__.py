"""What actions tell. Events are data: they carry the dice and the named modifiers, and no prose."""
