"""The analyses' commands, from a context to a private reply."""

import asyncio

from msgspec import structs

from bot.analysis.pool import JobResult, WorkerPool
from bot.caller import Reply
from bot.render.odds import lines_of
from bot.render.replies import messages
from bot.service.context import CommandContext
from rules.forecast.request import prepare_forecast, prepare_sizing
from rules.odds.question import ask

# Apart, so that a player's odds never wait for another table's forecast.
ODDS = WorkerPool(what="requests for odds", most_waiting=32, most_each=8, niceness=5)
FORECASTS = WorkerPool(what="forecasts", most_waiting=8, most_each=2, niceness=10)


async def odds(
    context: CommandContext, target: str | None, threat: int | None, weapon: str | None, character: str | None
) -> Reply:
    question = await asyncio.to_thread(
        ask,
        context.table,
        target=target,
        threat=threat,
        weapon=weapon,
        character=character,
        hidden=context.audience(private=True).hidden,
    )
    return _reply(await ODDS.submit(context.caller.user_id, question))


async def forecast(context: CommandContext, monsters: str | None = None, then: str | None = None) -> Reply:
    request = await asyncio.to_thread(prepare_forecast, context.table, monsters, then)
    return _reply(await FORECASTS.submit(context.caller.user_id, request))


async def size(context: CommandContext, monster: str, win: int) -> Reply:
    request = await asyncio.to_thread(prepare_sizing, context.table, monster, win)
    return _reply(await FORECASTS.submit(context.caller.user_id, request))


def _reply(result: JobResult) -> Reply:
    first, *rest = messages(lines_of(result.analysis))
    return Reply((structs.replace(first, files=(result.chart,) if result.chart else ()), *rest))
