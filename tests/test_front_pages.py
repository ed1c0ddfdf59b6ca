"""The README's transcript and the architecture page's house rule are real."""

import re
from pathlib import Path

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
        assert "[8 7 1] d8" in game.pinned.text
        await game.play('/ref damage who:ref amount:8\n /fight end\n /rollhd dice:"5 6"')
        assert (await game.character("ref"))["pool"] == [6, 5]
        assert "one fewer for each fatigue" in (await game.play("/help hit dice")).text
