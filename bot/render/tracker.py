"""The fight at a glance. It gives up detail, a step at a time, until it fits one message."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby

from bot.message import Message, Row
from bot.render import dice
from bot.render.audience import Audience
from bot.render.gear import item_name, wear_of
from bot.render.markup import ALL_EMBEDS, CONTENT, bold, clip, escape, listing, pages, size
from bot.render.sheet import standing_of
from bot.render.text import dotted, small
from rules.characters.character import Character
from rules.characters.wielding import in_hand
from rules.fight import Fight
from rules.monsters.groups import grouped, member_number
from rules.monsters.monster import Monster
from rules.monsters.traits import traits_of
from rules.play import conditions
from rules.play.engagement import foes_of
from rules.table import Table

LAST_WORDS = Message("🏁 This fight is over.")
SHORT_NAME = 16
_CUT = "… and more: /status shows it all."


class Detail(IntEnum):
    LEAST = 0  # Short names, and no gear or monsters' numbers.
    RUNS = 1  # Like monsters share a line.
    FULL = 2


def fitted(
    table: Table,
    fight: Fight,
    audience: Audience,
    rows: tuple[Row, ...],
    *,
    notes: Sequence[str] = (),
    embeds: bool = True,
) -> Message:
    for detail in reversed(Detail):
        lines = [*notes, *fight_lines(table, fight, audience, detail)]
        first, *rest = pages(lines)
        # A message holds its content and, in embeds, three times as much again.
        if not rest or (embeds and detail < Detail.FULL and sum(map(size, rest)) <= ALL_EMBEDS):
            return Message(first, rows, embeds=tuple(rest))
    kept = pages(lines, CONTENT - len(_CUT) - 1)[: 1 + (ALL_EMBEDS // CONTENT if embeds else 0)]
    kept[-1] += f"\n{_CUT}"
    return Message(kept[0], rows, embeds=tuple(kept[1:]))


def fight_lines(table: Table, fight: Fight, audience: Audience, detail: Detail = Detail.FULL) -> list[str]:
    party = table.combatants(fight)

    def characters(title: str, some: list[Character]) -> list[str]:
        return [f"__{title}__", *(line for c in some for line in _character(table, fight, c, detail))] if some else []

    monsters = ["__Monsters__", *_monsters(table, fight, audience, detail)] if fight.monsters else []
    if fight.phase == "open":
        ahead, behind = ([c for c in party if c.stance.ahead is first] for first in (True, False))
        body = [*characters("Before the monsters", ahead), *monsters, *characters("After the monsters", behind)]
    else:
        body = [*characters("Party", party), *monsters]
    hint = [] if party else [small("Nobody has joined yet. Press Roll HD, or use /rollhd.")]
    return [_title(fight), *_waiting(table, fight), *body, *hint]


def _title(fight: Fight) -> str:
    if fight.phase == "open":
        return f"⚔️ **Round {fight.round}** · ✅ has acted"
    if fight.phase == "declaring":
        return f"⚔️ **Before round {fight.round + 1}** · declare spells now"
    return "⚔️ **Fight** · free-form"


def _waiting(table: Table, fight: Fight, most: int = 8) -> Iterator[str]:
    for pending in fight.waiting[:most]:
        attackers = listing((fight.monster(number).name for number in pending.attackers), 3)
        how = dotted(pending.mode, pending.effect)
        yield f"⚠️ {bold(table.state.characters[pending.target].name)} must defend: {attackers} ({how})"
    if len(fight.waiting) > most:
        yield f"⚠️ and {len(fight.waiting) - most} more attacks waiting"


def _acted(fight: Fight, acted: bool) -> str:
    return "✅ " if acted and fight.phase == "open" else ""


def _character(table: Table, fight: Fight, character: Character, detail: Detail) -> Iterator[str]:
    stance = character.stance
    name = clip(character.name, SHORT_NAME) if detail == Detail.LEAST else None
    yield _acted(fight, stance.acted and character.up) + standing_of(table, character, name)
    if detail == Detail.LEAST or character.status == "dead":
        return
    engaged = listing((monster.name for monster in foes_of(fight, character)), 4)
    held = in_hand(character, table.settings).item
    gear = [
        " ".join(filter(None, (item_name(item), wear_of(item), "unloaded" if item.name in stance.unloaded else "")))
        for item in character.gear
        if item is held or (item.equipped and item.name not in stance.thrown)
    ]
    if told := dotted(engaged and f"engaged with {engaged}", *gear, *(injury.name for injury in character.injuries)):
        yield small(told)


def _monsters(table: Table, fight: Fight, audience: Audience, detail: Detail) -> Iterator[str]:
    def state(monster: Monster) -> tuple[str, str, str]:
        if not monster.hp:
            return "💀 ", "dead", ""
        health = dotted(dice.health(monster.hp, monster.max_hp, audience), listing(conditions.of_monster(monster), 3))
        numbers = _numbers(table, monster, audience) if detail > Detail.LEAST else ""
        return _acted(fight, monster.acted and monster.standing), health, numbers

    for members in grouped(fight.monsters).values():
        states = [(state(monster), monster) for monster in members]
        shared = {numbers for (_, _, numbers), _ in states if numbers}
        # Told once under the group, unless an edit or a fall has set some of its members apart.
        usual = max(shared, key=lambda n: (sum(s[2] == n for s, _ in states), n), default="")
        for (mark, health, numbers), run in _runs(states, merge=detail < Detail.FULL):
            yield dotted(f"{mark}{bold(_run_name(run, detail))} {health}", numbers if numbers != usual else None)
        if usual:
            yield small(usual)


def _runs(
    states: list[tuple[tuple[str, str, str], Monster]], *, merge: bool
) -> Iterator[tuple[tuple[str, str, str], list[Monster]]]:
    """Neighbours in number and alike in state."""
    for _, run in groupby(enumerate(states), lambda e: (e[1][0], member_number(e[1][1]) - e[0] if merge else e[0])):
        alike = [pair for _, pair in run]
        yield alike[0][0], [monster for _, monster in alike]


def _run_name(run: list[Monster], detail: Detail) -> str:
    first, number = run[0], member_number(run[0])
    name = first.name
    if detail == Detail.LEAST:
        name = f"{clip(first.group, SHORT_NAME)} {number}" if number else clip(name, SHORT_NAME)
    return f"{name}–{member_number(run[-1])}" if len(run) > 1 else name


def _numbers(table: Table, monster: Monster, audience: Audience) -> str:
    seen = traits_of(monster)
    size = None if monster.size == "human" else monster.size
    if not audience.sees_numbers:
        return dotted(*seen, size)
    combat = table.systems.combat
    contest = combat.attack(monster, ())
    return dotted(
        f"HD {monster.hd}",
        f"{contest.against} {contest.target}",
        f"armour {monster.armour}" if combat.soak(monster.armour) else None,
        f"{monster.attacks} attacks" if monster.attacks > 1 else None,
        f"damage {escape(monster.damage)}" if monster.damage and audience.referee else None,
        f"morale {monster.morale}" if audience.referee else None,
        *seen,
        size,
    )
