"""The two commands, from a sitting to a private reply."""

from msgspec import structs

from bot.analysis.pool import Seer, Vision
from bot.caller import Reply
from bot.render.odds import lines_of
from bot.render.text import messages
from bot.service.context import Sitting
from rules.forecast.summary import survey
from rules.odds.question import ask
from rules.odds.snapshot import Hidden

# Apart, so that a player's odds never wait for another table's forecast.
ODDS = Seer(what="requests for odds", most_waiting=32, most_each=8, niceness=5)
FORECASTS = Seer(what="forecasts", most_waiting=8, most_each=2, niceness=10)


async def odds(
    sitting: Sitting, target: str | None, threat: int | None, weapon: str | None, character: str | None
) -> Reply:
    audience = sitting.audience(private=True)
    hidden: Hidden = "none" if audience.sees_hp else "hp" if audience.sees_numbers else "all"
    question = ask(sitting.table, target, threat, weapon, character, hidden)
    return _reply(await ODDS.consult(sitting.caller.user_id, question))


async def forecast(sitting: Sitting) -> Reply:
    return _reply(await FORECASTS.consult(sitting.caller.user_id, survey(sitting.table)))


def _reply(vision: Vision) -> Reply:
    first, *rest = messages(lines_of(vision.finding))
    return Reply((structs.replace(first, files=(vision.chart,) if vision.chart else ()), *rest))
