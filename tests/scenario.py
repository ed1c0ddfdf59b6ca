r"""Play scenario files against the real bot process, through the loopback Discord.

From the project's root:  python -m tests.scenario tests/scenarios/*.txt

A line that isn't indented is something that a person does:

    ann> /attack target:"Orc 1" dice:"8 4"      a command; an upload is ``file:"orcs.csv=one line\nanother"``
    ann> press Attack               an enabled button, on the latest message that shows it to her

The indented lines under it must then hold:

    Brona: pool = [4, 2]            a key of a character, monster or bestiary entry in the export (lists in any order)
    Brona: notches on chain = 2
    Brona: count of torch = 3
    Brona: injuries = [["eye", "left", 7]]      kind, side, days left
    fight: round = 1                also ``ahead``; and ``campaign: clock = 1440``, or ``campaign: wear = "off"``
    fight: name in monsters = ["Orc"]           that key of every entry in a list
    fight: number of waiting = 2    how many entries a list has
    refused                         the reply is private, attaches nothing, and the export is unchanged
    replies REGEX                   the reply matches
    posts REGEX                     a new public message matches, other than the reply and the tracker
    tracker REGEX                   the pinned message matches
    card REGEX                      the latest public message with an enabled button matches
    messages 1                      the channel gained no more public messages than this, counting the reply
    hides REGEX                     no public message matches
    pings ann bob                   they were notified, and nobody else was pinged; or ``pings nobody``
    restart                         kill the bot with SIGKILL and start it again
"""

from __future__ import annotations

import asyncio
import json
import re
import shlex
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from tests.fakediscord import Channel, ClientRefused, FakeDiscord, Interaction, Upload, User
from tests.fakediscord.limits import walk
from tests.fakediscord.model import EPHEMERAL, Json

SETTLE_SECONDS = 0.4  # how long something must stay absent to count as absent
MINUTES_PER_DAY = 1440
DEFERRED, DEFERRED_UPDATE, UPDATE = 5, 6, 7  # Discord's callback types
BUTTON = 2  # Discord's component type


class Mismatch(Exception):
    """The bot did something other than what the scenario says."""


def text_of(message: Json | None) -> str:
    """Everything that a reader sees in a message."""
    if message is None:
        return ""
    parts = [message["content"], *(c.get("content") or c.get("label") for c in walk(message["components"]))]
    for embed in message["embeds"]:
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
        parts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, parts))


def labels(message: Json) -> list[str]:
    """Of the message's enabled buttons."""
    enabled = (item for item in walk(message["components"]) if item["type"] == BUTTON and not item.get("disabled"))
    return [button["label"] for button in enabled if button.get("label")]


def _upload(typed: str) -> Upload:
    filename, lines = typed.split("=", 1)
    return Upload(filename, "\n".join(lines.split(r"\n")).encode())


class Bot:
    """The bot's process, its database and the Discord that it talks to."""

    def __init__(self, discord: FakeDiscord, folder: Path, python: str) -> None:
        self.discord, self.folder, self.python = discord, folder, python
        self._users: dict[str, User] = {}

    def user(self, name: str) -> User:
        if name not in self._users:
            self._users[name] = self.discord.user(name)
        return self._users[name]

    async def start(self) -> None:
        await self.discord.stop(kill=True)
        env = {"NOTCHKEEPER_DATABASE_URL": f"sqlite+aiosqlite:///{self.folder}/game.db", "HOME": str(self.folder)}
        await self.discord.launch(["-m", "bot", "run"], env=env, python=self.python)
        await self.discord.until(lambda: any(self.discord.commands.values()), 15)


@asynccontextmanager
async def running(python: str = sys.executable) -> AsyncIterator[Bot]:
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            bot = Bot(discord, Path(folder), python)
            await bot.start()
            yield bot


