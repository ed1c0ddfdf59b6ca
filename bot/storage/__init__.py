"""Documents, the journal and the outbox, in SQLite or PostgreSQL."""
