"""The referee's panel: the hidden numbers, and the controls that run a fight."""

from collections.abc import Iterator

from msgspec import structs

from bot.buttons import card, game, rulings, staleness
from bot.buttons.controls import Control, Stamp, mark
from bot.buttons.move import May, Move, Panel
from bot.buttons.references import names_of
from bot.caller import Reply
from bot.message import Button, Choice, Message, Row
from bot.render.card.drawing import fight_embed
from bot.render.card.stage import stage_of
from bot.render.menus import menu, rows
from bot.render.panels import chosen_line
from bot.render.replies import say
from bot.render.text import dotted
from bot.service.context import CommandContext
from rules.fight import Fight
from rules.lookup import MONSTERS, PARTY, find_combatants, present, standing
from rules.monsters.groups import grouped
from rules.monsters.monster import Monster
from rules.play.calls import awaited
from rules.play.engagement import opponents
from rules.refusal import Refusal
from rules.table import Table

MOST_CHOSEN = 8  # As many references as a control's id holds.
_LONGEST_CHOICE = 39  # Eight like m100, with their commas.
_RULINGS = (rulings.DAMAGE, rulings.HEAL, rulings.SAVE, rulings.SAVE_FOR_HALF, rulings.CONDITION)
_MANNERS = {
    "separately": "Attack separately",
    "trip": "Attack to trip",
    "grapple": "Attack to grapple",
    "melee": "Attack in melee",
    "missile": "Attack with missiles",
    "reach": "Attack with reach",
    "split": "Attack with split dice",
}


def referee_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state.source` lists whoever is chosen, and `state.how` is the manner of their attack."""
    table, stamp = context.table, Stamp.of(context.stored, REFEREE.name)
    # A panel is also drawn after a refused press, which anyone can cause.
    table.referee_if_any("open the referee's panel")
    fight, notes = table.fight, [note] if note else []
    if fight is None:
        return say([*notes, "There is no fight on here."], rows([game.REST.button(stamp), game.UNDO.button(stamp)]))
    if not table.actor.referee:
        notes.append("There is no referee here yet. Whoever adds monsters becomes one.")
        return say(notes, rows([rulings.ADD_MONSTERS.button(stamp, style="primary"), game.END_FIGHT.button(stamp)]))
    if len(state.source) > _LONGEST_CHOICE:
        raise Refusal("That is too many to keep in hand. Choose fewer, or their whole group.")
    if state.source:
        notes.append(chosen_line(names_of(table, state.source).split("\n"), _MANNERS.get(state.how)))
    box = fight_embed(table, context.audience(private=True))
    return Reply((Message("\n".join(notes), referee_rows(table, fight, stamp, state), embeds=(box,)),))


REFEREE = Move(
    name="referee", label="Referee", may=May.REFEREE_IF_ANY, action=Panel(referee_panel), stale=staleness.never
)


def referee_rows(table: Table, fight: Fight, stamp: Stamp, state: Control) -> tuple[Row, ...]:
    state = REFEREE.control(stamp, source=state.source, how=state.how if state.how in _MANNERS else "", page=state.page)

    def choose(placeholder: str, key: str, choices: list[Choice], most: int) -> Row:
        return menu(
            placeholder, key, choices, page=state.page, turn=lambda n: structs.replace(state, page=n), most=most
        )

    chosen = find_combatants(table, names_of(table, state.source), standing) if state.source else []
    attackers = [one for one in chosen if isinstance(one, Monster) and one.standing]
    attackers = attackers if len(attackers) == len(chosen) else []
    return rows(
        choose("Choose monsters or characters…", "attackers", list(_anyone(table, fight, stamp)), MOST_CHOSEN),
        choose("They attack…", "targets", _targets(table, stamp, state, attackers) if attackers else [], MOST_CHOSEN),
        choose("Damage, heal, save…", "rulings", list(_rulings(table, stamp, state, attack=bool(attackers))), 1),
        _round_buttons(table, fight, stamp),
        [
            *(move.button(stamp) for move in (rulings.ADD_MONSTERS, game.UNDO, game.END_FIGHT)),
            REFEREE.button(stamp, "Refresh"),
        ],
    )


def _round_buttons(table: Table, fight: Fight, stamp: Stamp) -> list[Button]:
    stage = stage_of(table, fight, awaited(table, fight))
    return [
        *(slot.button(table, fight, stamp, stage) for slot in card.REFEREES_SLOTS),
        game.END_ROUND.button(stamp, disabled=fight.phase != "open"),
        game.MORALE.button(stamp, disabled=not fight.foes),
    ]


def _anyone(table: Table, fight: Fight, stamp: Stamp) -> Iterator[Choice]:
    """Groups first, so that they are on the first page."""

    def choice(reference: str, label: str, about: str | None = None) -> Choice:
        return REFEREE.choice(REFEREE.control(stamp, source=reference), label, about)

    monsters = [monster for monster in fight.monsters if present(monster)]
    party = [character for character in table.combatants(fight) if character.status != "dead"]
    groups = grouped([monster for monster in monsters if monster.standing])
    if len(grouped(fight.foes)) > 1:
        yield choice(MONSTERS, "All the monsters")
    yield from (choice(f"g{some[0].id}", f"{name}: all {len(some)}") for name, some in groups.items() if some[1:])
    if len(party) > 1:
        yield choice(PARTY, "The whole party")
    for monster in monsters:
        engaged = [f"engaged with {character.name}" for character in opponents(table, fight, monster)]
        acted = "has acted" if monster.acted and fight.in_rounds else None
        yield choice(f"m{monster.id}", monster.name, dotted(acted, *engaged[:1]))
    yield from (choice(f"c{character.id}", character.name) for character in party)


def _targets(table: Table, stamp: Stamp, state: Control, attackers: list[Monster]) -> list[Choice]:
    fight, move = table.require_fight(), game.MONSTER_ATTACK
    party = [character for character in table.combatants(fight) if character.status != "dead"]
    found = [(f"c{c.id}", c.name, "" if c.up else str(c.status)) for c in party if not c.stance.hidden]
    if len(attackers) > 1 and len(found) > 1:
        found.insert(0, (PARTY, "The party", "Spread the attacks among them"))
    found += [(f"m{m.id}", m.name, "") for m in fight.monsters if m.standing and m.ally != attackers[0].ally]
    return [
        move.choice(move.control(stamp, source=state.source, target=reference, how=state.how), f"Attack {name}", about)
        for reference, name, about in found
    ]


def _rulings(table: Table, stamp: Stamp, state: Control, *, attack: bool) -> Iterator[Choice]:
    if not state.source:
        return
    yield from (move.choice(move.control(stamp, source=state.source)) for move in _RULINGS)
    for name in rulings.conditions_held(table, state.source):
        control = rulings.REMOVE_CONDITION.control(stamp, source=state.source, target=mark("x", name))
        yield rulings.REMOVE_CONDITION.choice(control, f"{rulings.REMOVE_CONDITION.label} {name}")
    yield from (move.choice(move.control(stamp, source=state.source)) for move in (rulings.MORALE, rulings.KILL))
    for how, label in _MANNERS.items() if attack else ():
        if how != state.how:
            yield REFEREE.choice(REFEREE.control(stamp, source=state.source, how=how), f"{label}…")
