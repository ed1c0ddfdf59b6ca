"""The one function that turns any event into lines. Each subject's module registers its own events."""

from collections.abc import Iterator
from functools import singledispatch

from bot.render.audience import Audience
from rules.events.base import Event

Lines = Iterator[str]


@singledispatch
def event_text(event: Event, audience: Audience) -> Lines:
    """The outcome first, then the dice, then what changed."""
    raise NotImplementedError(f"no wording for {type(event).__name__}")
