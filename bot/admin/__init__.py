"""Administering a campaign, as opposed to playing it: undo, referees, links, export, import and privacy."""
