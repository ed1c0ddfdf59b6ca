"""How long each command, suggestion, button, menu and form holds the event loop, at its largest."""
