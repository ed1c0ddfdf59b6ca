"""/help."""

from typing import Any

from discord.app_commands import Choice, Transform, Transformer, command, describe

from bot.buttons.help import help_screen
from bot.manual.screens import suggest_topics
from cogs.bridge import Commands, Interaction, query


class _Topics(Transformer[Any]):
    """Unlike `options.Suggested` it needs no campaign, so it works in a direct message."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: object, /) -> list[Choice[Any]]:
        return [Choice(name=name, value=name) for name in suggest_topics(str(value))]


Topic = Transform[str, _Topics()]


@command(name="help", description="See how to play, or look up a rule as this campaign has it")
@describe(topic="A rule, like combat, wear or dice; or a guide, like referee")
async def show_help(interaction: Interaction, topic: Topic | None = None) -> None:
    await query(interaction, lambda context: help_screen(context, topic), private=True, anywhere=True)


COMMANDS: Commands = (show_help,)
