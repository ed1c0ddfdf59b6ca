"""The controls under public messages, and menus that cope with more than 25 choices."""

from collections.abc import Callable, Sequence

from bot.buttons.controls import Control, Controls
from bot.message import Button, Choice, Menu, Row
from rules.actions.defending import incoming_of, may_charge, may_counter
from rules.characters.character import Character
from rules.characters.wielding import in_hand
from rules.fight import Fight
from rules.play.turns import has_action
from rules.table import Table

MOST_CHOICES, MOST_BUTTONS = 25, 5


def menu(placeholder: str, key: str, choices: Sequence[Choice], page: int, turn: Callable[[int], Control]) -> Row:
    """One page of the choices. If there are more, the last choice turns to the next page, and round to the first."""
    if len(choices) > MOST_CHOICES:
        each = MOST_CHOICES - 1
        count = -(-len(choices) // each)
        page %= count
        more = turn((page + 1) % count).choice("More…", f"Page {page + 1} of {count}")
        choices = [*choices[page * each : (page + 1) * each], more]
    return (Menu(placeholder, key, tuple(choices)),) if choices else ()


def rows(*some: Sequence[Button | Menu]) -> tuple[Row, ...]:
    return tuple(tuple(row[:MOST_BUTTONS]) for row in some if row)


def tracker_rows(table: Table, fight: Fight, controls: Controls) -> tuple[Row, ...]:
    buttons = (
        controls.make("rollhd").button("Roll HD", "success"),
        controls.make("attack").button("Attack", "primary"),
        controls.make("defend").button("Defend", "primary"),
        controls.make("panel").button("My moves"),
        controls.make("referee").button("Referee"),
    )
    targets = [controls.make("attack", target=f"m{foe.id}").choice(foe.name) for foe in fight.foes]
    others = menu("Attack a target…", "targets", targets, 0, lambda page: controls.make("panel", page=page))
    return rows(buttons, others if len(targets) > 1 else ())


def defence_buttons(table: Table, fight: Fight, character: Character, controls: Controls) -> list[Button]:
    """For the oldest attack that waits on the character."""
    waiting = fight.waiting_on(character.id)
    if not waiting:
        return []
    target, incoming = f"w{waiting[0].number}", incoming_of(fight, character, waiting[0])
    buttons = [controls.make("defend", target=target).button("Defend", "primary")]
    if may_counter(table, fight, incoming):
        buttons.append(controls.make("defend", target=target, how="counter").button("Counter", "danger"))
    if may_charge(table, fight, incoming):
        buttons.append(controls.make("defend", target=target, how="charge").button("Charge", "danger"))
    return buttons


def next_moves(
    table: Table, character: Character, controls: Controls, *, again: bool, threat: int | None
) -> list[Button]:
    """What follows from a result."""
    fight, stance, own = table.fight, character.stance, character.id
    if fight is None or character.fight != table.place or not character.up:
        return []
    buttons = defence_buttons(table, fight, character, controls)
    if stance.kills and fight.foes:
        buttons.append(controls.make("attack", character=own, how="cleave").button("Cleave", "danger"))
    if has_action(fight, character):
        unloaded = in_hand(character, table.settings).name in stance.unloaded and not stance.engaged
        if stance.prone or stance.grappled:
            buttons.append(controls.make("act stand", character=own).button("Stand", "success"))
        if unloaded:
            buttons.append(controls.make("act reload", character=own).button("Reload", "success"))
        elif fight.foes or threat is not None:
            attack = controls.make("attack", character=own, target="" if threat is None else f"t{threat}")
            buttons.append(attack.button("Attack again" if again else "Attack", "primary"))
    return buttons


def camp_buttons(controls: Controls) -> list[Button]:
    return [controls.make("gear repair").button("Repair my gear"), controls.make("time rest").button("Rest a night")]
