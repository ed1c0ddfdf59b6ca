import json
import zlib

import pytest

from bot.storage import erasures
from bot.storage.records import Change
from tests.bot.game import SKIRMISH, STURDY, open_game, text_of
from tests.bot.storage.samples import post


async def play_in_two_campaigns(game):
    game.go("lounge")
    await game.play("ann> /character new name:Zelbrith")
    game.go("table")
    await game.play(
        SKIRMISH
        + """
        bob> /rollhd hd:2
        ann> /roll d20 whispering
        ref> /ref set who:"Orc 1" engaged:Brona
        ref> /ref damage who:Brona amount:1
        """
    )


async def test_the_export_has_the_callers_own_data_and_no_secrets(game):
    await play_in_two_campaigns(game)
    data = (await game.type("ann> /privacy export")).file
    campaigns = json.loads(data)["campaigns"]
    assert sorted(c["name"] for campaign in campaigns for c in campaign["characters"]) == ["Brona", "Zelbrith"]
    assert b"whispering" in data and b"bob" not in data and b"HP 6" not in data


async def test_deleting_reaches_every_campaign_the_journal_and_the_file(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await play_in_two_campaigns(game)
        asked = await game.type("ann> /privacy delete")
        assert "2 campaigns" in (await game.press("ann", asked.controls["Delete"])).text
        assert [character["name"] for character in (await game.export())["characters"]] == ["bob"]
        assert "Brona" not in game.pinned.whole_text
        log = (await game.type("ref> /log 50")).text
        assert "**bob** throws" in log and "Brona" not in log and str(game.id("ann")) not in log
        assert json.loads((await game.type("ann> /privacy export")).file)["campaigns"] == []
        await game.play('bob> /attack target:"Orc 1"')
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("game.db*"))
    assert b"Orc 1" in stored and not any(word in stored for word in (b"Brona", b"Zelbrith", b"whispering"))


async def test_deleting_leaves_other_players_buttons_working(game):
    await game.play(SKIRMISH + "cy> /roll d6")
    button = (await game.play("ref> /monster attack attacker:Orc target:Brona")).controls["Defend"]
    await game.press("cy", (await game.type("cy> /privacy delete")).controls["Delete"])
    assert not (await game.press("ann", button)).reply.refused


