"""What the README and the pages on hosting, odds and architecture show is real."""

import plistlib
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.analysis.files import FILES
from bot.analysis.replies import FORECASTS, ODDS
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


def test_ci_runs_the_readmes_test_command():
    command = block("README.md", "sh", "# Install").splitlines()[-1]
    assert "pytest" in command and f" {command} " in (ROOT / ".ci/run").read_text("utf-8")


def test_the_odds_that_the_manual_explains_are_what_the_program_says(tmp_path):
    typed = """ann> /character new name:Brona class:fighter level:2 gear:"short sword, chain"
ref> /fight start monsters:"Ogre HD 4 HP 20 armor 1"
ann> /odds target:Ogre"""
    said = play(tmp_path, typed, "play", "--seed", "3").stdout
    assert [line for line in block("docs/odds.md", "", "⚔️").splitlines() if line not in said] == []


@pytest.mark.parametrize(
    ("command", "pool"), [("odds", ODDS), ("encounter size", FORECASTS), ("bestiary import", FILES)]
)
def test_the_hosting_page_has_the_workers_limits(command, pool):
    row = re.search(rf"`/{command}` (\|.*)", (ROOT / "docs/hosting.md").read_text("utf-8"))[1]
    figures = [int(figure) for figure in re.findall(r"\d+", row)]
    assert figures == [pool.seconds, pool.idle_seconds / 60, pool.most_waiting, pool.most_each]


def test_the_macos_service_is_a_property_list_that_runs_the_bot():
    assert plistlib.loads(block("docs/hosting.md", "xml", "<").encode())["ProgramArguments"][1:] == ["run"]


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
