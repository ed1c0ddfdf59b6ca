"""Who sent an interaction, and what the bot may do where they sent it."""

import discord

from bot.caller import SENDING, Caller, ChannelRef
from bot.discord.transport import VOICE
from bot.render import access

# In the words of Discord's own settings.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "pin_messages": "Pin Messages",
    "embed_links": "Embed Links",
}
INVITED_WITH = discord.Permissions(attach_files=True, read_message_history=True, **dict.fromkeys(PERMISSIONS, True))


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITED_WITH)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        interaction_id=interaction.id,
        token=interaction.token,
        command=interaction.command.qualified_name if interaction.command else "",
        user_id=interaction.user.id,
        name=interaction.user.display_name,
        guild_id=interaction.guild_id,
        channel=ChannelRef(
            interaction.channel_id or 0, thread.parent_id if thread else None, bool(thread and thread.is_private())
        ),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        lacks=_lacks(interaction),
    )


def _lacks(interaction: discord.Interaction) -> tuple[str, ...]:
    channel, granted = interaction.channel, interaction.app_permissions
    if not interaction.guild_id or granted.administrator:
        return ()
    unneeded = {"send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"}
    if isinstance(channel, VOICE):
        unneeded.add("pin_messages")
    return tuple(name for flag, name in PERMISSIONS.items() if flag not in unneeded and not getattr(granted, flag))


def posting_remedy(client: discord.Client, caller: Caller) -> str | None:
    """The likeliest, should the bot turn out to be unable to post where the caller is."""
    if caller.guild_id and client.is_ready() and not client.get_guild(caller.guild_id):
        return access.invite_me(invite_link(client))
    if lacking := [name for name in caller.lacks if name in SENDING]:
        return access.allow_me(*lacking)
    return access.mention_me(client.user.id) if caller.channel.private_thread and client.user else None


def posting_advice(client: discord.Client, caller: Caller) -> str | None:
    """None if a permission is missing, since the command's own result names that."""
    return access.posting_advice(posting_remedy(client, caller)) if set(SENDING).isdisjoint(caller.lacks) else None
