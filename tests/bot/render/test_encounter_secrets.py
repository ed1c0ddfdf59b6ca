"""What is prepared, what wanders and what is coming change nothing that a player can see."""

import pytest

from tests.bot.game import controls_of, text_of
from tests.bot.render.twins import looks, open_twins

PARTY = """
    ref> /campaign referee member:ref
    ref> /campaign rules name:hit_dice value:fixed
    ref> /campaign link channel:screen
    ann> /character new name:Brona class:fighter level:2 hp:200 gear:"short sword, chain, 6 torches"
    ann> /gear use torch
    ann> /status
"""
SAVE = '/encounter save name:Guardroom monsters:"2 Lurker HD 3 HP 9"'
SECRETS = (
    SAVE,
    '/encounter save name:Ossuary monsters:"1d4 skeletons"',
    '/encounter wandering from:"Guardroom, Ossuary, wolf" chance:0',
    "/encounter remove name:Ossuary",
)
LOOKING = (
    *("/status", "/log 50", "/privacy export", "/character show", "/campaign rules", "/bestiary list"),
    *("/bestiary show Guardroom", "/bestiary show Lurker", "/encounter list", "/encounter wandering"),
    *("/encounter remove name:Guardrom", "/encounter size monster:Guardrom", "/fight forecast monsters:Guardrom"),
    *("/fight start monsters:Guardrom", "/monster add line:Guardrom", "/encounter save name:Den monsters:Guardrom"),
    *("/encounter wandering from:Guardrom", "/odds target:Lurker", "/campaign export", "/undo"),
)
PANELS = ("referee", "panel", "gear repair", "tally")
COMING = 'ref> /time pass turns:3 dice:"5 1 2"'


@pytest.fixture
async def twins(tmp_path):
    async with open_twins(tmp_path) as twins:
        await twins.play(PARTY)
        yield twins


@pytest.fixture
async def wandering(twins):
    """At one chance and interval, which the table can tell from its dice."""
    await twins.in_secret(SAVE)
    await twins.attempt(
        'ref> /encounter wandering from:"orc, 2 kobolds" chance:2 every:1',
        'ref> /encounter wandering from:"wolf, Guardroom, 3 ghouls" chance:2 every:1',
    )
    return twins


def go(twins, channel):
    for game in twins.games:
        game.go(channel)


async def look_everywhere(twins):
    await twins.play("bob> /character new name:Wick")  # So that the latest change is the same in both.
    for line in LOOKING:
        await twins.attempt(f"ann> {line}")
    for panel in PANELS:
        plain, secret = [await game.press("ann", panel) for game in twins.games]
        assert [*map(looks, plain.reply.messages)] == [*map(looks, secret.reply.messages)], panel
    assert await twins.compare_suggestions("ann", ("", "lur", "orc, gu", "Guardroom"))


@pytest.mark.parametrize("channel", ["table", "screen"])
@pytest.mark.parametrize("fighting", [False, True])
async def test_preparing_and_undoing_it_are_unseen(twins, channel, fighting):
    if fighting:
        await twins.play('ref> /fight start monsters:"Orc HD 1 HP 9"')
    twins.secret.go(channel)
    for line in (*SECRETS, "/undo", "/undo", "/encounter list", "/encounter wandering"):
        await twins.in_secret(line)
    assert "Lurker" in (await twins.secret.play("ref> /log")).text
    twins.secret.go("table")
    await look_everywhere(twins)


async def test_a_card_is_not_brought_down_by_a_secret(twins):
    await twins.play('ref> /fight start monsters:"Orc HD 1 HP 9"\n' + "ann> /roll 1\n" * 4 + "ann> /status\n" * 3)
    await twins.in_secret(SAVE)


@pytest.mark.parametrize("channel", ["table", "screen"])
async def test_the_table_learns_only_that_something_is_coming(wandering, channel):
    go(wandering, channel)
    said = await wandering.play(COMING)
    assert "Something is coming" in text_of(said.public) and "Guardroom" in text_of(said.reply.private_followups)
    go(wandering, "table")
    await look_everywhere(wandering)


@pytest.mark.parametrize("channel", ["table", "screen"])
async def test_undoing_their_coming_does_not_show_the_die_that_picked_them(wandering, channel):
    await wandering.play(COMING)
    go(wandering, channel)
    assert "It had rolled" in text_of((await wandering.play("ref> /undo")).public)
    go(wandering, "table")
    await look_everywhere(wandering)


async def test_the_cards_button_tells_the_referee_alone(wandering):
    for game in wandering.games:
        game.load_dice(1, 2)
    said = await wandering.play("ref> [Next turn]")
    assert "Something is coming" in said.logged and "Guardroom" in text_of(said.reply.private_followups)
    await look_everywhere(wandering)


@pytest.mark.parametrize("undone", [False, True])
async def test_letting_them_pass_is_unseen(wandering, undone):
    offered = controls_of((await wandering.play(COMING)).reply.private_followups)
    for control in offered.values():
        said = await wandering.secret.refused(wandering.secret.press("ann", control), "referee")
        assert "Guardroom" not in said.text
    said = await wandering.secret.press("ref", offered["Let them pass"])
    assert "passed by" in said.text and said.reply.private and not said.added and not said.logged
    if undone:
        said = await wandering.secret.choose("ref", said, "Undo")
        assert "Start the fight" in said.controls and not said.added and not said.logged
    await look_everywhere(wandering)


@pytest.mark.parametrize(
    ("command", "words"),
    [("/time rest", "Still coming: **Guardroom**"), ('/time pass turns:2 dice:"1 1"', "**Guardroom** passed by")],
)
async def test_only_the_referee_hears_of_them_as_more_time_passes(wandering, command, words):
    await wandering.play(COMING)
    said = await wandering.play(f"ref> {command}")
    assert words in text_of(said.reply.private_followups)
    await look_everywhere(wandering)


async def test_they_are_seen_once_they_are_met(wandering):
    offered = controls_of((await wandering.play(COMING)).reply.private_followups)
    await wandering.secret.press("ref", offered["Start the fight"])
    assert "Lurker" in wandering.secret.bottom.whole_text


async def test_they_stay_secret_when_the_last_referee_has_gone(wandering):
    await wandering.play(COMING + "\n ref> /campaign referee member:ref remove:true")
    for game in wandering.games:
        game.load_dice(1, 2)
    said = await wandering.play("ann> [Next turn]")
    assert "Something is coming" in said.logged and not said.reply.private_followups
    await look_everywhere(wandering)


async def test_a_refused_undo_does_not_name_a_secret_command(twins):
    await twins.play("ann> /gear use torch")
    twins.secret.go("cellar", parent="table")
    await twins.secret.play("ref> /encounter wandering from:wolf")
    twins.secret.go("table")
    assert "encounter" not in (await twins.secret.refused("ann> /undo", "another channel")).text
    await twins.secret.refused("ref> /undo", "/encounter wandering in another channel")
