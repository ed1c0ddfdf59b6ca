"""Which work might hold up other tables, and so is done in a thread. The rest is quicker without one."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, ParamSpec, TypeVar

from bot.service.context import CommandContext
from bot.storage.documents import UnreadableDocument
from bot.storage.records import StoredCampaign
from rules.monsters.built_in import by_any_name
from rules.play.exchanges.modifiers import attacks_of

P = ParamSpec("P")
T = TypeVar("T")

SWITCH_SECONDS = 0.001  # How long a thread may keep the event loop waiting, each time that it wants to run.
LARGE_BYTES = 40_000  # Six against twelve is about 15,000.
MANY_ATTACKS = 40
# However small the campaign, these may read a long text, go through the bestiary, or pass years.
_LENGTHY = (
    "bestiary",
    "campaign",
    "character edit",
    "character new",
    "encounter",
    "fight forecast",
    "fight start",
    "gear add",
    "monster add",
    "time",
)


class Effort(NamedTuple):
    lengthy: bool

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work` may change only what is its command's own, and mustn't touch the event loop."""
        return await asyncio.to_thread(work, *args, **kwargs) if self.lengthy else work(*args, **kwargs)


def prepare_the_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    by_any_name()  # Else the first suggestion would read the built-in bestiary, while every table waits.


def effort_of(context: CommandContext) -> Effort:
    named = context.caller.command.startswith(_LENGTHY)
    return Effort(named or is_large(context.stored, context.place) or _attacks(context) > MANY_ATTACKS)


async def open_if_large(context: CommandContext) -> None:
    """So that whoever first asks for the table doesn't decode it on the event loop."""
    if is_large(context.stored, context.place):
        with suppress(UnreadableDocument):  # Whatever needs it will say so.
            await asyncio.to_thread(lambda: context.table.fight)


def is_large(stored: StoredCampaign, place: int) -> bool:
    """By the documents that play there goes through. Between fights, the referee's panel lists the encounters."""
    documents = stored.documents
    fight = documents["fight"].get(str(place))
    at_hand = [fight] if fight else documents["encounter"].values()
    return sum(map(len, (*documents["campaign"].values(), *documents["character"].values(), *at_hand))) > LARGE_BYTES


def _attacks(context: CommandContext) -> int:
    """The most that one command might have to roll."""
    try:
        table = context.table
        fight = table.fight
    except UnreadableDocument:  # Whatever needs it will say so.
        return 0
    return len(fight.waiting) + sum(attacks_of(table, monster) for monster in fight.monsters) if fight else 0
