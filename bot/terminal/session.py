"""The loop of `notchkeeper play`, at a keyboard or on a pipe."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from random import Random

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory
from rich.console import Console

from bot.config import data_folder
from bot.message import Form
from bot.service.context import SYSTEM_DICE
from bot.storage.store import Store
from bot.terminal.completion import Completions
from bot.terminal.fakes import NameRegistry
from bot.terminal.frontend import TerminalFrontend
from bot.terminal.reading import split_speaker
from bot.terminal.screen import Screen
from rules.dice.source import RandomDice
from rules.refusal import Refusal

WELCOME = """\
Notchkeeper, at a table of your own. Try these, one line at a time:
  /fight start monsters:"2 Orc HD 1 HP 6 armor 1"
  ann> /rollhd hd:2
  /attack
A name and > changes who is typing. A button's number presses it. Tab completes, /help helps, quit quits."""


async def play(database_url: str, seed: int | None) -> None:
    # On Windows, the prompt can be drawn only on a console.
    interactive, registry = sys.stdin.isatty() and (sys.stdout.isatty() or sys.platform != "win32"), NameRegistry()
    console = (
        Console(highlight=False) if sys.stdout.isatty() else Console(highlight=False, width=120, legacy_windows=False)
    )
    screen = Screen(console, registry, data_folder() / "files", interactive=interactive)
    async with AsyncExitStack() as stack:
        store = await Store.open(database_url)
        stack.push_async_callback(store.close)
        terminal = TerminalFrontend(store, SYSTEM_DICE if seed is None else RandomDice(Random(seed)), registry, screen)
        await terminal.service.start()
        stack.push_async_callback(terminal.service.stop)
        await terminal.settle()
        screen.show_cards()
        async for line in _from_keyboard(terminal, screen) if interactive else _from_pipe(screen):
            speaker, rest = split_speaker(line)
            terminal.speaker = speaker or terminal.speaker
            if rest.strip().removeprefix("/").casefold() in ("quit", "exit"):
                return
            try:
                await _run_line(terminal, screen, rest.strip(), interactive)
            except Refusal as refusal:
                screen.note(f"🚫 {refusal}", "red")


async def _run_line(terminal: TerminalFrontend, screen: Screen, line: str, interactive: bool) -> None:
    if line.isdigit() or line.casefold().startswith("press "):
        chosen = line if line.isdigit() else line.split(maxsplit=1)[1]
        await terminal.press(*map(screen.control, chosen.split(" + ")))
    elif line:
        await terminal.type(line)
    screen.show_cards()
    form, screen.form = screen.form, None
    if form and not interactive:
        raise Refusal(f"A form needs a keyboard. Give /{form.control.partition('|')[0]} its options instead.")
    if form and (answers := await _fill_in(form, screen)):
        await terminal.submit(form.control, answers)
        screen.show_cards()


async def _fill_in(form: Form, screen: Screen) -> dict[str, str]:
    screen.note(f"{form.title}. Enter skips a field, and Ctrl-C cancels.")
    session: PromptSession[str] = PromptSession()
    try:
        return {f.name: await session.prompt_async(f"  {f.label} (like {f.placeholder})\n  > ") for f in form.fields}
    except (KeyboardInterrupt, EOFError):
        return {}


async def _from_keyboard(terminal: TerminalFrontend, screen: Screen) -> AsyncIterator[str]:
    data_folder().mkdir(parents=True, exist_ok=True)
    session: PromptSession[str] = PromptSession(
        history=FileHistory(data_folder() / "history"), completer=Completions(terminal)
    )
    screen.note(WELCOME, "")
    while True:
        try:
            typed = await session.prompt_async([("bold ansicyan", f"{terminal.speaker}> ")])
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
        else:
            for line in typed.splitlines():  # A paste may hold several.
                yield line


async def _from_pipe(screen: Screen) -> AsyncIterator[str]:
    while line := await _next_line():
        line = line.lstrip("\ufeff").rstrip()
        if line and not line[0].isspace() and not line.startswith("#"):
            screen.note(line, "bold cyan")
            yield line


async def _next_line() -> str:
    """Read only when it is wanted: on Windows, a read that is waiting on the pipe keeps a worker from starting."""
    lines: asyncio.Queue[str] = asyncio.Queue()
    loop = asyncio.get_running_loop()
    # A daemon, so that a pipe left open can't keep the program from stopping.
    threading.Thread(
        target=lambda: loop.call_soon_threadsafe(lines.put_nowait, sys.stdin.readline()), daemon=True
    ).start()
    return await lines.get()
