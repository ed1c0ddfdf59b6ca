"""The moves between fights, on the party's card and the referee's panel."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp, mark
from bot.buttons.move import Ask, May, Move, Play
from bot.buttons.references import marked
from bot.message import Button, Choice, Field
from bot.render.panels import monsters_in
from rules.actions import clock, encounters, fights, treasure
from rules.lookup import any_character, characters_of
from rules.refusal import Refusal
from rules.table import Table
from rules.words.names import names_in

_HOARD = Field("amount", "How much, to share among the party", "Like 300 sp, or 25 gp 40 sp", required=True)


def _move(name: str, label: str, action: Play | Ask, may: May = May.REFEREE, *, how: str = "") -> Move:
    """The rules themselves refuse these at the wrong time, so they last as long as the campaign."""
    return Move(name=name, how=how, label=label, may=may, action=action, stale=staleness.in_this_campaign)


def _level_up(table: Table, _: Control) -> None:
    """One level, for each of the presser's characters who has earned it."""
    ready = [hero for hero in characters_of(table, table.actor.seat) if hero.in_play and hero.may_advance]
    # With none free to, the first is tried for its refusal.
    for hero in [hero for hero in ready if hero.fight is None] or ready[:1] or [any_character(table, None)]:
        treasure.advance(table, hero.name)


def _for_those_coming(act: Callable[[Table], None]) -> Play:
    def run(table: Table, control: Control) -> None:
        if (entry := encounters.coming(table)) and control.source != mark("w", entry):
            raise Refusal("That button is for monsters that came earlier. Your panel, under Referee, has the latest.")
        act(table)

    return Play(run)


def _start_prepared(table: Table, control: Control) -> None:
    if table.fight:
        raise Refusal("A fight is already on here. To bring more monsters into it, use Add monsters.")
    fights.start(table, marked(names_in(table.state.prepared), control.source))


def _share_treasure(table: Table, _: Control, given: Mapping[str, str]) -> None:
    treasure.treasure(table, given.get("amount", ""))


NEXT_TURN = _move("time pass", "Next turn", Play(lambda table, _: clock.pass_time(table, 1)), May.REFEREE_IF_ANY)
REST = replace(
    _move("time rest", "Rest a night", Play(lambda table, _: clock.rest(table)), May.REFEREE_IF_ANY),
    stale=staleness.once_anyone_has_used_it,
)
LEVEL_UP = replace(_move("character advance", "Level up", Play(_level_up), May.PLAYER), style="success")
SHARE_XP = _move("ref xp", "Share out XP", Play(lambda table, _: treasure.share_out_xp(table)), how="fight")
TREASURE = _move("ref treasure", "Treasure…", Ask((_HOARD,), _share_treasure))
MEET = replace(
    _move("fight start", "Start the fight", _for_those_coming(encounters.meet), how="wandering"), style="danger"
)
LET_PASS = _move("encounter wandering", "Let them pass", _for_those_coming(encounters.let_pass), how="pass")
START = _move("fight start", "Start", Play(_start_prepared))


def wandering_buttons(table: Table, stamp: Stamp) -> list[Button]:
    entry = encounters.coming(table)
    return [move.button(move.control(stamp, source=mark("w", entry))) for move in (MEET, LET_PASS)] if entry else []


def prepared_choices(table: Table, stamp: Stamp) -> list[Choice]:
    prepared = (table.state.prepared[key] for key in sorted(table.state.prepared))
    return [
        START.choice(START.control(stamp, source=mark("e", one.name)), one.name, monsters_in(one)) for one in prepared
    ]
