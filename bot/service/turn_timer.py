"""Play by post: when `turn_timer` runs out in a fight, and waking for that."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.storage.records import Timer
from rules.house_rules import TURN_TIMERS
from rules.play.calls import awaited
from rules.table import Table

log = logging.getLogger(__name__)

BY_POST = 3600  # From this many seconds up, stragglers are reminded and referees called.
RETRY_SECONDS = 30
Clock = Callable[[], float]


def timer_after(table: Table, was: Timer | None, *, now: int, called: bool, private_thread: bool) -> Timer | None:
    """It starts whenever someone is called on, and stops when nobody is awaited."""
    setting = table.settings.turn_timer
    seconds = TURN_TIMERS[setting]
    if not seconds:
        return None
    waiting = awaited(table, table.require_fight())
    ids = tuple(dict.fromkeys(character.id for character in (*waiting.defending, *waiting.acting)))
    if not ids:
        deadline = reminder = None
    elif was and was.setting == setting and not called and set(ids) <= set(was.awaited):
        deadline, reminder = was.deadline, was.reminder
    else:
        deadline, reminder = now + seconds, now + seconds * 3 // 4 if seconds >= BY_POST else None
    return Timer(setting=setting, awaited=ids, deadline=deadline, reminder=reminder, private_thread=private_thread)


def is_by_post(timer: Timer | None) -> bool:
    return timer is not None and TURN_TIMERS[timer.setting] >= BY_POST


class Scheduler:
    """Calls `on_due` with a campaign and a channel when their time comes. The times are stored with cards."""

    def __init__(self, on_due: Callable[[int, int], Awaitable[None]], clock: Clock) -> None:
        self._on_due, self._clock = on_due, clock
        self._scheduled: dict[tuple[int, int], tuple[float, asyncio.TimerHandle]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def schedule(self, campaign_id: int, channel_id: int, due: float | None) -> None:
        key = campaign_id, channel_id
        if key in self._scheduled:
            self._scheduled.pop(key)[1].cancel()
        if due is not None:
            self._scheduled[key] = due, asyncio.get_running_loop().call_later(due - self._clock(), self._start, *key)

    async def run_due(self) -> None:
        """At once, for where the clock has jumped."""
        for key in [key for key, (due, _) in self._scheduled.items() if due <= self._clock()]:
            await self._run(*key)

    async def stop(self) -> None:
        await asyncio.gather(*self._tasks)
        for key in list(self._scheduled):
            self.schedule(*key, None)

    def _start(self, campaign_id: int, channel_id: int) -> None:
        task = asyncio.create_task(self._run(campaign_id, channel_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, campaign_id: int, channel_id: int) -> None:
        self.schedule(campaign_id, channel_id, None)
        try:
            await self._on_due(campaign_id, channel_id)
        except Exception:
            log.exception("The timer of channel %d failed, and will be tried again", channel_id)
            self.schedule(campaign_id, channel_id, self._clock() + RETRY_SECONDS)