async def test_deleting_erases_their_lines_from_every_cards_log(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(STURDY)
        for _ in range(3):  # On the tracker, on a card left behind, and on the one at the bottom.
            await game.tap("ann", "Attack")
            await game.tap("bob", "Attack")
            await game.play("/fight card")
        await game.tap("ann", "Attack")
        await game.choose("ann", await game.type("ann> /privacy delete"), "Delete")
        assert "Brona" not in text_of(game.cards[game.id("table")].values()) and game.record.count("**Wick**") == 3
    assert b"Brona" not in b"".join(file.read_bytes() for file in tmp_path.glob("game.db*"))


@pytest.mark.parametrize("since", ["", "/status", "/status\n /status", "/status\n /fight start"])
async def test_deleting_reaches_the_summary_and_the_party_as_status_listed_it(tmp_path, since):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(STURDY + "ref> /fight end\n" + since)
        await game.choose("ann", await game.type("ann> /privacy delete"), "Delete")
        assert "Brona" not in text_of(game.cards[game.id("table")].values())
    assert b"Brona" not in b"".join(file.read_bytes() for file in tmp_path.glob("game.db*"))


DELVING = """
    ref> /encounter save name:Guardroom monsters:"2 Lurker HD 1"
    /encounter wandering from:"Guardroom; Skulker HD 2" chance:6 every:1
    bob> /character new name:Wick gear:"2 potions of healing"
    ann> /character roll name:Zelbrith
    /status
    /gear add item:"3 moonpears, 2 torches"
    /gear use moonpear
    /gear use torch
    bob> /gear use potion target:Zelbrith
    ref> /ref treasure 9000
    /ref xp who:Zelbrith amount:5
    /time pass
"""


def words_stored(folder, *words):
    stored = b"".join(file.read_bytes() for file in folder.glob("game.db*")).lower()
    return [word for word in words if word.lower().encode() in stored]


async def test_deleting_reaches_what_happened_between_fights(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(DELVING)
        await game.tap("ann", "Level up")
        assert "Zelbrith" in game.record
        await game.choose("ann", await game.type("ann> /privacy delete"), "Delete")
        assert "Zelbrith" not in text_of(game.cards[game.id("table")].values())
    assert words_stored(tmp_path, "Zelbrith", "moonpear", "Wick", "Guardroom") == ["Wick", "Guardroom"]


async def test_a_referees_encounters_stay_with_the_campaign_but_not_who_made_them(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(DELVING + "/encounter save name:Ossuary monsters:ghoul\n /encounter remove Ossuary")
        await game.choose("ref", await game.type("ref> /privacy delete"), "Delete")
        await game.play("bob> /campaign referee member:bob")
        assert [one["name"] for one in (await game.export("bob"))["prepared"]] == ["Guardroom"]
        assert "Guardroom" not in (await game.play("bob> /log 50")).text
    assert words_stored(tmp_path, "Ossuary", "Guardroom") == ["Guardroom"]


@pytest.mark.parametrize("deleted", [False, True])
async def test_deleting_the_campaign_takes_its_encounters_too(tmp_path, deleted):
    words = ["Guardroom", "Lurker", "Skulker", "Zelbrith", "moonpear"]
    async with open_game(tmp_path / "game.db") as game:
        await game.play(DELVING)
        asked = await game.type("ref> /campaign delete")
        if deleted:
            await game.press("ref", next(c for label, c in asked.controls.items() if label.startswith("Delete")))
    assert words_stored(tmp_path, *words) == ([] if deleted else words)


async def forget(game, name):
    return await game.choose(name, await game.type(f"{name}> /privacy delete"), "Delete")


@pytest.mark.parametrize(
    "visit", ["/roll d6", "/character new name:Zelbrith", "/character new name:Zelbrith\n /rollhd", "/rollhd hd:1"]
)
async def test_a_visitors_deletion_leaves_everyone_elses_undo(tmp_path, visit):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(SKIRMISH)
        first = await game.export()
        await game.play(f'ref> /ref damage who:"Orc 1" amount:1\n cy> {visit}\n ref> /ref damage who:"Orc 2" amount:2')
        await forget(game, "cy")
        for _ in range(2):
            assert "Undid /ref damage" in (await game.play("ref> /undo")).text
        assert await game.export() == first


async def test_undo_brings_back_nothing_of_theirs_from_a_change_to_the_whole_party(game):
    await game.play(
        "ref> /campaign referee member:ref\n ann> /character new name:Brona\n cy> /character new name:Zelbrith"
    )
    await game.play("ref> /ref treasure 100\n /character delete Zelbrith")
    await forget(game, "cy")
    assert "Undid /ref treasure" in (await game.play("ref> /undo")).text
    assert [(c["name"], c["xp"]) for c in (await game.export())["characters"]] == [("Brona", 0)]
    assert "Undid /character new" in (await game.play("ref> /undo")).text
    await game.refused("ref> /undo", "nothing to undo")


async def test_no_snapshot_keeps_a_character_that_was_theirs(game):
    await game.play(SKIRMISH + "ref> /ref assign who:Brona player:bob\n /round next\n /fight end")
    await forget(game, "bob")
    entries = game.store.journal.everything(await game.store.find(1, game.id("table")))
    kept = b"".join([zlib.decompress(entry.images) async for entry in entries if entry.images])
    assert b"Orc 1" in kept and b"Brona" not in kept


async def test_undo_stops_at_a_command_of_theirs_that_changed_more_than_their_own(game):
    await game.play(SKIRMISH + 'ann> /attack target:"Orc 1" dice:"20 2"\n ref> /ref damage who:"Orc 2" amount:1')
    await forget(game, "ann")
    await game.play("ref> /undo")
    await game.refused("ref> /undo", "deleted")


async def test_a_visitors_deletion_leaves_others_unsent_posts(game):
    await game.play(STURDY + "cy> /roll d6")
    stored = await game.store.load(await game.store.find(1, game.id("table")))
    unsent = post(game.store, stored, "Brona falls")
    await game.store.commit(Change(before=stored, after=stored, entry=None, posts=(unsent,)))
    game.store.outbox.park(unsent.id, hopeless=False)
    await game.store.outbox.flush()
    await forget(game, "cy")
    assert unsent in [waiting for waiting, _ in await game.store.outbox.waiting()]


async def test_a_character_named_after_a_word_of_the_rules_erases_nobody_elses_entry(game):
    await game.play(SKIRMISH + "cy> /character new name:everyone")
    await forget(game, "cy")
    assert "own" in (await game.play("ref> /log 50")).text


async def test_an_employer_is_erased_from_their_retainers_entries(game):
    await game.play(
        """
        ref> /campaign referee member:ref
        cy> /character new name:Zelbrith
        bob> /character new name:Hob
        ref> /character edit character:Hob employer:Zelbrith
        """
    )
    await forget(game, "cy")
    assert "Zelbrith" not in (await game.play("ref> /log 50")).text


async def test_undo_waits_for_an_erasure_that_has_not_reached_its_step(game, monkeypatch):
    await game.play("ref> /campaign referee member:ref\n cy> /character new name:Zelbrith")
    with monkeypatch.context() as patch:
        patch.setattr(erasures, "BATCHES_AT_ONCE", 0)
        patch.setattr(game.store.erasures, "resume", lambda: None)
        assert "next few minutes" in (await forget(game, "cy")).text
        await game.refused("ref> /undo", "still deleting")
    await game.store.erasures.finish()
    await game.refused("ref> /undo", "nothing to undo")
