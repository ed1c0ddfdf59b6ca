"""The action that each control stands for. They are the commands' own, with names filled in."""

from collections.abc import Callable
from typing import get_args

from bot.buttons.controls import Control, mark
from bot.service.context import Action
from rules.actions import acts, attacking, casting, clock, defending, fights, gear, monster_attacks, rounds
from rules.characters.character import Character
from rules.fight import Effect
from rules.lookup import active_character, characters_of, own_character
from rules.play.exchanges.modifiers import Style
from rules.refusal import Refusal
from rules.table import Table

_GONE = "Whoever or whatever that was for is gone. Use /status for fresh buttons."


def character_of(table: Table, control: Control) -> Character:
    if control.character and control.character not in table.state.characters:
        raise Refusal(_GONE)
    return own_character(table, table.state.characters[control.character].name if control.character else None)


def _number(reference: str) -> int:
    if not (reference[1:].isascii() and reference[1:].isdigit()):
        raise Refusal(_GONE)
    return int(reference[1:])


def name_of(table: Table, reference: str) -> str:
    """What would be typed for a reference such as m5 or c2."""
    if reference == "party":
        return reference
    number = _number(reference)
    if reference[0] == "c" and number in table.state.characters:
        return table.state.characters[number].name
    for monster in table.require_fight().monsters if reference[0] in "mg" else ():
        if monster.id == number:
            return monster.group if reference[0] == "g" else monster.name
    raise Refusal(_GONE)


def _listed(options: list[str], reference: str) -> str:
    for name in options:
        if mark(reference[:1], name) == reference:
            return name
    raise Refusal(_GONE)


def needs_character(table: Table) -> bool:
    character = active_character(table)
    return character is None or character.status == "dead"


def _roll_hit_dice(table: Table, control: Control) -> None:
    name = character_of(table, control).name if control.character else None
    # A newcomer's button may still be showing after they have made a sheet, whose HD it mustn't change.
    attacking.roll_hit_dice(table, control.how if control.how and needs_character(table) else None, name)


def _repair(table: Table, control: Control) -> None:
    """For all of the presser's characters who need it, retainers too."""
    own = [c for c in characters_of(table, table.actor.seat) if c.in_play and not c.fight]
    worn = [character for character in own if any(gear.needs_repair(table, item) for item in character.gear)]
    for character in worn or [character_of(table, control)]:
        gear.repair(table, gear.ALL, character=character.name)


def _attack(table: Table, control: Control) -> None:
    hero, untracked = character_of(table, control), control.target.startswith("t")
    attacking.attack(
        table,
        target=name_of(table, control.target) if control.target and not untracked else None,
        weapon=_listed([item.name for item in hero.gear], control.source) if control.source else None,
        threat=_number(control.target) if untracked else None,
        effect=next((effect for effect in get_args(Effect) if effect == control.how), None),
        style=next((style for style in get_args(Style) if style == control.how), None),
        cleave=control.how == "cleave",
        character=hero.name,
    )


def _defend(table: Table, control: Control) -> None:
    if control.target:
        number = _number(control.target)
    else:
        characters = table.state.characters
        own = [a for a in table.require_fight().waiting if characters[a.target].player == table.actor.seat]
        if not own:
            raise Refusal("No attack is waiting on you. I will ping you when one is.")
        number = own[0].number
    defending.defend_waiting(table, number, control.how == "counter", control.how == "charge")


def _cast(table: Table, control: Control) -> None:
    hero = character_of(table, control)
    spell = _listed([spell.name for spell in hero.spells], control.source)
    target = name_of(table, control.target) if control.target else None
    casting.cast(table, spell, target, control.how == "maleficence", character=hero.name)


def _monster_attack(table: Table, control: Control) -> None:
    table.referee_only("make monsters attack")
    monster_attacks.monster_attack(table, name_of(table, control.source), name_of(table, control.target))


def _own(act: Callable[[Table, str], None]) -> Callable[[Table, Control], None]:
    return lambda table, control: act(table, character_of(table, control).name)


def _aimed(act: Callable[[Table, str, str], None]) -> Callable[[Table, Control], None]:
    return lambda table, control: act(table, name_of(table, control.target), character_of(table, control).name)


MOVES: dict[str, Callable[[Table, Control], None]] = {
    "rollhd": _roll_hit_dice,
    "attack": _attack,
    "defend": _defend,
    "cast": _cast,
    "act aim": _aimed(acts.aim),
    "act help": _aimed(acts.help_ally),
    "act hide": _own(acts.hide),
    "act stand": _own(acts.stand),
    "act disengage": _own(acts.disengage),
    "act reload": _own(acts.reload),
    "act pass": _own(acts.pass_turn),
    "gear repair": _repair,
    "monster attack": _monster_attack,
    "round next": lambda table, _: rounds.next_round(table),
    "round end": lambda table, _: rounds.end_round(table),
    "fight morale": lambda table, _: rounds.morale(table),
    "fight end": lambda table, _: fights.end(table),
    "time rest": lambda table, _: clock.rest(table),
}


def action_of(control: Control) -> Action:
    if control.name not in MOVES:
        raise Refusal("I don't know that control. Use /status for fresh ones.")
    return lambda table: MOVES[control.name](table, control)
