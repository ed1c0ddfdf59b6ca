"""Whatever number a file is edited to hold, it is refused by name, or the campaign plays on."""

import json
from copy import deepcopy

import pytest

from bot.admin.export_file import read_export
from bot.storage.store import Store
from rules.refusal import Refusal
from tests.bot.admin.test_transfer import RICH, edited, offer
from tests.bot.game import Game
from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401

EVERYTHING = (
    """
    ref> /campaign referee member:ref
    /spellbook add name:Zap damage:1d6
    /encounter save name:Den monsters:"2 wolves"
    /encounter wandering from:Den chance:0
    """
    + RICH
    + """
    ref> /monster add line:"Ghoul HD 2 HP 9, paralysis"
    /ref condition who:Ghoul name:blinded turns:3
    /character new name:Hob employer:Brona gear:"2 torches"
    /gear use torch character:Hob
    /rollhd character:Hob
    /fight leave who:Hob
    """
)
PLAY_ON = """
    bob> /defend
    ref> /round next
    /monster add line:"Rat HD 1"
    /round monsters
    ann> /attack
    cy> /character new name:Tam
    ref> /ref xp who:Brona amount:5
    /ref treasure 100
    /undo
    /status
    /fight end
    /time pass days:3000
    /injury roll:short character:Brona
    /campaign export
"""
OWN_BOUNDS = {"xp", "xp_offered", "silver", "list_price"}
TIMES = {"clock", "until", "heals_at"}


def numbers(node, path=()):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from numbers(child, (*path, key))
    elif type(node) is int:
        yield path


def refusal(export):
    try:
        read_export(json.dumps(export).encode())
    except Refusal as refused:
        return str(refused)
    return None


async def test_no_counter_or_time_is_taken_near_the_end_of_its_range(game):
    await game.play(EVERYTHING)
    export = await game.export()
    assert refusal(export) is None
    paths = [path for path in numbers(export) if path[-1] != "speed"]  # Which follows from the sheet, and isn't read.
    assert {path[-1] for path in paths} >= {"id", "round", "numbered", "number", "rolls", "kills", *TIMES}
    taken = [
        (path, number)
        for path in paths
        for number in (2**31 - 1, 2**53 - 1, 2**63, -(2**31))
        if not (path[-1] in OWN_BOUNDS | TIMES and number == 2**31 - 1)
        and not refusal(edited(path, number)(deepcopy(export)))
    ]
    assert taken == []
    said = refusal(edited(["encounters", 0, "round"], 2**31)(deepcopy(export)))
    assert "encounters[0].round" in said and "1,000,000" in said
    fight = export["encounters"][0]
    fight["departed"] = {str(2**31): fight["departed"]["3"]}
    assert "encounters[0].departed" in refusal(export)


async def test_a_campaign_with_every_number_at_its_highest_plays_on(database_url, tmp_path):  # noqa: F811
    store = await Store.open(database_url)
    game = Game(store)
    await game.terminal.service.start()
    try:
        await game.play(EVERYTHING)
        export = await game.export()
        export["characters"].append(export["characters"][2] | {"id": 10**6, "name": "Last"})
        export["clock"] = 10**12 - 1
        for path in numbers(export):
            if path[:3] in (("characters", 2, "stance"), ("characters", 3, "stance")):  # They are in no fight.
                continue
            if path[-1] in ("until", "heals_at"):
                edited(path, 10**12)(export)
            elif path[-1] in ("round", "numbered", "number", "rolls", "kills", "aim_until"):
                edited(path, 10**6)(export)
            elif path[-1] in ("xp", "xp_offered"):
                edited(path, 2**40)(export)
        assert refusal(export) is None
        said = await game.choose("ref", await offer(game, tmp_path, export), "Replace")
        assert "imported" in said.text
        await game.play(PLAY_ON)
        assert (await game.character("Tam"))["id"] == 10**6 + 1
    finally:
        await game.terminal.service.stop()
        await store.close()


@pytest.mark.parametrize("path", [["characters", 0, "player"], ["encounters", 0, "channel"]])
async def test_an_id_that_discord_cannot_have_is_refused(game, path):
    await game.play(RICH)
    assert path[-1] in refusal(edited(path, str(2**63))(await game.export()))
