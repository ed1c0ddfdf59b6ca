import json

import pytest
from sqlalchemy import text

from rules import limits
from tests.bot.game import SKIRMISH, open_game

RICH = (
    SKIRMISH
    + """
    ref> /bestiary add Troll HD 6+3 AC 4
    bob> /character new name:Wick class:magic-user spells:"sleep, web" abilities:"int 16"
    bob> /injury roll:short dice:"2 4 3 4"
    bob> /rollhd dice:3
    ref> /round next dice:"20 1"
    ann> /attack target:"Orc 1" dice:"3 6"
    ref> /monster attack attacker:"Orc 2" target:Wick effect:trip
"""
)


async def offer(game, tmp_path, data, speaker="ref"):
    (tmp_path / "upload.json").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return await game.type(f'{speaker}> /campaign import file:"{tmp_path}/upload.json"')


async def test_the_export_has_its_promised_keys_and_is_the_same_each_time(game):
    await game.play(RICH)
    first = (await game.type("ref> /campaign export")).file
    await game.play("ann> /roll d20")
    assert (await game.type("ref> /campaign export")).file == first
    export = json.loads(first)
    brona, wick = export["characters"]
    assert (export["format"], export["clock"]) == (1, 0)
    assert {"name": "Brona", "status": "up", "pool": [4, 1], "fatigue": 0, "silver": 100}.items() <= brona.items()
    assert brona["player"] == str(game.id("ann")) and brona["gear"][0]["notches"] == 1
    assert wick["injuries"] == [{"kind": "eye", "side": "left", "heals_at": 7 * 1440}]
    [fight] = export["encounters"]
    assert (fight["round"], fight["ahead"]) == (1, ["Brona"])
    assert {"name": "Orc 1", "hp": 6, "hd": "1", "armour": 1}.items() <= fight["monsters"][0].items()


async def test_an_import_asks_and_then_restores_the_export_whole(game, tmp_path):
    await game.play(RICH)
    export = await game.export()
    await game.play("ref> /fight end\n ref> /character delete Wick")
    changed = await game.export()
    asked = await offer(game, tmp_path, export)
    assert asked.reply.private and await game.export() == changed
    await game.refused(game.press("ann", asked.controls["Replace"]), "no longer have")
    await game.press("ref", asked.controls["Replace"])
    assert await game.export() == export and "To defend: **Wick**" in game.pinned.whole_text
    await game.refused(game.press("ref", asked.controls["Replace"]), "no longer have")
    await game.refused("ref> /undo", "never past an import")
    await game.play("bob> /defend")


async def test_in_another_server_strangers_are_dropped_and_the_fight_is_kept_until_resumed(game, tmp_path):
    await game.play(RICH)
    export = await game.export()
    game.go("hall", guild=2)

    async def is_member(guild_id, user_id):
        return user_id == game.id("ann")

    game.terminal.is_member = is_member
    said = await offer(game, tmp_path, export)
    assert "imported" in said.posted and "/fight start" in said.text and "/ref assign: Wick" in said.text
    assert "Kept from an import" in (await game.play("ann> /status")).text
    there = await game.export()
    assert [c["player"] for c in there["characters"]] == [str(game.id("ann")), None]
    assert there["encounters"] == [export["encounters"][0] | {"channel": None}]
    assert "resumes" in (await game.play("ref> /fight start")).text
    assert "Round 1" in game.pinned.whole_text and "Brona** [4 1]" in game.pinned.whole_text


@pytest.mark.parametrize(
    "resave",
    [
        lambda saved: b"\xef\xbb\xbf" + saved.encode(),
        lambda saved: saved.replace("\n", "\r\n").encode(),
        lambda saved: saved.encode("utf-16"),
        lambda saved: json.dumps(json.loads(saved), sort_keys=True).encode(),
    ],
)
async def test_a_file_saved_again_by_an_editor_works(game, tmp_path, resave):
    await game.play(RICH)
    export = await game.export()
    asked = await offer(game, tmp_path, resave(json.dumps(export, indent=4)))
    assert "imported" in (await game.press("ref", asked.controls["Replace"])).text
    assert await game.export() == export


