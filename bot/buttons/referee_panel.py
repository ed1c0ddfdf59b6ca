"""The referee's panel: the hidden numbers, and the controls that run a fight."""

from bot.buttons.controls import Control, Controls
from bot.buttons.game import name_of
from bot.buttons.layout import menu, rows
from bot.caller import Reply
from bot.message import Button, Choice, Message, Row
from bot.render.text import bold, dotted
from bot.render.tracker import fitted
from bot.service.context import CommandContext
from rules.fight import Fight
from rules.play.engagement import opponents
from rules.play.spawning import grouped
from rules.table import Table

PANEL = "referee"


def referee_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state.source` is the attacker, once one is chosen."""
    table, controls = context.table, context.controls._replace(panel=PANEL)
    table.referee_only("open the referee's panel")
    fight, notes = table.fight, [note] if note else []
    if fight is None:
        buttons = (controls.make("time rest").button("Rest a night"), controls.make("undo").button("Undo"))
        return Reply((Message("\n".join([*notes, "There is no fight on here."]), (buttons,)),))
    if state.source:
        notes.append(f"{bold(name_of(table, state.source))} attacks… choose a target below.")
    return Reply(
        (fitted(table, fight, context.audience(private=True), referee_rows(table, fight, controls, state), notes),)
    )


def referee_rows(table: Table, fight: Fight, controls: Controls, state: Control) -> tuple[Row, ...]:
    def turn(page: int) -> Control:
        return controls.make(PANEL, source=state.source, page=page)

    targets = _targets(table, fight, controls, state.source) if state.source else []
    return rows(
        menu("Attack with…", "attackers", _attackers(table, fight, controls), state.page, turn),
        menu("Its target…", "targets", targets, state.page, turn),
        _round_buttons(fight, controls),
        [
            controls.make("monster form").button("Add monsters"),
            controls.make("undo").button("Undo"),
            controls.make("fight end").button("End fight", "danger"),
            controls.make(PANEL).button("Refresh"),
        ],
    )


def _round_buttons(fight: Fight, controls: Controls) -> list[Button]:
    buttons = [controls.make("round next").button("Next round", "primary")]
    if fight.phase == "open":
        buttons.append(controls.make("round end").button("End round"))
    if fight.foes:
        buttons.append(controls.make("fight morale").button("Morale"))
    return buttons


def _attackers(table: Table, fight: Fight, controls: Controls) -> list[Choice]:
    choices = []
    for group, members in grouped([monster for monster in fight.monsters if monster.standing]).items():
        if len(members) > 1:
            choices.append(controls.make(PANEL, source=f"g{members[0].id}").choice(f"{group}: all {len(members)}"))
        for monster in members:
            engaged = [f"engaged with {character.name}" for character in opponents(table, fight, monster)]
            about = dotted("has acted" * (monster.acted and fight.in_rounds), *engaged[:1])
            choices.append(controls.make(PANEL, source=f"m{monster.id}").choice(monster.name, about or None))
    return choices


def _targets(table: Table, fight: Fight, controls: Controls, attacker: str) -> list[Choice]:
    party = [character for character in table.combatants(fight) if character.status != "dead"]
    found = [(f"c{c.id}", c.name, "" if c.up else str(c.status)) for c in party if not c.stance.hidden]
    if attacker.startswith("g") and len(found) > 1:
        found.insert(0, ("party", "The party", "Spread the attacks among them"))
    allied = any(monster.ally for monster in fight.monsters if monster.id == int(attacker[1:]))
    found += [(f"m{m.id}", m.name, "") for m in fight.monsters if m.standing and m.ally != allied]
    return [
        controls.make("monster attack", source=attacker, target=ref).choice(name, about or None)
        for ref, name, about in found
    ]
