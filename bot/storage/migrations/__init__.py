"""Alembic's scripts. To add one, write it in `versions` and append its revision to `schema.REVISIONS`."""
