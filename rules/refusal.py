"""The one kind of exception that the rules raise."""


class Refusal(Exception):
    """Something can't be done. The text is plain (no Markdown), and says why and what to do instead."""


class NoCharacter(Refusal):
    """The actor has no character to do it with, and so can be offered one."""
