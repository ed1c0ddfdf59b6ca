"""The words on the private panels."""

from collections.abc import Iterator

from bot.render import dice
from bot.render.audience import Audience
from bot.render.gear import item_name
from bot.render.markup import bold, escape, listing
from bot.render.text import dotted, small
from rules.characters.character import Character
from rules.fight import Fight
from rules.gear.item import Item
from rules.monsters.monster import Monster
from rules.play import conditions
from rules.play.engagement import foes_of
from rules.table import Table


def choice_lines(
    table: Table, fight: Fight, hero: Character, *, weapon: Item | None, move: str | None
) -> Iterator[str]:
    """Where a character stands, and what their player has chosen so far."""
    here = hero.fight == table.place
    engaged = listing(monster.name for monster in foes_of(fight, hero)) if here else ""
    acted = "has acted this round" if here and hero.stance.acted and fight.phase == "open" else None
    if told := dotted(f"weapon: {item_name(weapon)}" if weapon else None, engaged and f"engaged with {engaged}", acted):
        yield small(told)
    for pending in fight.waiting_on(hero.id)[:1]:
        yield f"⚠️ Defend against {listing(fight.monster(number).name for number in pending.attackers)}"
    if move:
        yield f"**{escape(move)}…** choose a target below."


def target_description(monster: Monster, audience: Audience) -> str:
    return dotted(dice.health(monster.hp, monster.max_hp, audience), *conditions.of_monster(monster)[:1])


def attacker_line(name: str) -> str:
    return f"{bold(name)} attacks… choose a target below."