class Table:
    """One channel, where the user named ref is the referee."""

    def __init__(self, bot: Bot, channel: Channel | None = None) -> None:
        self.bot, self.discord = bot, bot.discord
        self.channel = channel or bot.discord.channel("table")

    async def slash(self, who: str, command: str, /, **options: Any) -> Interaction:
        """Run a command and wait for its finished reply."""
        return await self._answered(await self.discord.slash(self.bot.user(who), self.channel, command, **options))

    async def press(self, who: str, label: str) -> Interaction:
        """Press a button where the user last sees it enabled, and wait for the finished answer."""
        user = self.bot.user(who)

        def latest() -> Json | None:
            return next((m for m in reversed(self.seen_by(user)) if label in labels(m)), None)

        await self.wait(latest, f"{who} sees no enabled button {label!r}")
        return await self._answered(await self.discord.click(user, latest(), label))

    async def _answered(self, done: Interaction) -> Interaction:
        if done.callback is None:
            raise Mismatch("no answer within 3 seconds")
        await self.wait(lambda: not done.loading, "the reply never came", 30)
        if done.callback in (DEFERRED, DEFERRED_UPDATE):
            await asyncio.sleep(SETTLE_SECONDS)  # the placeholder may yet give way to a follow-up
        return done

    async def type(self, line: str) -> Interaction:
        who, _, typed = line.partition("> ")
        if typed.startswith("press "):
            await asyncio.sleep(SETTLE_SECONDS)  # else it may land on a card that is about to be replaced
            return await self.press(who, typed.removeprefix("press "))
        lexer = shlex.shlex(typed.removeprefix("/"), posix=True)
        lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""
        words = list(lexer)
        command = " ".join(word for word in words if ":" not in word)
        declared = self.discord.options(command)
        readers: dict[int, Callable[[str], Any]] = {4: int, 5: json.loads, 6: self.bot.user, 11: _upload}
        given = dict(word.split(":", 1) for word in words if ":" in word)
        options = {k: readers.get(declared.get(k, {}).get("type", 3), str)(v) for k, v in given.items()}
        return await self.slash(who, command, **options)

    async def appoint_referee(self) -> None:
        await self.type("ref> /campaign referee member:ref")

    async def export(self) -> Json:
        message = reply(await self.slash("ref", "campaign export"))
        if not message or not message["attachments"]:
            raise Mismatch(f"/campaign export attached nothing: {text_of(message)!r}")
        document: Json = json.loads(self.discord.cdn[message["attachments"][0]["id"]])
        return document

    def public(self) -> list[Json]:
        return [m for m in self.channel.messages.values() if not m["flags"] & EPHEMERAL]

    def seen_by(self, user: User) -> list[Json]:
        """The public messages and the user's own private ones, oldest first."""
        others = [it for it in self.discord.interactions.values() if it.user is not user]
        answers = [m for it in others for m in (it.message, *it.followups) if m]
        hidden = {m["id"] for m in answers if m["flags"] & EPHEMERAL}
        return [m for m in self.channel.messages.values() if m["id"] not in hidden]

    def card(self) -> Json | None:
        with_buttons = [m for m in self.public() if labels(m)]
        return with_buttons[-1] if with_buttons else None

    async def wait(self, condition: Callable[[], object], complaint: str, seconds: float = 6) -> None:
        try:
            await self.discord.until(condition, seconds)
        except TimeoutError:
            raise Mismatch(complaint) from None


def reply(done: Interaction) -> Json | None:
    """The answer to a command, wherever a late one ended up."""
    replaced = done.message and done.message["id"] not in done.channel.messages
    return done.followups[0] if replaced and done.followups else done.message


def look_up(export: Json, name: str, key: str) -> Any:
    match key.split():
        case ["number", "of", *counted]:
            return len(look_up(export, name, " ".join(counted)))
        case [field, "in", entries]:
            return [entry[field] for entry in look_up(export, name, entries)]
    if name == "campaign":
        return (export | export["settings"])[key]
    if name == "fight":
        return export["encounters"][0][key]
    monsters = [m for fight in export["encounters"] for m in fight["monsters"]]
    everyone = [*export["characters"], *monsters, *export["bestiary"]]
    found = next((c for c in everyone if c["name"].casefold() == name.casefold()), None)
    if found is None:
        raise Mismatch(f"no {name!r} among {[c['name'] for c in everyone]}")
    if key.startswith(("notches on ", "notches of ", "count of ", "count on ")):
        field, _, item = key.split(" ", 2)
        return next((g[field] for g in found["gear"] if item in g["name"].casefold()), None)
    if key == "injuries":
        return [
            [i["kind"], i["side"], i["heals_at"] and (i["heals_at"] - export["clock"]) / MINUTES_PER_DAY]
            for i in found["injuries"]
        ]
    return found[key]


def same(got: Any, wanted: Any) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return sorted(got, key=str) == sorted(wanted, key=str)
    return bool(got == wanted)


