"""The one exception that the rules raise."""


class Refusal(Exception):
    """Something can't be done. The text is plain (no Markdown), and says why and what to do instead."""
