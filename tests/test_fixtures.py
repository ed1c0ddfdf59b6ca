"""What a release stored opens whole in this one. The fixtures are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.admin.export_file import read_export
from bot.storage.documents import decode_events
from tests.bot.game import open_game

FIXTURES = Path(__file__).parent / "fixtures"
EXPORT = json.loads((FIXTURES / "format-1.json").read_bytes())


def assert_holds(now, then, path="export"):
    """Later releases may add keys, and change or drop none."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{path}.{key}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{path}[{index}]")
    else:
        assert now == then, path


def open_a_copy(name, folder):
    return open_game(shutil.copyfile(FIXTURES / name, folder / "game.db"))


@pytest.fixture
async def old(tmp_path):
    async with open_a_copy("format-1.sqlite", tmp_path) as game:
        yield game


async def test_the_database_has_its_state_and_its_unsent_roll(old):
    assert "cut off" in (await old.type("ann> /status")).posted
    assert_holds(await old.export(), EXPORT)
    assert [(c["name"], c["status"]) for c in EXPORT["characters"]][:2] == [("Brona", "up"), ("Hob", "dying")]


async def test_its_journal_can_be_read_and_undone_to_the_beginning(old):
    campaign_id = await old.store.find(1, old.id("table"))
    entries = await old.store.journal.since(campaign_id, 1)
    assert len(entries) > 40 and all(decode_events(entry.events) for entry in entries)
    assert b"Orc 1 takes" in (await old.play("ref> /log 100")).file
    for channel, parent in (("cellar", "table"), ("table", None)):
        old.go(channel, parent=parent)
        while not (said := await old.type("ref> /undo")).reply.refused:
            pass
        assert "nothing to undo" in said.text
    assert (await old.export())["characters"] == []


async def test_fields_added_since_make_no_change_of_an_aside(old):
    campaign_id = await old.store.find(1, old.id("table"))
    await old.play("ann> /roll 1d6")
    *_, last = await old.store.journal.since(campaign_id, 1)
    assert (last.command, last.turn, last.images) == ("roll", "aside", None)


async def test_undo_passes_from_this_releases_changes_to_its_own(old):
    before = await old.export()
    assert {(c["rank"], c["orders"]) for c in before["characters"]} == {(None, "ask")}
    await old.play("ann> /character edit rank:back")
    await old.play("ref> /campaign rules name:turn_timer value:5m")
    await old.play("ref> /undo\n/undo")
    assert await old.export() == before
    await old.play("ref> /undo")
    assert await old.export() != before


async def test_an_export_carries_what_was_added_since(old):
    await old.play("""
        ref> /campaign rules name:pings value:attacks
        /fight end
        /fight start monsters:"Rat HD 1 HP 9"
        /ref set who:Brona pool:30 30
        /round next
        /round monsters
        ann> /character edit character:Brona rank:back
        /cast light character:Brona item:wand
        /character orders defend character:Brona
    """)
    export = await old.export()
    brona = export["characters"][0]
    assert (brona["rank"], brona["orders"], brona["stance"]["next_casting"]["spell"]) == ("back", "defend", "light")
    assert export["settings"]["pings"] == "attacks" and export["encounters"][0]["monsters_acted"]
    state = read_export(json.dumps(export).encode()).state
    assert state.characters[brona["id"]].stance.next_casting and state.fights[1].monsters_acted


async def test_its_players_referee_and_channels_are_as_they_were(old):
    await old.terminal.settle()
    await old.refused("bob> /defend character:Brona", "isn't your character")
    await old.play("ann> /defend dice:19")
    assert "Round 2" in old.pinned.whole_text
    old.go("screen")
    said = await old.play("ref> /ref kill Hob")
    assert {channel for channel, _ in said.posts} == {old.id("table"), old.id("annals")}


