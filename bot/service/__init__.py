"""The one path for a change."""
