"""The referee's panel, and its rulings."""

import pytest

from bot.buttons.controls import Stamp
from bot.buttons.game import MONSTER_ATTACK
from bot.buttons.referee_panel import _LONGEST_CHOICE
from bot.buttons.rulings import REMOVE_CONDITION
from tests.bot.fits import assert_fits
from tests.bot.game import STURDY


async def chosen(game, *labels):
    return await game.choose("ref", await game.tap("ref", "Referee"), *labels)


async def fill_in(game, panel, label, **answers):
    form = (await game.choose("ref", panel, label)).reply.form
    assert answers.keys() <= {field.name for field in form.fields} and len(form.control) <= 100
    return await game.submit("ref", form, **answers)


async def fight(game):
    return (await game.export())["encounters"][0]


async def hit_points(game):
    return [monster["hp"] for monster in (await fight(game))["monsters"]]


@pytest.mark.parametrize(
    ("label", "answers", "faces", "left"),
    [
        ("Damage…", {"amount": "2d6"}, (3, 4), [83, 90, 83, 90]),
        ("Heal…", {"amount": "5"}, (), [95, 90, 95, 90]),
        ("Save…", {"damage": "8", "condition": " "}, (1, 20), [82, 90, 90, 90]),
        ("Save for half…", {"damage": "8"}, (1, 20), [82, 90, 86, 90]),
    ],
)
async def test_a_ruling_is_for_all_who_are_chosen(game, label, answers, faces, left):
    await game.play(STURDY + "ref> /ref damage who:Orc amount:9\n /fight card")
    game.load_dice(*faces)
    said = await fill_in(game, await chosen(game, "Orc 1", "Orc 3"), label, **answers)
    assert await hit_points(game) == left and "Orc 3" in said.logged
    assert said.reply.private and said.reply.replaces and not said.added and "Undo" in said.controls


async def test_a_condition_is_given_to_both_sides_and_taken_away(game):
    await game.play(STURDY)
    await fill_in(game, await chosen(game, "Orc 2", "Wick"), "Condition…", name="prone")
    assert game.bottom.embeds[0].text.count("prone") == 2
    await game.choose("ref", await chosen(game, "Orc 2", "Wick"), "No longer prone")
    assert "prone" not in game.bottom.embeds[0].text


async def test_those_who_fail_a_save_get_its_condition(game):
    await game.play(STURDY)
    game.load_dice(1, 20)
    await fill_in(game, await chosen(game, "The whole party"), "Save…", condition="webbed")
    assert "**Brona** 200/200 HP · webbed\n**Wick** 200/200 HP\n" in game.bottom.whole_text


async def test_killing_and_morale_are_for_the_chosen_alone(game):
    await game.play(STURDY)
    await game.choose("ref", await chosen(game, "Orc 1", "Orc 2"), "Kill")
    game.load_dice(6, 6)
    await game.choose("ref", await chosen(game, "Orc 3"), "Check their morale")
    assert await hit_points(game) == [0, 0, 99, 99] and "dead: Orc ×2 · 🏳️ fled: Orc 3\n" in game.bottom.whole_text


async def test_monsters_are_added_by_a_form_and_read_back_in_private(game):
    await game.play(STURDY + "/fight card")
    said = await fill_in(game, await game.tap("ref", "Referee"), "Add monsters", lines="2 Wolf HD 2 HP 37")
    assert "Read as: HD 2 · HP 37" in said.text and "Wolf 1–2" in said.logged and "37" not in said.logged
    assert said.reply.private and not said.added


@pytest.mark.parametrize(
    ("label", "answers"),
    [
        ("Damage…", {"amount": "heaps"}),
        ("Heal…", {"amount": "heaps"}),
        ("Save…", {"damage": "heaps", "condition": "singed"}),
        ("Save for half…", {"damage": "heaps", "condition": "singed"}),
        ("Condition…", {"name": "very " * 30 + "tired"}),
        ("Add monsters", {"lines": "Wolf HD 2\nsomething nasty"}),
    ],
)
async def test_a_refused_form_gives_back_what_was_typed(game, label, answers):
    await game.play(STURDY)
    said = await game.refused(fill_in(game, await chosen(game, "Orc 1"), label, **answers), "What you typed")
    assert said.text.endswith("\n".join(answers.values())) and not said.logged


