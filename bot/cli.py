"""The `notchkeeper` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import asyncio
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from bot.config import (
    DATABASE_VARIABLE,
    TOKEN_VARIABLE,
    Config,
    ConfigError,
    data_folder,
    default_file,
    load_config,
    play_database_url,
)
from bot.storage.errors import StorageError

if TYPE_CHECKING:
    from bot.storage.maintenance import DatabaseReport

FAILED, MISUSED, INTERRUPTED = 1, 2, 130
_NO_TOKEN = """\
There is no Discord token yet. To get one:
  1. At https://discord.com/developers/applications choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. Put it in the {variable} environment variable, or as token = "..." in {file}
Then `notchkeeper run` starts the bot and shows its invite link. `notchkeeper play` needs no token."""
_BAD_TOKEN = (
    "Discord refused the token. Copy a new one from the Bot page at https://discord.com/developers/applications"
)
_NO_DISCORD = "Discord can't be reached. Check this machine's connection, and try again."


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    arguments = _parser().parse_args(argv)
    if arguments.version:
        print("notchkeeper", _version())
        return 0
    file = getattr(arguments, "config", None)
    logging.getLogger("bs4").setLevel(logging.ERROR)  # It would warn that an empty file can't be decoded.
    try:
        config = load_config(file)
    except ConfigError as error:
        return _fail(str(error), MISUSED)
    command = arguments.command or ("run" if config.token else "play")
    if not config.token and arguments.command in (None, "run"):
        _fail(_NO_TOKEN.format(variable=TOKEN_VARIABLE, file=file or default_file()))
        if command == "run":
            return MISUSED
    try:
        with _logging(config, config.log_level if command == "run" else "warning"):
            return asyncio.run(_perform(command, arguments, config))
    except StorageError as error:
        return _fail(config.redact(str(error)))
    except (KeyboardInterrupt, asyncio.CancelledError):
        return 0 if command in ("run", "play") else INTERRUPTED


def _prepare_streams() -> None:
    """Pipes and files are UTF-8, though Windows would give them a code page. No odd letter may stop the program."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "backslashreplace" if stream is sys.stderr else "replace"
            with suppress(io.UnsupportedOperation):  # A program that calls `main` may have read from it already.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=errors)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111  Windows' shells leave ~ as it is.


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("notchkeeper")
    except metadata.PackageNotFoundError:
        return "(run from source, not installed)"


def _parser() -> argparse.ArgumentParser:
    # With no default, a subcommand can't overwrite a --config that came before it.
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--config", type=_path, metavar="FILE", default=argparse.SUPPRESS, help="settings, as in config.example.toml"
    )
    parser = argparse.ArgumentParser(
        prog="notchkeeper",
        parents=[shared],
        description="A Discord bot for old-school combat.\nWith no command: run, or play if there is no token.",
        epilog=f"{TOKEN_VARIABLE} and {DATABASE_VARIABLE} win over the settings file. By default:\n"
        f"  settings  {default_file()}\n  data      {data_folder()}",
        formatter_class=argparse.RawDescriptionHelpFormatter,  # So that no path is wrapped.
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, parents=[shared], help=purpose, description=purpose)

    command("run", "run the bot on Discord")
    command("play", "play at this terminal, with no token").add_argument(
        "--seed", type=int, metavar="N", help="roll the same dice every time"
    )
    command("check", "try the settings, the database and the token")
    command("backup", "copy the database to a file, even while the bot runs").add_argument(
        "file", type=_path, nargs="?", metavar="FILE", help="by default, a new file in the backup folder"
    )
    command("restore", "replace the database with a backup, keeping the old one").add_argument(
        "file", type=_path, metavar="FILE"
    )
    command("move", "copy the SQLite database into an empty PostgreSQL one").add_argument(
        "url", metavar="URL", help="postgresql://user@host/database; a password can go in PGPASSWORD"
    )
    return parser


