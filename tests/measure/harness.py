"""The unmodified bot as a process, with a database and a loopback Discord of its own."""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from sqlalchemy import make_url, text

from bot.storage.database import Database
from bot.storage.url import read_url
from tests.fakediscord import FakeDiscord, launcher
from tests.fakediscord.server import TOKEN

ROOT = Path(__file__).parents[2]
DELAY, CHANNEL_LIMIT = (0.03, 0.12), (5, 5.0)


class BotProcess:
    def __init__(self, discord, folder, url=None):
        self.discord, self.folder, self.file = discord, folder, folder / "game.db"
        self.url = url or f"sqlite:///{self.file}"
        self.ports = [port] if (port := make_url(self.url).port) else []

    @property
    def environment(self):
        return {"NOTCHKEEPER_DATABASE_URL": self.url, "HOME": str(self.folder), "DISCORD_TOKEN": TOKEN}

    async def start(self, settings="", name="bot"):
        """Returns the process once it takes commands. `settings` is the text of its config file."""
        config = self.folder / f"{name}.toml"
        config.write_text(settings)
        argv = ["-m", "bot", "run", "--config", str(config)]
        await self.discord.launch(argv, env=self.environment, cwd=ROOT, ports=self.ports, name=name)
        return self.discord.processes[name]

    async def kill(self, name="bot"):
        await self.discord.stop(kill=True, name=name)

    async def program(self, *arguments):
        """Runs `notchkeeper ARGUMENTS` to its end. Returns its exit status and all that it printed."""
        ports = ",".join(map(str, (self.discord.port, *self.ports)))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", launcher.__file__, ports, "-m", "bot", *map(str, arguments)),
            env=self.environment,
            cwd=ROOT,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return process.returncode, printed.decode()

    async def rows(self, query, **parameters):
        async with Database(read_url(self.url)) as database, database.reading() as connection:
            return (await connection.execute(text(query), parameters)).all()

    async def write(self, statement, **parameters):
        async with Database(read_url(self.url)) as database, database.writing() as connection:
            await connection.execute(text(statement), parameters)

    @contextmanager
    def locked(self):
        """Holds up every commit to a SQLite file."""
        with closing(sqlite3.connect(self.file, timeout=30, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    async def journalled(self):
        """The id of every interaction in the journal, once for each entry."""
        return [str(id_) for (id_,) in await self.rows("SELECT interaction_id FROM journal")]

    async def stored(self, table, kind):
        """A table's documents of one kind, straight from the database."""
        query = "SELECT body FROM document JOIN channel USING (campaign_id) WHERE channel.id = :id AND kind = :kind"
        return [json.loads(body)["body"] for (body,) in await self.rows(query, id=int(table.channel.id), kind=kind)]

    async def drained(self, seconds=60, *, table=None):
        """Waits until the outbox holds nothing but what is parked: for one table, or for any."""
        its = f"AND channel_id = {table.channel.id}" if table else ""
        async with asyncio.timeout(seconds):
            while await self.rows(f"SELECT id FROM outbox WHERE parked_at IS NULL {its} LIMIT 1"):
                await asyncio.sleep(0.1)

    def megabytes(self):
        """The most memory that the process has held. Linux only."""
        status = Path(f"/proc/{self.discord.processes['bot'].pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


@contextmanager
def like_discord(discord):
    """With a network's delay, and the limit on a channel's posts and edits that bots report."""
    discord.delay, discord.channel_limit = DELAY, CHANNEL_LIMIT
    try:
        yield
    finally:
        discord.delay, discord.channel_limit = (0, 0), None


@asynccontextmanager
async def bot_process(url=None):
    """With no URL, the database is a new SQLite file."""
    with tempfile.TemporaryDirectory(prefix="notchkeeper-") as folder:
        async with FakeDiscord() as discord:
            yield BotProcess(discord, Path(folder), url)