async def test_a_form_is_checked_again_when_it_is_sent(game):
    await game.play(STURDY)
    form = (await game.choose("ref", await chosen(game, "Orc 1"), "Damage…")).reply.form
    await game.refused(game.submit("ann", form, amount="5"), "Only a referee")
    await game.play('ref> /fight end\n /fight start monsters:"Rat HD 1"')
    await game.refused(game.submit("ref", form, amount="5"), "left over")


@pytest.mark.parametrize("names", [["Grak, the Bold"], ["Grak, the Bold", "Wick; Orc 1, esq"]])
async def test_names_may_hold_commas(game, names):
    await game.play(STURDY + 'ref> /monster edit who:"Orc 4" name:"Grak, the Bold"')
    await game.play('/monster edit who:"Orc 3" name:"Wick; Orc 1, esq"')
    await fill_in(game, await chosen(game, *names), "Damage…", amount="9")
    assert await hit_points(game) == [99, 99, 90 if names[1:] else 99, 90]
    await game.choose("ref", await chosen(game, *names), "Attack Brona")
    assert sorted((await fight(game))["waiting"][0]["attackers"]) == [3, 4][-len(names) :]


@pytest.mark.parametrize(
    ("manner", "waiting"),
    [
        (None, [{"attackers": [1, 2], "mode": "melee", "effect": None}]),
        ("Attack separately…", [{"attackers": [1]}, {"attackers": [2]}]),
        ("Attack to trip…", [{"effect": "trip"}]),
        ("Attack to grapple…", [{"effect": "grapple"}]),
        ("Attack in melee…", [{"mode": "melee"}]),
        ("Attack with missiles…", [{"mode": "missile"}]),
        ("Attack with reach…", [{"mode": "reach"}]),
    ],
)
async def test_monsters_attack_in_the_manner_chosen(game, manner, waiting):
    await game.play(STURDY)
    panel = await chosen(game, "Orc 1", "Orc 2")
    panel = await game.choose("ref", panel, manner) if manner else panel
    said = await game.choose("ref", panel, "Attack Wick")
    made = (await fight(game))["waiting"]
    assert [{key: one[key] for key in wanted} for one, wanted in zip(made, waiting, strict=True)] == waiting
    assert said.added == [game.bottom] and said.pings == game.ids("bob")


async def test_split_dice_are_shared_among_the_targets_chosen(game):
    await game.play("ref> /campaign rules name:damage_tiers value:on\n" + STURDY + "ref> /monster add Ogre HD 6")
    panel = await game.choose("ref", await chosen(game, "Ogre"), "Attack with split dice…")
    await game.choose("ref", panel, "Attack Brona", "Attack Wick")
    by_panel = (await fight(game))["waiting"]
    await game.play("/undo\n /monster attack attacker:Ogre target:Brona,Wick split:true")
    assert len(by_panel) == 2 and by_panel == (await fight(game))["waiting"]


async def test_only_monsters_are_offered_an_attack(game):
    await game.play(STURDY)
    assert not any(label.startswith("Attack") for label in (await chosen(game, "Orc 1", "Brona")).controls)


async def test_as_many_as_can_be_chosen_fit_in_every_control(game):
    await game.play(STURDY + "ref> /monster add 96 Rat HD 1\n /ref condition who:Rat name:prone")
    panel = await chosen(game, *(f"Rat {number}" for number in range(6, 14)))
    assert_fits(panel.reply.messages[0])
    assert "No longer prone" in panel.controls


def test_the_longest_choice_fits_a_control_in_the_oldest_campaign():
    stamp, source = Stamp(999_999, 9_999_999, "referee"), "m" * _LONGEST_CHOICE
    attack = MONSTER_ATTACK.control(stamp, source=source, target="party", how="separately")
    removal = REMOVE_CONDITION.control(stamp, source=source, target=f"x{2**32 - 1}")
    assert len(str(attack)) <= 100 and len(str(removal)) <= 100
