"""Players act for their own characters."""

import pytest

from rules.actions import acts, gear, rolls, sheets
from rules.actions.attacking import attack, roll_hit_dice
from rules.actions.casting import cast
from rules.actions.defending import defend
from rules.play.sheet import Entries
from tests.rules.table import refused, skirmish


@pytest.mark.parametrize(
    "action",
    [
        *[(action,) for action in (roll_hit_dice, attack, defend, rolls.save, sheets.retire, sheets.delete)],
        *[(action,) for action in (acts.hide, acts.stand, acts.disengage, acts.reload, acts.pass_turn)],
        *[(action, "axe") for action in (gear.add, gear.remove, gear.equip, gear.unequip, gear.repair, gear.mark_wear)],
        (roll_hit_dice, "3"),
        (cast, "light"),
        (acts.aim, "Orc"),
        (acts.help_ally, "Wick"),
        (acts.spend_die, "remove"),
        (rolls.check, "str"),
        (rolls.roll_injury, "short"),
        (gear.give, "axe", "Wick"),
        (gear.set_price, "axe", 5),
        (gear.train, "axe", "mastered"),
        (sheets.edit, Entries(level=3)),
        (sheets.pay, -5),
    ],
    ids=lambda action: action[0].__name__,
)
def test_another_players_character_is_refused(action):
    with refused("Brona isn't your character"):
        skirmish("axe").friend(gear="axe").bob(*action, character="Brona")
