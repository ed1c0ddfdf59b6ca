"""Which buttons a card has, and for how long and for whom they work."""

import pytest

from tests.bot.game import ROUND_ONE, SKIRMISH, STURDY, buttons_of, controls_of

REFEREES = ["Monsters act", "Roll for the rest", "Next round", "Referee"]
NEXT_FIGHT = 'ref> /fight end\n /fight start monsters:"2 Rat HD 1"\n ann> /rollhd\n ref> /round next dice:20\n'


def layout_of(card):
    return [[button.label for button in row] for row in card.rows]


def disabled_on(card):
    return {label for label, button in buttons_of(card).items() if button.disabled}


async def test_the_tracker_has_every_button_and_the_referees_have_their_own_row(game):
    await game.play(STURDY)
    assert layout_of(game.pinned) == [["Defend", "Counter", "Attack"], ["Cleave", "Roll HD", "My moves"], REFEREES]
    assert disabled_on(game.pinned) == {"Defend", "Counter", "Cleave", "Roll for the rest"}


@pytest.mark.parametrize(
    ("script", "players", "referees"),
    [
        (ROUND_ONE, ["Attack", "Cleave", "My moves"], REFEREES),
        (ROUND_ONE + "/round monsters", ["Defend", "Counter", "Attack", "Cleave", "My moves"], REFEREES[1:]),
        (ROUND_ONE + "/round end\n /fight card", ["My moves"], REFEREES[2:]),
        (STURDY + "ref> /ref kill Brona\n /round next", ["Attack", "My moves"], REFEREES),
    ],
)
async def test_a_button_that_cannot_come_into_use_is_left_out(game, script, players, referees):
    await game.play(script)
    assert layout_of(game.bottom) == [players, referees]


async def test_classic_combat_has_nothing_to_defend(game):
    await game.play("ref> /campaign rules name:combat value:classic\n" + STURDY + "ref> /round monsters")
    assert not {"Defend", "Counter"} & {*buttons_of(game.pinned), *buttons_of(game.bottom)}


async def test_a_button_that_can_do_nothing_is_disabled_where_it_stands(game):
    await game.play(ROUND_ONE + "ann> /act pass\n ref> /round monsters")
    posted, tracker = game.bottom, game.pinned
    for speaker, label, disabled in (
        ("ann", "Defend", {"Cleave"}),
        ("bob", "Defend", {"Cleave", "Defend", "Counter"}),
        ("bob", "Attack", {"Cleave", "Defend", "Counter", "Attack", "Roll for the rest"}),
    ):
        await game.tap(speaker, label)
        assert game.bottom.card == posted.card and disabled_on(game.bottom) == disabled
        assert layout_of(game.bottom) == layout_of(posted) and layout_of(game.pinned) == layout_of(tracker)
        assert controls_of([game.bottom]).items() <= controls_of([posted]).items()


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("ref> /fight start", {"Roll HD"}),
        ("ann> /rollhd hd:1", {"Referee"}),
        (STURDY, {"Attack"}),
        (ROUND_ONE, {"Attack"}),
        (ROUND_ONE + "ann> /act pass", {"Monsters act"}),
        (ROUND_ONE + "/round monsters", {"Defend", "Counter"}),
        (ROUND_ONE + "/round monsters\n /round resolve", {"Next round"}),
        (ROUND_ONE + "/round end", {"Next round"}),
        (ROUND_ONE + "/ref kill Orc", {"Referee"}),
        (SKIRMISH + 'ann> /attack dice:"20 6 6"', {"Attack", "Cleave"}),
    ],
)
async def test_the_button_that_is_wanted_stands_out(game, script, wanted):
    await game.play(script)
    assert {label for label, button in buttons_of(game.bottom).items() if button.style == "primary"} == wanted


@pytest.mark.parametrize("where", ["card", "tracker", "panel"])
@pytest.mark.parametrize(
    "since",
    [
        "ref> /ref damage who:Wick amount:1",
        "/fight card",
        'ref> /round next dice:"20 1"',
        "ann> /attack\n ref> /undo",
        'ref> /undo\n /round next dice:"20 1"',
    ],
)
async def test_attack_never_goes_stale_in_its_own_fight(game, where, since):
    await game.play(ROUND_ONE)
    panel = (await game.tap("ann", "My moves")).reply.messages[0]
    button = controls_of([{"card": game.bottom, "tracker": game.pinned, "panel": panel}[where]])["Attack"]
    await game.play(since)
    assert "Orc 1" in (await game.press("ann", button)).logged


@pytest.mark.parametrize("label", ["Monsters act", "Roll for the rest", "Morale", "End round", "End fight"])
async def test_a_referees_panel_kept_open_works_in_a_later_round(game, label):
    await game.play(ROUND_ONE)
    panel = await game.tap("ref", "Referee")
    await game.play('/round next\n /undo\n /round next dice:"20 1"')
    said = await game.choose("ref", panel, label)
    assert not said.reply.refused and (said.logged or said.new_cards)


async def test_next_round_is_for_one_round_alone(game):
    await game.play(ROUND_ONE)
    button = controls_of([game.bottom])["Next round"]
    await game.tap("ann", "Attack")
    await game.press("ref", button)
    assert not (await game.refused(game.press("ref", button), "another round")).logged
    await game.play("ref> /undo")
    assert "Initiative" in (await game.press("ref", button)).logged


@pytest.mark.parametrize("since", ["ref> /fight end", NEXT_FIGHT])
async def test_no_button_of_one_fight_changes_the_next(game, since):
    await game.play(ROUND_ONE)
    buttons = {label: button.control for label, button in buttons_of(game.pinned).items()}
    del buttons["My moves"], buttons["Referee"]
    panels = {"ann": await game.tap("ann", "My moves"), "ref": await game.tap("ref", "Referee")}
    await game.play(since)
    for label, control in buttons.items():
        said = await game.refused(game.press("ref" if label in REFEREES else "ann", control), "left over")
        assert not said.logged and not said.new_cards
    for speaker, label in (("ann", "Orc 2"), ("ann", "Pass"), ("ref", "End fight"), ("ref", "Next round")):
        await game.refused(game.choose(speaker, panels[speaker], label), "left over")


@pytest.mark.parametrize("label", REFEREES)
async def test_the_referees_buttons_refuse_a_player(game, label):
    await game.play(ROUND_ONE)
    said = await game.refused(game.tap("ann", label), "Only a referee")
    assert not said.logged and not said.new_cards


async def test_a_referees_attack_is_never_someone_elses(game):
    await game.play(ROUND_ONE)
    assert "1 HD" in (await game.refused(game.tap("ref", "Attack"), "no character")).controls
