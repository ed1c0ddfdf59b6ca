"""The installed `notchkeeper` command, run in a folder that has its own `bot`, `cogs` and `rules`.

NOTCHKEEPER_TEST_INSTALLED names the environment that holds it, such as `uv tool`'s. By default it is this one.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import zipapp
from contextlib import closing
from pathlib import Path

import pytest

from bot.render.emoji import NAMES
from bot.storage.schema import REVISIONS
from tests.fakediscord import FakeDiscord
from tests.systems import environment_in

ROOT = Path(__file__).parent.parent
INSTALLED = os.environ.get("NOTCHKEEPER_TEST_INSTALLED")
SCRIPTS = Path(INSTALLED or sys.prefix, "Scripts" if sys.platform == "win32" else "bin")
PROGRAM, PYTHON = (shutil.which(name, path=SCRIPTS) for name in ("notchkeeper", "python"))
EVENING = """\
ann> /character new name:Zoë class:fighter level:3 gear:“long sword, chain”
ref> /fight start monsters:troll
ann> /rollhd
/odds target:troll
ref> /fight forecast
/bestiary import file:beasts.csv
/bestiary show newt
/help hit dice
"""

pytestmark = pytest.mark.skipif(not (INSTALLED or PROGRAM), reason="needs the project to be installed")


@pytest.fixture
def folder(tmp_path):
    for package in ("bot", "cogs", "rules", "random"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text("raise SystemExit('The wrong package was imported')")
    return tmp_path


def environment(folder):
    return environment_in(folder) | {"PYTHONPATH": "" if INSTALLED else str(ROOT)}


def run(folder, *command, typed="", **variables):
    done = subprocess.run(
        command, input=typed.encode(), cwd=folder, env=environment(folder) | variables, capture_output=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_an_evening_with_every_worker_and_packaged_file_through_pipes_in_a_legacy_encoding(folder):
    (folder / "beasts.csv").write_text("Name,HD\nGreat Newt,2\n")
    legacy = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    said = run(folder, PROGRAM, "play", "--seed", "1", typed=f"\ufeff{EVENING}".replace("\n", "\r\n"), **legacy)
    assert "🚫" not in said
    for shown in ("🎲 Zoë throws", "Troll", "success", "1 character against 1 foe", "Great Newt", "fatigue"):
        assert shown in said
    assert {file.name: file.read_bytes()[:4] for file in folder.rglob("*.png")} == dict.fromkeys(
        ("odds.png", "forecast.png"), b"\x89PNG"
    )


def test_a_worker_starts_from_an_archive_as_windows_launchers_are(folder):
    (source := folder / "launcher").mkdir()
    zipapp.create_archive(source, folder / "notchkeeper.exe", main="bot.cli:main")
    said = run(folder, PYTHON, "notchkeeper.exe", "play", typed="/character new name:Brona\n/odds\n")
    assert "pool.png" in said.replace("│", "").replace(" ", "").replace(os.linesep, "")


def test_a_released_database_is_migrated_backed_up_and_restored(folder):
    shutil.copyfile(ROOT / "tests/fixtures/format-1.sqlite", file := folder / "old.db")
    where = {"NOTCHKEEPER_DATABASE_URL": "old.db"}
    run(folder, PROGRAM, "play", **where)
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT version_num FROM alembic_version").fetchall() == [REVISIONS[-1:]]
    assert len(list(folder.glob("backups/old-before-migration-*.db"))) == 1
    assert str(folder / "竜.db") in run(folder, PROGRAM, "backup", "~/竜.db", PYTHONIOENCODING="cp1252", **where)
    assert "Restored" in run(folder, PROGRAM, "restore", "竜.db", **where)


async def test_the_bot_draws_and_uploads_its_dice(folder):
    async with FakeDiscord() as discord:
        await discord.launch([PROGRAM, "run"], python=PYTHON, cwd=folder, env=environment(folder))
        await discord.until(lambda: len(discord.emojis) == len(NAMES), 60)
        assert "Traceback" not in discord.log