def edited(path, value):
    def edit(export):
        node = export
        for step in path[:-1]:
            node = node[step]
        node[path[-1]] = value
        return export

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "valid JSON"),
        (lambda export: json.dumps(export).encode()[:-9], "valid JSON"),
        (lambda _: b"\x89PNG\xff", "UTF-8"),
        (lambda _: b"[]", "format number"),
        (lambda _: b"[" * 200_000, "deeply nested"),
        (edited(["more"], json.loads("[" * 50 + "]" * 50)), "deeply nested"),
        (lambda _: b" " * (limits.UPLOAD_BYTES + 1), "5 MB"),
        (edited(["format"], 1.0), "format: it must be a whole number"),
        (edited(["format"], 2), "newer format"),
        (edited(["clock"], -1), "clock"),
        (edited(["settings", "wear"], "rust"), "rust"),
        (edited(["characters", 0, "fatigue"], 101), r"characters\[0\].fatigue"),
        (edited(["characters", 0, "gear", 0, "notches"], 7), "notches"),
        (edited(["characters", 0, "hd"], "99"), "30"),
        (edited(["characters", 0, "pool"], [6, 6]), "pool doesn't match"),
        (edited(["characters", 0, "player"], "<@1>"), "player"),
        (edited(["characters", 1, "name"], "brona"), "two called"),
        (edited(["characters", 1, "id"], 1), "Two characters"),
        (edited(["characters", 1, "employer"], 9), "employer"),
        (edited(["characters", 0, "stance", "engaged"], [77]), "engaged"),
        (edited(["encounters", 0, "characters"], [1, 2, 3]), "missing"),
        (edited(["encounters", 0, "ahead"], ["Nobody"]), "ahead"),
        (edited(["encounters", 0, "monsters", 0, "hp"], 900), "HP"),
        (lambda export: export | {"encounters": export["encounters"] * 2}, "two fights"),
    ],
)
async def test_a_bad_file_is_refused_with_the_cause(game, tmp_path, spoil, cause):
    await game.play(RICH)
    await game.refused(offer(game, tmp_path, spoil(await game.export())), cause)


async def test_deleting_asks_first_and_only_a_referee_may(game):
    await game.play(RICH)
    await game.refused("ann> /campaign delete", "Only a referee")
    asked = await game.type("ref> /campaign delete")
    await game.refused(game.press("ann", asked.controls["Delete"]), "Only a referee")
    assert "Nothing was changed" in (await game.press("ref", asked.controls["Cancel"])).text
    await game.press("ref", asked.controls["Delete"])
    assert await game.stored() is None
    await game.play("ref> /fight start")
    await game.refused(game.press("ref", asked.controls["Delete"]), "since been deleted")


async def test_an_import_mends_a_campaign_whose_documents_are_damaged(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(RICH)
        export = await game.export()
        async with game.store.database.writing() as connection:
            await connection.execute(text("UPDATE document SET body = '{oops' WHERE kind = 'character'"))
    async with open_game(tmp_path / "game.db") as game:
        await game.refused("ann> /attack", "damaged.*/campaign import")
        await game.press("ref", (await offer(game, tmp_path, export)).controls["Replace"])
        assert await game.export() == export


async def test_a_bestiary_file_is_read_and_its_monsters_added_by_name(game, tmp_path):
    (tmp_path / "beasts.csv").write_text("Name;HD;AC;HP\nCave Wolf;2+2;7;9\nMist;;;\nBog Troll;6+3;4;30\n")
    said = await game.play(f'ref> /bestiary import file:"{tmp_path}/beasts.csv"')
    assert "2 added" in said.text and "Row 3" in said.text and "Wolf" not in said.posted
    await game.play("ref> /monster add 3 cave wolves")
    assert [(m["name"], m["hp"]) for m in (await game.export())["encounters"][0]["monsters"]][2] == ("Cave Wolf 3", 9)
    await game.refused("ann> /bestiary list", "Only a referee")


async def test_keys_that_this_release_does_not_know_are_named_before_and_after(game, tmp_path):
    await game.play(RICH)
    export = await game.export()
    assert "don't know" not in (await offer(game, tmp_path, export)).text
    export["weather"] = "rain"
    for sheet in export["characters"]:
        sheet["fatige"] = 2
    export["encounters"][0]["monsters"][1]["mood"] = "sour"
    asked = await offer(game, tmp_path, export)
    for said in (asked, await game.choose("ref", asked, "Replace")):
        assert all(said.text.count(key) == 1 for key in ("weather", "fatige", "mood"))


async def test_an_export_sheds_its_layout_to_stay_importable_and_says_when_it_cannot(game, monkeypatch):
    await game.play(RICH)
    laid_out = (await game.play("ref> /campaign export")).file
    assert laid_out.decode() == json.dumps(json.loads(laid_out), indent=1, ensure_ascii=False) + "\n"
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(laid_out) - 1)
    said = await game.play("ref> /campaign export")
    assert json.loads(said.file) == json.loads(laid_out) and "Keep it safe" in said.text
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    said = await game.play("ref> /campaign export")
    parts = [file.data for message in said.reply.messages for file in message.files]
    assert json.loads(b"".join(parts)) == json.loads(laid_out) and max(map(len, parts)) == 1000
    assert "too large for /campaign import" in said.text and "Join the parts" in said.text


async def test_a_file_of_countless_fights_is_refused(game, tmp_path):
    await game.play(RICH)
    export = await game.export()
    export["encounters"] += [{"systems": export["encounters"][0]["systems"]}] * 500
    await game.refused(offer(game, tmp_path, export), "encounters.*500")
