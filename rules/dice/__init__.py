"""Where dice come from, and how they are written."""