async def test_the_export_imports_whole(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        game.go("cellar", parent="table")
        await game.play("ref> /campaign referee member:ref")
        game.go("table")
        await game.play(f'/campaign import file:"{FIXTURES / "format-1.json"}"')
        assert_holds(await game.export(), EXPORT)


async def test_a_fight_left_open_carries_on_by_its_old_buttons_and_its_new_card(old):
    await old.terminal.settle()
    stored = await old.store.load(await old.store.find(1, old.id("table")))
    old_defend = f"defend|{stored.id % 1_000_000}|{stored.step}|0||||0|"
    said = await old.press("ann", old_defend)
    assert "Brona" in said.logged and "d20" in said.logged and len(old.cards[old.id("table")]) == 1
    said = await old.tap("ref", "Next round")
    assert "Round 3" in old.bottom.whole_text and "Round 3" in old.pinned.whole_text and len(said.new_cards) == 1


@pytest.fixture(params=["database", "export"])
async def upgraded(request, tmp_path):
    if request.param == "database":
        shutil.copyfile(FIXTURES / "format-1.sqlite", tmp_path / "game.db")
    async with open_game(tmp_path / "game.db") as game:
        if request.param == "export":
            await game.play(f'ref> /campaign import file:"{FIXTURES / "format-1.json"}"')
        yield game


GHOUL_STRIKES = """
    ref> /character new name:Tam hd:9
    /monster add line:"Ghoul HD 2 HP 9, paralysis"
    /ref set who:Tam pool:6 6 6
    /monster attack attacker:Ghoul target:Tam
    /defend character:Tam dice:"{}"
"""


async def test_an_earlier_campaign_has_its_effects_by_hand(upgraded):
    assert not {"effects", "monster_damage"} & EXPORT["settings"].keys()
    export = await upgraded.export()
    assert (export["settings"]["effects"], export["settings"]["monster_damage"]) == ("by-hand", "d6")
    await upgraded.play(GHOUL_STRIKES.format("2 3"))
    assert sum((await upgraded.character("Tam"))["pool"]) == 15
    assert (await upgraded.character("Tam"))["conditions"] == []
    await upgraded.play("/ref condition who:Tam name:paralysed\n /attack character:Tam target:Ghoul")


async def test_by_hand_a_spell_allows_a_save_and_does_nothing_itself(upgraded):
    await upgraded.play("""
        ref> /fight end
        /character new name:Tam
        /fight start monsters:"Rat HD 1 HP 9"
    """)
    said = await upgraded.play("/cast sleep character:Tam item:wand target:Rat dice:1")
    (rat,) = (m for fight in (await upgraded.export())["encounters"] for m in fight["monsters"] if m["name"] == "Rat")
    assert "save" in said.text and rat["conditions"] == []


async def test_its_referee_can_switch_effects_on_and_undo_that(upgraded):
    before = await upgraded.export()
    await upgraded.play("ref> /campaign rules name:effects value:auto\n /undo")
    assert await upgraded.export() == before
    await upgraded.play("ref> /campaign rules name:effects value:auto")
    await upgraded.play(GHOUL_STRIKES.format("2 3 1 1 1"))
    assert (await upgraded.character("Tam"))["conditions"] == ["paralysed"]
    assert (await upgraded.export())["settings"]["effects"] == "auto"


async def test_its_effects_stay_by_hand_through_a_change_and_another_export(upgraded):
    await upgraded.play("ref> /campaign rules name:pings value:attacks")
    export = json.dumps(await upgraded.export()).encode()
    assert read_export(export).state.campaign.settings.effects == "by-hand"


async def test_each_sheet_has_the_xp_of_its_level_and_nothing_else_is_new(upgraded):
    export = await upgraded.export()
    for_level_2 = {"thief": 1200, "cleric": 1500, "magic-user": 2500}
    for sheet in export["characters"]:
        least = for_level_2.get(sheet["class"], 2000) * 2 ** (sheet["level"] - 2) if sheet["level"] > 1 else 0
        assert sheet["xp"] == least and all(item["count"] == 1 for item in sheet["gear"])
    assert any(sheet["xp"] for sheet in export["characters"]) and not any("xp" in c for c in EXPORT["characters"])
    assert (export["lights"], export["prepared"], export["wandering"]) == ([], [], None)


async def test_it_goes_on_to_light_treasure_and_encounters_and_undoes_them(upgraded):
    before = await upgraded.export()
    lines = (
        *("/fight end", '/gear add item:"6 torches" character:Brona', "/gear use torch character:Brona"),
        *("/encounter save name:Den monsters:wolf", "/encounter wandering from:Den", "/ref treasure 300 who:Brona"),
    )
    await upgraded.play("ref> " + "\n".join(lines))
    assert (await upgraded.character("Brona"))["xp"] == before["characters"][0]["xp"] + 300
    await upgraded.play("/undo\n" * len(lines))
    assert await upgraded.export() == before


async def test_a_new_campaign_applies_effects(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play("ann> /roll 1d6\n ann> /character new name:Brona\n ref> /fight start")
        assert (await game.export())["settings"]["effects"] == "auto"