async def _perform(command: str, arguments: argparse.Namespace, config: Config) -> int:
    if task := asyncio.current_task():
        with suppress(RuntimeError):  # There are no such handlers on Windows, or off the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    match command:
        case "run":
            return await _run(config)
        case "check":
            return await _check(config)
        case "play":
            from bot.terminal.session import play

            await play(play_database_url(), getattr(arguments, "seed", None))
        case "backup":
            from bot.storage.maintenance import backup

            print("Backed up to", await backup(config.database_url, config.backups, arguments.file))
        case "restore":
            await _restore(config, arguments.file)
        case "move":
            await _move(config, arguments.url)
    return 0


async def _run(config: Config) -> int:
    import aiohttp
    import discord

    from bot.discord.client import run_bot
    from bot.discord.connection import certificate_advice

    try:
        await run_bot(config)
    except discord.LoginFailure:
        return _fail(_BAD_TOKEN, MISUSED)
    except aiohttp.ClientConnectorCertificateError as error:
        return _fail(certificate_advice(error))
    except (aiohttp.ClientConnectionError, discord.DiscordServerError, discord.GatewayNotFound):
        return _fail(_NO_DISCORD)
    return 0


async def _check(config: Config) -> int:
    print("Settings: fine.")
    results = [await _check_database(config), await _check_token(config.token)]
    return 0 if all(results) else FAILED


async def _check_database(config: Config) -> bool:
    from bot.storage.documents import verify
    from bot.storage.maintenance import check

    try:
        report = await check(config.database_url, verify)
    except StorageError as error:
        print("Database:", config.redact(str(error)))
        return False
    print("Database:", _describe(report) if report else "none yet. The first start will make it.")
    return not (report and report.unreadable)


async def _check_token(token: str) -> bool:
    if not token:
        print("Token: none. `notchkeeper run` says how to get one.")
        return False
    import aiohttp
    import discord

    from bot.discord.connection import FAILURES, certificate_advice, connection_options

    client = discord.Client(intents=discord.Intents(guilds=True), **connection_options())
    try:
        async with client, asyncio.timeout(30):
            await client.login(token)
            print(f"Token: fine. It is {client.user}'s.")
            return True
    except discord.LoginFailure:
        print("Token:", _BAD_TOKEN)
    except aiohttp.ClientConnectorCertificateError as error:
        print("Token: not tried.", certificate_advice(error))
    except FAILURES:
        print("Token: not tried.", _NO_DISCORD)
    return False


async def _restore(config: Config, file: Path) -> None:
    from bot.storage.documents import verify
    from bot.storage.maintenance import restore

    report, kept = await restore(config.database_url, config.backups, file, verify)
    print("Restored", _describe(report))
    if kept:
        print("The database that it replaced is kept as", kept)


async def _move(config: Config, url: str) -> None:
    from bot.storage.documents import verify
    from bot.storage.maintenance import move

    print("Moved", _describe(await move(config.database_url, url, verify)))
    print(f"Now set `database_url` (or {DATABASE_VARIABLE}) to the new URL. The SQLite file is unchanged.")


def _describe(report: "DatabaseReport") -> str:
    campaigns = f"{report.campaigns} campaign{'s' if report.campaigns != 1 else ''}"
    if report.outdated:
        return f"{campaigns} from an older version. The next start will migrate the tables."
    documents = f"{report.documents} document{'s' if report.documents != 1 else ''}"
    return "\n  ".join([f"{campaigns} in {documents}.", *report.unreadable])


def _fail(text: str, status: int = FAILED) -> int:
    print(text, file=sys.stderr)
    return status


@contextmanager
def _logging(config: Config, level: str) -> Iterator[None]:
    """A thread does the writing, since a Windows console takes none while text in it is selected."""

    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return config.redact(super().format(record))

    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler, writer = QueueHandler(records), QueueListener(records, logging.StreamHandler())
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level.upper(), handlers=[handler])
    # Below these levels, libraries log players' text and interaction tokens, or mere chatter.
    for name, least in (("discord", logging.INFO), ("aiosqlite", logging.INFO), ("alembic", logging.WARNING)):
        logging.getLogger(name).setLevel(max(least, logging.getLogger().level))
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    writer.start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        writer.stop()
