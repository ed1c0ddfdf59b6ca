"""The referee's panel: the hidden numbers, and the controls that run a fight."""

from msgspec import structs

from bot.buttons import game, staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.forms import MONSTER_FORM
from bot.buttons.move import May, Move, Panel
from bot.buttons.references import name_of
from bot.caller import Reply
from bot.message import Button, Choice, Row
from bot.render.menus import menu, rows
from bot.render.panels import attacker_line
from bot.render.replies import say
from bot.render.text import dotted
from bot.render.tracker import fitted
from bot.service.context import CommandContext
from rules.fight import Fight
from rules.monsters.groups import grouped
from rules.play.engagement import opponents
from rules.table import Table


def referee_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state.source` is the attacker, once one is chosen."""
    table, stamp = context.table, Stamp.of(context.stored, REFEREE.name)
    # A panel is also drawn after a refused press, which anyone can cause.
    table.referee_only("open the referee's panel")
    fight, notes = table.fight, [note] if note else []
    if fight is None:
        return say([*notes, "There is no fight on here."], rows([game.REST.button(stamp), game.UNDO.button(stamp)]))
    if state.source:
        notes.append(attacker_line(name_of(table, state.source)))
    controls = referee_rows(table, fight, stamp, state)
    return Reply((fitted(table, fight, context.audience(private=True), controls, notes=notes),))


REFEREE = Move(name="referee", label="Referee", may=May.REFEREE, action=Panel(referee_panel), stale=staleness.never)


def referee_rows(table: Table, fight: Fight, stamp: Stamp, state: Control) -> tuple[Row, ...]:
    def turn(page: int) -> Control:
        return REFEREE.control(stamp, source=state.source, page=page)

    targets = _targets(table, fight, stamp, state.source) if state.source else []
    return rows(
        menu("Attack with…", "attackers", _attackers(table, fight, stamp), page=state.page, turn=turn),
        menu(f"{game.MONSTER_ATTACK.label}…", "targets", targets, page=state.page, turn=turn),
        _round_buttons(fight, stamp),
        [*(move.button(stamp) for move in (MONSTER_FORM, game.UNDO, game.END_FIGHT)), REFEREE.button(stamp, "Refresh")],
    )


def _round_buttons(fight: Fight, stamp: Stamp) -> list[Button]:
    buttons = [structs.replace(game.NEXT_ROUND.button(stamp), style="primary")]
    if fight.phase == "open":
        buttons.append(game.END_ROUND.button(stamp))
    if fight.foes:
        buttons.append(game.MORALE.button(stamp))
    return buttons


def _attackers(table: Table, fight: Fight, stamp: Stamp) -> list[Choice]:
    choices = []
    for group, members in grouped([monster for monster in fight.monsters if monster.standing]).items():
        if len(members) > 1:
            together = REFEREE.control(stamp, source=f"g{members[0].id}")
            choices.append(REFEREE.choice(together, f"{group}: all {len(members)}"))
        for monster in members:
            engaged = [f"engaged with {character.name}" for character in opponents(table, fight, monster)]
            about = dotted("has acted" if monster.acted and fight.in_rounds else None, *engaged[:1])
            choices.append(REFEREE.choice(REFEREE.control(stamp, source=f"m{monster.id}"), monster.name, about))
    return choices


def _targets(table: Table, fight: Fight, stamp: Stamp, attacker: str) -> list[Choice]:
    party = [character for character in table.combatants(fight) if character.status != "dead"]
    found = [(f"c{c.id}", c.name, "" if c.up else str(c.status)) for c in party if not c.stance.hidden]
    if attacker.startswith("g") and len(found) > 1:
        found.insert(0, ("party", "The party", "Spread the attacks among them"))
    allied = any(monster.ally for monster in fight.monsters if monster.id == int(attacker[1:]))
    found += [(f"m{m.id}", m.name, "") for m in fight.monsters if m.standing and m.ally != allied]
    move = game.MONSTER_ATTACK
    return [move.choice(move.control(stamp, source=attacker, target=ref), name, about) for ref, name, about in found]
