"""Tab completion, from the real command tree and the cogs' own autocomplete."""

from collections.abc import AsyncGenerator, Iterable

from discord import AppCommandOptionType
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.terminal.frontend import TerminalFrontend
from bot.terminal.reading import Typed, read_line, split_speaker
from rules.refusal import Refusal


class Completions(Completer):
    def __init__(self, terminal: TerminalFrontend) -> None:
        self._terminal = terminal

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Commands. Options' values come from the database, so only the asynchronous form has them."""
        _, line = split_speaker(document.text_before_cursor)
        for command in self._terminal.commands:
            if command.qualified_name.startswith(line.removeprefix("/").casefold()):
                yield Completion(f"/{command.qualified_name} ", -len(line), display_meta=command.description)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        speaker, line = split_speaker(document.text_before_cursor)
        found = list(self.get_completions(document, complete_event)) or await self._of_options(speaker, line)
        for completion in found:
            yield completion

    async def _of_options(self, speaker: str | None, line: str) -> list[Completion]:
        before, _, word = line.rpartition(" ")
        typed = self._read(line)
        if typed and typed.options:
            name, value = list(typed.options.items())[-1]
            start = line.casefold().rfind(f"{name}:") + len(name) + 1
            finished = line.count('"') % 2 == 0 and (line.endswith(" ") or '"' in line[start:])
            if start > len(name) and not finished and (found := await self._of_values(speaker, typed, name, value)):
                return [
                    Completion(f'"{text}" ' if " " in text else f"{text} ", start - len(line), text) for text in found
                ]
        typed = self._read(before)
        return [
            Completion(f"{parameter.display_name}:", -len(word), display_meta=parameter.description)
            for parameter in (typed.command.parameters if typed else ())
            if typed and parameter.display_name.startswith(word) and parameter.display_name not in typed.options
        ]

    def _read(self, line: str) -> Typed | None:
        try:
            return read_line(line, self._terminal.commands)
        except Refusal:
            return None

    async def _of_values(self, speaker: str | None, typed: Typed, name: str, value: str) -> list[str]:
        parameter = next(parameter for parameter in typed.command.parameters if parameter.display_name == name)
        fixed = (
            ["true", "false"] if parameter.type is AppCommandOptionType.boolean else [c.name for c in parameter.choices]
        )
        if fixed:
            return [choice for choice in fixed if choice.startswith(value.casefold())]
        return await self._terminal.suggest(typed, parameter, value, speaker)
