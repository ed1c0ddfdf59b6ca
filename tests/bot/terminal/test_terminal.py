import asyncio
import subprocess
import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.delivery.transport import ChannelBlocked
from bot.frontend import load_commands
from bot.message import Message
from bot.terminal import session
from bot.terminal.completion import Completions
from bot.terminal.fakes import NameRegistry
from bot.terminal.reading import arguments, every_command, read_line, split_speaker
from rules.refusal import Refusal
from tests.bot.game import SKIRMISH
from tests.systems import environment_in

COMMANDS = list(every_command(load_commands()))


def read(line):
    typed = read_line(line, COMMANDS)
    return typed.command.qualified_name, arguments(typed, NameRegistry())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('/attack target:"Goblin 1" cleave:true', ("attack", {"target": "Goblin 1", "cleave": True})),
        ("attack target: Goblin 1 bonus:-2", ("attack", {"target": "Goblin 1", "bonus": -2})),
        ("/Attack  target:“Goblin 1”", ("attack", {"target": "Goblin 1"})),
        ("/roll 2d6 + 1", ("roll", {"expression": "2d6 + 1"})),
        ("/character new name:D'Arcy class:Magic", ("character new", {"name": "D'Arcy", "vocation": "magic-user"})),
        ('/monster add line:"Wolf MV 18"; HD: 2" count:2', ("monster add", {"line": 'Wolf MV 18"; HD: 2', "count": 2})),
    ],
)
def test_lines_are_read_by_the_command_tree(line, expected):
    assert read(line) == expected


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/atack", "/attack"),
        ("/fight", "/fight start"),
        ("/attack target:Orc bogus:1", "Its options are target"),
        ("/attack bonus:lots", "whole number"),
        ("/attack effect:kick", "trip, grapple"),
        ("/attack cleave:maybe", "true or false"),
        ("/check", "needs ability"),
        ("/campaign import file:/no/such/file", "path of a file"),
    ],
)
def test_what_discord_would_not_send_is_refused(line, advice):
    with pytest.raises(Refusal, match=advice):
        read(line)


def test_a_speaker_is_only_a_name_at_the_start():
    assert split_speaker("Ann Lee > /status") == ("Ann Lee", "/status")
    assert split_speaker("/character new name:<@1>") == (None, "/character new name:<@1>")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/rollh", ["/rollhd "]),
        ("ann> /attack we", ["weapon:"]),
        ("ann> /attack target:o", ['"Orc 1" ', '"Orc 2" ']),
        ('ann> /attack target:"Orc 1" eff', ["effect:"]),
        ("/attack effect:g", ["grapple "]),
    ],
)
async def test_completion(game, typed, expected):
    await game.play(SKIRMISH)
    found = Completions(game.terminal).get_completions_async(Document(typed), CompleteEvent())
    assert [completion.text async for completion in found] == expected


def play(home, script, *options):
    environment = environment_in(home)
    command = [sys.executable, "-m", "bot", *options]
    done = subprocess.run(command, input=script, env=environment, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done


def test_a_piped_fight_is_repeatable_and_shows_the_card_and_the_posts(tmp_path):
    script = (
        '# skipped\n\nref> /fight start monsters:"Orc HD 1"\n    /skipped too\nann> /rollhd hd:3\npress Attack\n'
        "/nonsense\nref> /ref kill ann\n/character new name:[red]**x**\n"
    )
    first, second = (play(tmp_path / home, script, "play", "--seed", "7").stdout for home in "ab")
    assert first == second and "skipped" not in first
    for shown in (
        "─ card ─",
        "only you see this",
        "vs TN 11",
        "There is no command",
        "@ann 💀 ann is dead",
        "📜 [red]**x**",
    ):
        assert shown in first


def test_with_no_token_the_bare_program_plays_and_remembers(tmp_path):
    assert "token" in play(tmp_path, "ann> /character new name:Brona\n").stderr
    assert "Brona · other 1 · @ann" in play(tmp_path, "/character list\n").stdout


async def test_a_pipe_is_not_read_while_a_command_runs(monkeypatch):
    """On Windows, that read would keep the command's worker from starting."""
    lines = ["/odds\n", "/status\n", ""]
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(readline=lambda: lines.pop(0)))
    left = [await asyncio.sleep(0.05) or len(lines) async for _ in session._from_pipe(SimpleNamespace(note=print))]
    assert left == [2, 1]


async def test_the_terminal_leaves_discords_own_channels_and_users_alone(game):
    snowflake = 81384788765712384
    with pytest.raises(ChannelBlocked):
        await game.terminal.send(snowflake, Message("Hit"), "1")
    assert not await game.terminal.is_member(1, snowflake)
    assert await game.terminal.is_member(1, NameRegistry().id_of("Someone With A Long Name"))
