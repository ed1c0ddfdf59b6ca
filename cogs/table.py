"""/status, /undo, /log and /privacy."""

from discord.app_commands import Group, command, describe

from bot import queries
from bot.admin import privacy as own_data
from bot.admin.undo import undo as take_back
from bot.buttons import confirmations, listings
from cogs.bridge import Commands, Interaction, answer, change, query


@command(description="See the fight, or the party between fights")
async def status(interaction: Interaction) -> None:
    await answer(interaction, listings.status, private=False)


@command(description="Take back the latest change in this channel")
async def undo(interaction: Interaction) -> None:
    await change(interaction, take_back)


@command(description="See what has happened in this channel, or how fair the dice have been")
@describe(
    count=f"How many entries (default: {listings.USUAL_LOG})",
    tally="Instead, compare the campaign's d20s and d6s with chance",
)
async def log(interaction: Interaction, count: int = listings.USUAL_LOG, tally: bool = False) -> None:
    await query(interaction, lambda s: queries.tally(s) if tally else listings.log(s, count), private=True)


privacy = Group(name="privacy", description="See or delete what I hold about you")


@privacy.command(description="Get a file of all that I hold about you in this server")
async def export(interaction: Interaction) -> None:
    await answer(interaction, own_data.export)


@privacy.command(description="Delete all that I hold about you in this server. I ask first")
async def delete(interaction: Interaction) -> None:
    await query(interaction, confirmations.offer_privacy_deletion, private=True)


COMMANDS: Commands = (status, undo, log, privacy)