async def step(table: Table, line: str, checks: list[str]) -> None:
    discord = table.discord
    before = await table.export() if "refused" in checks else None
    if any(check.startswith(("pings", "posts", "messages")) for check in checks):
        await asyncio.sleep(SETTLE_SECONDS)
    known = set(table.channel.messages)
    pings_before, notified_before = len(discord.pings), len(discord.notified)
    answer = reply(await table.type(line))

    async def check(rule: str) -> None:
        verb, _, rest = rule.partition(" ")

        def matches(messages: Sequence[Json | None]) -> bool:
            return any(re.search(rest, text_of(m), re.I | re.S) for m in messages if m)

        def posts() -> list[Json]:
            return [m for m in table.public() if m["id"] not in known and m is not answer and not m["pinned"]]

        if rule == "restart":
            await table.bot.start()
        elif rule == "refused":
            if not (answer and answer["flags"] & EPHEMERAL) or answer["attachments"] or await table.export() != before:
                raise Mismatch("it was not refused privately, or it changed something")
        elif verb == "replies":
            if not matches([answer]):
                raise Mismatch("the reply doesn't match")
        elif verb == "posts":
            await table.wait(lambda: matches(posts()), "no post matches")
        elif verb == "tracker":
            await table.wait(lambda: matches(table.channel.pins), "no pinned message matches")
        elif verb == "card":
            await table.wait(lambda: matches([table.card()]), "no card matches")
        elif verb == "messages":
            await asyncio.sleep(SETTLE_SECONDS * 2)  # a post may be queued behind an edit
            added = [text_of(m)[:60] for m in table.public() if m["id"] not in known]
            if len(added) > int(rest):
                raise Mismatch(f"the channel gained {added}")
        elif verb == "hides":
            await asyncio.sleep(SETTLE_SECONDS)
            if matches(table.public()):
                raise Mismatch("a public message matches")
        elif verb == "pings":
            wanted = set() if rest == "nobody" else {table.bot.user(who).id for who in rest.split()}
            await table.wait(lambda: wanted <= set(discord.notified[notified_before:]), "someone wasn't notified")
            await asyncio.sleep(SETTLE_SECONDS)
            if extra := set(discord.pings[pings_before:]) - wanted:
                raise Mismatch(f"it pinged {sorted(extra)}")
        else:
            subject, _, value = rule.partition(" = ")
            got = look_up(await table.export(), *subject.split(": "))
            if not same(got, json.loads(value)):
                raise Mismatch(f"got {json.dumps(got)}")

    for rule in checks:
        try:
            await check(rule)
        except (Mismatch, LookupError) as error:
            raise Mismatch(f"{rule}: {error}\n    the reply was {text_of(answer)[:400]!r}") from None


def read(path: Path) -> list[tuple[int, str, list[str]]]:
    steps: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line.startswith(" "):
            steps[-1][2].append(line.strip())
        else:
            steps.append((number, line, []))
    return steps


async def play(bot: Bot, path: Path) -> str | None:
    """Play one file in a new channel; say where it first went wrong."""
    table, log_start, requests_start = Table(bot), len(bot.discord.log), len(bot.discord.requests)
    await bot.discord.dispatch("CHANNEL_CREATE", table.channel.payload(bot.discord.bot.id))
    for number, line, checks in read(path):
        try:
            await step(table, line, checks)
            if "Traceback" in bot.discord.log[log_start:]:
                raise Mismatch("the bot logged an exception")
            for request in bot.discord.requests[requests_start:]:
                if request.code == 50035 or request.status == 501:
                    raise Mismatch(f"{request.method} {request.path}: {request.error}")
        except (Mismatch, ClientRefused) as error:
            log = bot.discord.log[log_start:][-1500:]
            return f"{path.name}:{number}: {line}\n    {error}" + (f"\n    the bot logged:\n{log}" if log else "")
    return None


async def main(paths: Sequence[Path], python: str = sys.executable) -> int:
    failed = []
    async with running(python) as bot:
        for path in paths:
            if problem := await play(bot, path):
                print(problem, flush=True)
                failed.append(problem.partition(": ")[0])
    print(f"{len(paths) - len(failed)} of {len(paths)} scenarios hold", *failed)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main([Path(a) for a in sys.argv[1:]])) if sys.argv[1:] else __doc__)
