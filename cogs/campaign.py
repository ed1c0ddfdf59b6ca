"""/campaign: rules, referees, channels, and the campaign as a file."""

import discord
from discord.app_commands import Choice, Group, choices, describe

from bot import queries
from bot.admin import membership
from bot.admin.export import export as export_campaign
from bot.buttons import confirmations
from bot.service.context import CommandContext
from cogs import options
from cogs.bridge import (
    ASIDE,
    Channel,
    Commands,
    Interaction,
    answer,
    change,
    channel_ref,
    download,
    frontend_of,
    play,
    query,
)
from rules.actions import house
from rules.house_rules import PRESETS, SETTINGS

campaign = Group(name="campaign", description="House rules, referees, channels, export and import")


@campaign.command(description="See the house rules, or as a referee change one")
@describe(name="Which setting", value="Its new value")
@choices(name=[Choice(name=setting, value=setting) for setting in SETTINGS])
async def rules(interaction: Interaction, name: str | None = None, value: options.SettingValue | None = None) -> None:
    if value is None:
        await query(interaction, lambda context: queries.house_rules(context, name))
    else:
        await play(interaction, lambda table: house.set_rule(table, name, value))


@campaign.command(description="Choose a set of rules that leans on one author, or the standard mix")
@describe(name="Which set of rules")
@choices(name=[Choice(name=preset, value=preset) for preset in PRESETS])
async def preset(interaction: Interaction, name: str) -> None:
    await play(interaction, lambda table: house.set_preset(table, name))


@campaign.command(description="Name a referee, or remove one")
@describe(member="Who", remove="They stop being one")
async def referee(interaction: Interaction, member: discord.User, remove: bool = False) -> None:
    await change(
        interaction,
        lambda s: membership.name_referee(s, member.id, remove=remove, is_bot=member.bot),
        reply_options=ASIDE,
    )


@campaign.command(description="Let another channel, such as the referee's, act on this one's fight")
@describe(channel="One with no campaign of its own", remove="Unlink it instead")
async def link(interaction: Interaction, channel: Channel, remove: bool = False) -> None:
    await change(interaction, lambda s: membership.link(s, channel_ref(channel), remove=remove), reply_options=ASIDE)


@campaign.command(description="Copy wound and injury posts to another channel")
@describe(channel="Where to. Leave it out to stop copying")
async def posts(interaction: Interaction, channel: Channel | None = None) -> None:
    where = channel_ref(channel) if channel else None

    async def copy_posts(context: CommandContext) -> None:
        membership.copy_posts(context, where)
        if where:
            await frontend_of(interaction).require_posting(where)

    await change(interaction, copy_posts, reply_options=ASIDE)


@campaign.command(description="Try all that I need of Discord here, and learn how to mend what fails")
async def check(interaction: Interaction) -> None:
    await answer(interaction, lambda *_: frontend_of(interaction).check_channel(interaction))


@campaign.command(description="Get the whole campaign as a file")
async def export(interaction: Interaction) -> None:
    await query(interaction, export_campaign, private=True)


@campaign.command(name="import", description="Restore a campaign from its file. I ask before replacing anything")
@describe(file="A file from /campaign export")
async def import_campaign(interaction: Interaction, file: discord.Attachment) -> None:
    is_member = frontend_of(interaction).is_member
    await answer(
        interaction,
        lambda service, caller: confirmations.offer_import(service, caller, lambda: download(file), is_member),
    )


@campaign.command(description="Delete this whole campaign. I ask first")
async def delete(interaction: Interaction) -> None:
    await query(interaction, confirmations.offer_deletion, private=True)


COMMANDS: Commands = (campaign,)
