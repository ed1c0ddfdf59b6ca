"""Events and state as messages, for an audience. It alone knows about secrets, escaping and length limits."""
