"""Every event, and every kind of one, has its words."""

from typing import get_args

import pytest

from bot.render import bookkeeping, exchanges, fights, harm, results
from bot.render.card import log
from rules.characters.character import Status
from rules.events import bookkeeping as bookkeeping_events
from rules.events import combat as combat_events
from rules.events import harm as harm_events
from rules.events.base import Event

TABLES = {
    "moves": (exchanges._MOVES, combat_events.Move),
    "logged moves": (log._MOVES, combat_events.Move),
    "tests": (exchanges._TESTS, combat_events.Test),
    "remarks": (exchanges._REMARKS, combat_events.Remark),
    "causes": (harm._CAUSES, harm_events.Cause),
    "sheets": (bookkeeping._SHEETS, bookkeeping_events.SheetChange),
    "gear": (bookkeeping._GEAR, bookkeeping_events.GearChange),
    "campaign": (bookkeeping._CAMPAIGN, bookkeeping_events.CampaignChange),
    "statuses": (fights.STATUS_MARKS, Status),
}


@pytest.mark.parametrize(("table", "kinds"), TABLES.values(), ids=TABLES)
def test_every_kind_has_a_row(table, kinds):
    assert set(table) == set(get_args(kinds))


def test_every_event_has_its_words():
    events = {kind for kind in Event.__subclasses__() if kind.__module__.startswith("rules.")}
    assert len(events) > 30 and not {
        kind for kind in events if results.event_text.dispatch(kind) is results.event_text.dispatch(Event)
    }
