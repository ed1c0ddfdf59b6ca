"""Each row of the table of monsters' traits is read, spawned, edited, shown, stored and in the manual."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from bot.admin.export_file import read_export
from bot.manual.in_play import topic_lines
from bot.manual.source import topics
from bot.storage.documents import decode, encode
from cogs import monster as cog
from rules.actions import bestiary, monsters
from rules.consistency import first_problem
from rules.events.base import Difference
from rules.events.combat import MonsterEdited
from rules.monsters.stat_block import StatBlock
from rules.monsters.traits import MONSTER_TRAITS, OWN_FIELDS, MonsterTrait, traits_of
from rules.reading.bestiary_file import read_bestiary
from rules.reading.stat_line import read_stat_line, read_stat_lines
from rules.settings import Settings
from tests.bot.game import open_game
from tests.rules.table import Game, skirmish

each_trait = pytest.mark.parametrize("trait", MONSTER_TRAITS)


@each_trait
@pytest.mark.parametrize("line", ["Newt HD 1 {}", "Newt HD 1, {}, ML 8", "Newt, {}: HD 1", "Newt HD 1 large {}"])
def test_row_is_read_from_a_stat_line(trait, line):
    block = read_stat_line(line.format(trait)).block
    assert (block.name, traits_of(block)) == ("Newt", [trait])
    assert (block.size == "large") == ("large" in line)


@each_trait
def test_row_is_read_beside_every_other_and_is_no_monsters_name(trait):
    words = " ".join([trait, *(other for other in MONSTER_TRAITS if other != trait)])
    newt, toad = read_stat_lines(f"Newt HD 1 {words}; Toad HD 2")
    assert (traits_of(newt.block), traits_of(toad.block)) == (list(MONSTER_TRAITS), [])


@each_trait
def test_row_is_read_from_a_spreadsheet_column(trait):
    read = read_bestiary(f"Name,HD,{trait.title()}\nNewt,1,yes\nToad,1,\nEft,1,{trait}\nFrog,1,no".encode())
    assert [traits_of(block) for block in read.blocks] == [[trait], [], [trait], []]


@each_trait
def test_row_is_spawned_from_the_bestiary_and_stored(trait):
    game = Game()
    game.ref(bestiary.add, f"Newt HD 1 HP 3 {trait}")
    game.ref(monsters.add, "2 newts")
    assert traits_of(decode("beast", encode(game.state.bestiary["newt"]))) == [trait]
    assert [traits_of(monster) for monster in decode("fight", encode(game.fight)).monsters] == [[trait], [trait]]
    assert (b"more_traits" in encode(game.fight)) == (trait not in OWN_FIELDS)


@each_trait
def test_row_is_edited_and_leaves_the_others_alone(trait):
    game = skirmish()
    before = encode(game.fight)
    game.ref(monsters.edit, "Orc", **dict.fromkeys(MONSTER_TRAITS, True))
    game.ref(monsters.edit, "Orc", **{trait: False})
    assert game.the(MonsterEdited).changes == (Difference(trait, "yes", "no"),)
    assert traits_of(game["Orc"]) == [other for other in MONSTER_TRAITS if other != trait]
    game.ref(monsters.edit, "Orc", **dict.fromkeys(MONSTER_TRAITS, False))
    assert encode(game.fight) == before


@each_trait
def test_row_is_an_option_and_in_the_manual(trait):
    option, description = cog.edit.get_parameter(trait), MONSTER_TRAITS[trait].description
    assert (option.type.name, option.required, option.description) == ("boolean", False, description)
    (topic,) = [topic for topic in topics() if topic.name == "monsters"]
    assert f"**{trait}**: {description}" in "\n".join(topic_lines(topic, Settings()))


@each_trait
async def test_row_is_shown_and_survives_export_and_import(trait, tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play(f'ref> /bestiary add line:"Newt HD 1 HP 3 {trait}"')
        assert re.search(f"Read as: .* · {trait}$", (await game.play("/monster add line:Newt")).text, re.MULTILINE)
        await game.play('/monster add line:"Toad HD 1 HP 3"')
        said = await game.play(f"/monster edit who:Toad {trait}:true")
        assert f"{trait}: no → **yes**" in said.text
        exported = await game.export()
    state = read_export(json.dumps(exported).encode()).state
    assert [traits_of(one) for one in (state.bestiary["newt"], *state.fights[1].monsters)] == [[trait]] * 3


def test_a_new_row_needs_nothing_else():
    """In a process of its own, since patterns and options are made from the table on import."""
    script = (
        "import sys, pytest\n"
        "from rules.monsters.traits import MONSTER_TRAITS, MonsterTrait\n"
        "MONSTER_TRAITS['slimy'] = MonsterTrait('Is hard to hold')\n"
        "MONSTER_TRAITS['netter'] = MonsterTrait('Has a net', weapons='nets?')\n"
        f"sys.exit(pytest.main([{__file__!r}, '-q', '-p', 'no:cacheprovider', '-k', 'slimy or netter']))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True)
    assert run.returncode == 0, (run.stdout + run.stderr).decode(errors="replace")


@pytest.mark.parametrize(
    ("listed", "sound"), [(("slimy",), True), (("slimy", "slimy"), False), (("leader",), False), (("spoon",), False)]
)
def test_only_further_traits_are_listed_and_each_once(monkeypatch, listed, sound):
    monkeypatch.setitem(MONSTER_TRAITS, "slimy", MonsterTrait("Is hard to hold"))
    in_fight, in_bestiary = skirmish(), Game()
    in_fight["Orc"].more_traits = listed
    in_bestiary.state.bestiary["orc"] = StatBlock(name="Orc", hd="1", more_traits=listed)
    for game in (in_fight, in_bestiary):
        problem = first_problem(game.state)
        assert problem is None if sound else "Orc's more_traits" in problem


def test_no_further_traits_are_written_in_one_way_only():
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"name": "Orc", "hd": "1", "more_traits": []}, StatBlock)
