"""Every button, menu and form: what it does, and where it is offered."""
