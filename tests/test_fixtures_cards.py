"""What the release with cards stored opens whole in later ones.

format-1-cards.* were made by playing on it. Round 1 is under way: Brona has killed Orc 1 from the card, Orc 2 is
blinded, and the Ghoul's attack waits for her defence. The buttons are those of the card at the bottom.
"""

import json

import pytest

from bot.storage.documents import decode_events
from tests.bot.game import open_game
from tests.test_fixtures import FIXTURES, assert_holds, open_a_copy

EXPORT = json.loads((FIXTURES / "format-1-cards.json").read_bytes())
BUTTONS = json.loads((FIXTURES / "format-1-cards-buttons.json").read_bytes())


@pytest.fixture
async def old(tmp_path):
    async with open_a_copy("format-1-cards.sqlite", tmp_path) as game:
        yield game


@pytest.fixture
async def imported(tmp_path):
    async with open_game(tmp_path / "new.db") as game:
        said = await game.play(f'ref> /campaign import file:"{FIXTURES / "format-1-cards.json"}"')
        assert "don't know" not in said.text
        yield game


async def test_the_database_and_the_export_open_whole(old, imported):
    assert_holds(await old.export(), EXPORT)
    assert_holds(await imported.export(), EXPORT)
    assert all(EXPORT[key] for key in ("bestiary", "spellbook", "lights", "wandering", "prepared"))
    assert EXPORT["encounters"][0]["monsters"][1]["conditions"] == ["blinded"]
    assert EXPORT["characters"][0]["silver"] == 270


async def test_the_cards_button_answers_the_defence_and_the_ghouls_power_acts(old):
    old.load_dice(2, 3, 1, 1, 1)
    await old.press("ann", BUTTONS["Defend"])
    assert (await old.character("Brona"))["conditions"] == ["paralysed"]
    assert "Ghoul" in old.record


async def test_undo_strikes_through_a_cards_log_and_goes_back_to_the_beginning(old):
    entries = await old.store.journal.since(await old.store.find(1, old.id("table")), 1)
    assert all(decode_events(entry.events) for entry in entries)
    await old.play("ref> /undo\n /undo")
    assert "~~" in old.record and "kills Orc 1" in old.record
    await old.play("/undo\n" * (sum(entry.turn != "aside" for entry in entries) - 2))
    await old.refused("/undo", "nothing to undo")
    export = await old.export()
    assert not any(export[key] for key in ("characters", "encounters", "bestiary", "spellbook", "lights", "prepared"))


async def test_its_spell_encounter_and_light_are_still_of_use(old, imported):
    for game in (old, imported):
        await game.play("ann> /defend dice:20\n ref> /fight end\n /fight start monsters:Den")
        assert "Wolf 1–2" in game.pinned.whole_text
        assert "Frost" in (await game.play("bob> /spellbook list")).text
        await game.play("ref> /fight end\n /encounter wandering chance:0\n /time pass turns:6")
        assert (await game.export())["lights"] == []


async def test_the_id_of_its_deleted_character_stays_unused(old):
    await old.play("cy> /character new name:Tam")
    assert (await old.character("Tam"))["id"] == 4
