"""What is said of powers, conditions and the spellbook."""

import pytest

from rules.effects.spells import SPELLS
from tests.bot.test_suggestions import suggested

FIGHT = """
    ref> /campaign rules name:own_dice value:everyone
    ref> /campaign rules name:hit_dice value:fixed
    ann> /character new name:Odo class:cleric level:5 hp:40
    ref> /fight start monsters:"Troll HD 6 HP 30 regenerates; Wight HD 3 HP 9 drain, silver only, undead"
    ref> /monster add line:"Mage HD 2 spells: web"
    ann> /rollhd
"""


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("ann> /attack Wight dice:19", "The blow does nothing to Wight**: silver only"),
        ("ann> /cast sleep target:Wight", "Wight is **undead**, and unaffected"),
        ("ref> /monster power Wight power:drain target:Odo", "Odo is drained** to level 4, HD 3"),
        ("ref> /monster power Wight power:drain target:Troll", "Troll loses a hit die**: HD 5"),
        ("ref> /ref damage Troll amount:5\nref> /round next\nref> /round end", "Troll regenerates"),
        ('ann> /act turn dice:"6 6 1 1"', "Odo turns the undead"),
        ("ann> /cast knock", "the referee's to apply"),
        ("ref> /ref condition Troll name:hasted bonus:2 rounds:1", "**hasted** for 1 round: +2 threat"),
        ("ref> /ref condition Odo name:asleep turns:288", "for 2 days"),
        ("ref> /ref condition monsters name:fled", "**Troll, Wight, Mage** have **fled**"),
        ("ref> /ref condition Troll name:blessed", "a note, which changes no roll"),
        ("ref> /ref condition Odo name:held\nref> /monster attack Mage target:Odo", "helpless, so no defence"),
        ("ref> /campaign rules effects value:by-hand\nref> /ref condition Odo name:blind", "for the referee to apply"),
        ("ref> /campaign rules effects value:by-hand\nann> /attack Wight dice:19", "apply: **Wight, silver only**"),
        ("ref> /campaign rules effects value:by-hand\nann> /act turn", "undead**, for the referee to apply"),
    ],
)
async def test_what_is_said(game, script, words):
    await game.play(FIGHT)
    said = await game.play(script)
    assert words in said.text + said.logged


async def test_the_referee_is_shown_the_numbers_the_powers_and_the_note(game):
    said = await game.play('ref> /monster add line:"Asp HD 2, Att 1 × bite (1d4 + poison), hates *music*, @everyone"')
    assert said.reply.private and "Printed attacks: 1d4" in said.text and "Powers: poison" in said.text
    assert "Note: hates music, @\u200beveryone" in said.text and "music" not in said.posted
    assert "📝 hates music" in (await game.type("ref> /status")).text


async def test_anyone_sees_the_spellbook_and_a_campaigns_spell_replaces_the_bots(game):
    said = await game.play("ref> /spellbook add name:Web save:half damage:2d6 condition:held rounds:1")
    assert "in place of the old one" in said.text
    listed = (await game.type("ann> /spellbook list")).text
    assert "**Web**: 2d6 damage · held for 1 round · a save halves it" in listed
    assert [name for name in SPELLS if f"**{name}**" not in listed] == ["web"]
    await game.play("ref> /spellbook remove web\nref> /campaign rules effects value:by-hand")
    listed = (await game.type("ann> /spellbook list")).text
    assert "**web**" in listed and "None applies itself here" in listed


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/monster power who:Wight power:", ["drain"]),
        ("/monster cast caster:Mage spell:", ["web"]),
        ("/monster cast caster:Troll spell:fire", ["fireball"]),
        ("/monster edit who:Troll powers:undead, par", ["undead, paralysis"]),
        ("/ref condition who:Odo name:petr", ["petrified"]),
        ("/cast character:Odo spell:cure l", ["cure light wounds"]),
        ("/spellbook remove name:", []),
    ],
)
async def test_autocomplete_follows_the_tables(game, line, expected):
    await game.play(FIGHT)
    assert await suggested(game, "ref", line) == expected


async def test_morale_names_a_whole_group_of_the_undead(game):
    said = await game.play('ref> /fight start monsters:"ogre, 2 zombies"\nref> /fight morale')
    assert "Zombie ×2 is **undead**, and unaffected" in said.text + said.logged
