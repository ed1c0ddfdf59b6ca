"""The README's transcript and the architecture page's house rule are real."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from rules import house_rules
from tests.bot.game import open_game
from tests.bot.terminal.test_terminal import play

ROOT = Path(__file__).parent.parent


def block(page, language, opening):
    return re.search(rf"```{language}\n({opening}.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_transcript_is_what_the_program_says(tmp_path):
    shown = block("README.md", "", "ann> ").splitlines()
    typed = "\n".join(line for line in shown if re.match(r"\w+> ", line))
    said = iter(play(tmp_path, typed, "play", "--seed", "3").stdout.splitlines())
    assert [line for line in shown if line not in said] == []


async def test_a_house_rule_is_one_file_and_one_line(tmp_path, monkeypatch):
    module = {}
    exec(block("docs/architecture.md", "python", "# rules/"), module)
    monkeypatch.setitem(house_rules.HIT_DICE, "eights", module["Eights"]())
    monkeypatch.setitem(house_rules.SETTINGS, "hit_dice", house_rules._summaries(house_rules.HIT_DICE))
    async with open_game(tmp_path / "game.db") as game:
        await game.play('ref> /campaign rules name:hit_dice value:eights\n /rollhd hd:3 dice:"8 7 1"')
        assert "[8 7 1] d8" in game.pinned.whole_text
        await game.play('/ref damage who:ref amount:8\n /fight end\n /rollhd dice:"5 6"')
        assert (await game.character("ref"))["pool"] == [6, 5]
        assert "one fewer for each fatigue" in (await game.play("/help hit dice")).text


@pytest.mark.parametrize(
    "name",
    [
        "bot.cli:main",
        "rules.characters.character:Character",
        "rules.dice.source:Dice",
        "rules.hit_dice.pool:Pool",
        "rules.hit_dice.system:Throw",
        "rules.hit_dice.thrown:ThrownPool",
        "rules.house_rules:HIT_DICE",
    ],
)
def test_a_public_name_is_there_and_listed(name):
    promised = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## What is promised")[2]
    assert resolve_name(name) and name.partition(":")[0] in promised


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(
        r"\b(?:bot|cogs|rules|tests|docs)/[\w/]*(?:\.py|/)(?![\w*])", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    assert len(named) > 40 and {path for path in named if not (ROOT / path).exists()} == {"rules/hit_dice/eights.py"}
