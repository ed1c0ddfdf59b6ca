"""With every weapon trait, /odds agrees with the same attack and defence played over every die."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import Phase, example, given, seed, settings
from hypothesis import strategies as st

from rules.actions.attacking import attack
from rules.actions.defending import defend
from rules.characters.wielding import traits
from rules.events.harm import MonsterHurt
from rules.gear.catalogue import WEAPONS, Trait
from tests.rules.odds.brute_force import agree, every_ending, figures, happenings
from tests.rules.odds.harness import hero, odds, stage

UNKILLABLE = 90


class Scene(NamedTuple):
    combat: str = "monologic"
    foe_hd: int = 6
    foe_hp: int = UNKILLABLE
    foe_armour: int = 1
    foe_arms: str = "claws"
    grappled: bool = False
    aimed: bool = False
    second_rank: bool = False
    worn: str = "leather, shield"
    rank: int = 3
    pool: tuple[int, ...] = (4, 2)


SCENES = st.builds(
    Scene,
    combat=st.sampled_from(("monologic", "classic")),
    foe_hd=st.integers(5, 9),  # A weaker foe allows more overkills, each with six times the endings.
    foe_hp=st.sampled_from((2, 4, 7, UNKILLABLE)),
    foe_armour=st.integers(0, 3),
    foe_arms=st.sampled_from(("claws", "spear", "bow")),
    grappled=st.booleans(),
    aimed=st.booleans(),
    second_rank=st.booleans(),
    worn=st.sampled_from(("rope", "leather, shield", "chain q5, helmet")),
    rank=st.integers(1, 5),
    pool=st.sampled_from(((4, 2), (3, 1), (6, 6))),
)


def weapon_with(trait):
    """The last in the catalogue, where a new weapon is likeliest to go."""
    kinds = [kind for kind in WEAPONS if trait in traits(kind, "mastered", True)]
    assert kinds, "No weapon in the catalogue has it"
    return kinds[-1]


def staged(kind, scene):
    line = f"Orc HD {scene.foe_hd} HP {scene.foe_hp} armor {scene.foe_armour}, {scene.foe_arms}"
    # These rules roll no dice for a fall, which would multiply the endings and have nothing to do with a weapon.
    table = stage(line, combat=scene.combat, damage_tiers="off", hit_dice="carcosa-d6", at_zero="death")
    (orc,) = table.fight.monsters
    # A shot into a melee may stray, which is no trait's doing.
    if scene.second_rank and Trait.MISSILE not in WEAPONS[kind].always:
        hero(table, "Wick", hd="1", pool=[6]).stance.engaged = [orc.id]
    brona = hero(table, hd="2", pool=scene.pool, gear=f"{kind} q{scene.rank}, {scene.worn}", mastered=kind)
    brona.stance.aim = orc.id if scene.aimed else None
    orc.conditions = ["grappled"] if scene.grappled else []
    return table


def played(table, action):
    """The chance of each happening, the chance of a riposte, and the mean damage to the foe."""
    seen, riposte, damage = Counter(), 0, 0
    for ending, chance in every_ending(table, lambda copy: action(copy, "orc")):
        seen.update(dict.fromkeys(happenings(ending), chance))
        blows = [event for event in ending.events if isinstance(event, MonsterHurt)]
        riposte += chance * any(blow.by == "riposte" for blow in blows)
        damage += chance * sum(blow.damage.amount for blow in blows)
    return seen, riposte, damage


@cache  # Several traits share a weapon.
def check(kind, scene):
    table = staged(kind, scene)
    found = odds(table, "orc")

    seen, _, damage = played(table, attack)
    assert agree(figures(found.attack, "success", "overkill", "kill"), seen)
    if scene.foe_hp == UNKILLABLE:  # The mean counts a further blow that a dead foe would be spared.
        assert found.attack.damage == pytest.approx(damage / seen["success"])

    seen, riposte, _ = played(table, defend)
    assert agree(figures(found.defence, "success"), seen, "kill")
    assert found.defence.riposte == pytest.approx(riposte)


@pytest.mark.parametrize("trait", Trait, ids=lambda trait: trait.name)
def test_the_odds_agree_with_play(trait):
    @seed(trait.name)
    @settings(max_examples=3, deadline=None, database=None, phases=(Phase.explicit, Phase.generate))
    @example(Scene())
    @example(Scene(foe_hp=4, foe_armour=3, grappled=True, aimed=True))
    @given(SCENES)
    def agrees(scene):
        check(weapon_with(trait), scene)

    agrees()
