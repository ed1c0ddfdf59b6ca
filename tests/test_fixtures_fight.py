"""A fight that the first release left open goes on in this one.

format-1-fight.* were made by playing on that release, and stopping it while Discord was out of reach. In the channel,
round 1 is under way: Orc 2's attack waits for Brona's defence, and Wick's death has yet to be posted. Hob has a fight
of his own in a thread. A private thread was played in, and then linked. The buttons are those that it had posted.
"""

import json

import pytest

from tests.bot.game import open_game
from tests.test_fixtures import FIXTURES, assert_holds, open_a_copy

EXPORT = json.loads((FIXTURES / "format-1-fight.json").read_bytes())
BUTTONS = json.loads((FIXTURES / "format-1-fight-buttons.json").read_bytes())


@pytest.fixture
async def old(tmp_path):
    async with open_a_copy("format-1-fight.sqlite", tmp_path) as game:
        yield game


async def monsters(game):
    return {monster["name"]: monster["hp"] for monster in (await game.export())["encounters"][0]["monsters"]}


async def test_it_opens_whole_and_sends_what_was_queued(old):
    said = await old.wait(0)
    assert sorted((channel, post.pings) for channel, post in said.posts if "Wick is dead" in post.text) == sorted(
        [(old.id("table"), (old.id("bob"),)), (old.id("annals"), ())]
    )
    assert "Round 1" in old.pinned.whole_text and "To defend: **Brona**" in old.pinned.whole_text
    export = await old.export()
    assert_holds(export, EXPORT)
    brona, wick, _ = export["characters"]
    assert [item["notches"] for item in brona["gear"]] == [1, 1, 0, 0] and wick["injuries"][0]["kind"] == "eye"
    assert [beast["name"] for beast in export["bestiary"]] == ["Troll"] and len(export["encounters"]) == 2


@pytest.mark.parametrize("message", ["call", "tracker"])
async def test_the_waiting_defence_is_answered_by_its_old_button(old, message):
    await old.wait(0)
    await old.refused(old.press("cy", BUTTONS["call"]["Defend"]), "Brona")
    old.load_dice(20)
    said = await old.press("ann", BUTTONS[message]["Defend"])
    assert "Brona" in said.logged and "Orc 2" in said.logged
    assert (await old.export())["encounters"][0]["waiting"] == []
    await old.tap("ref", "Next round")
    assert "Round 2" in old.pinned.whole_text


async def test_the_old_trackers_other_buttons_work(old):
    await old.wait(0)
    tracker = BUTTONS["tracker"]
    assert "23" in (await old.press("ref", tracker["Referee"])).text
    assert "Brona" in (await old.press("ann", tracker["My moves"])).text
    await old.play("ann> /defend dice:20\n ref> /ref set who:Brona acted:false")
    old.load_dice(19, 6, 6)
    await old.press("ann", tracker["Troll"])
    assert (await monsters(old))["Troll"] < 23
    await old.play("ref> /round next")
    await old.refused(old.press("ann", tracker["Attack"]), "earlier round.*/fight card")


async def test_undo_goes_back_through_its_history_and_passes_what_it_had_undone(old):
    undone = [(await old.play("ref> /undo")).text for _ in range(4)]
    for text, command in zip(undone, ("ref kill", "monster attack", "ref damage", "attack"), strict=True):
        assert f"Undid /{command}" in text
    assert await monsters(old) == {"Orc 1": 6, "Orc 2": 6, "Troll": 27}
    assert (await old.character("Wick"))["status"] == "up"
    assert (await old.character("Brona"))["gear"][0]["notches"] == 0


async def test_each_place_keeps_its_own_log_and_a_new_thread_has_none(old):
    said = await old.play("ref> /log 50")
    log = said.text + "".join(file.data.decode() for file in said.reply.messages[0].files)
    assert "Wick is dead" in log and "undone" in log and "Rat" not in log and "(deleted)" not in log
    old.go("cellar", parent="table")
    assert "Rat" in (await old.play("cy> /log")).text
    old.go("tavern", parent="table")
    assert "Nothing has happened" in (await old.play("cy> /log")).text


async def test_a_players_deletion_reaches_into_its_snapshots_and_leaves_undo(old):
    await old.choose("bob", await old.type("bob> /privacy delete"), "Delete")
    assert "Undid /monster attack" in (await old.play("ref> /undo")).text
    assert [character["name"] for character in (await old.export())["characters"]] == ["Brona", "Hob"]


@pytest.mark.parametrize("again", [False, True], ids=["its own export", "exported again"])
async def test_the_export_imports_whole_and_the_defence_still_waits(old, tmp_path, again):
    file = tmp_path / "campaign.json"
    file.write_text(json.dumps(await old.export() if again else EXPORT))
    async with open_game(tmp_path / "new.db") as game:
        game.go("cellar", parent="table")
        await game.play("ref> /campaign referee member:ref")
        game.go("table")
        assert "don't know" not in (await game.play(f'/campaign import file:"{file}"')).text
        assert await game.export() == await old.export()
        await game.play("ann> /defend dice:20")
