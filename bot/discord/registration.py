"""Tells Discord the bot's commands, and where they may be used."""

import logging

import discord
from discord import app_commands

from bot.discord.connection import FAILURES
from bot.frontend import load_commands

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[discord.Client]


def command_tree(client: discord.Client) -> Tree:
    """Installed by a user, commands would come from servers that the bot isn't in."""
    tree = app_commands.CommandTree(
        client,
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
    )
    for command in load_commands():
        tree.add_command(command)
    return tree


async def register(tree: Tree, *, sync: bool) -> dict[str, int]:
    """Returns each command's id by its full name. It never raises: the commands of the last start still work."""
    try:
        registered = await (tree.sync() if sync else tree.fetch_commands())
    except FAILURES as error:
        reason = " ".join(str(error).split()) or type(error).__name__
        if isinstance(error, discord.HTTPException) and error.status < 500:
            log.error("Discord refused the commands, so they stay as they were last registered: %s. %s", reason, _MEND)
        else:
            log.warning("The commands stay as they were last registered, until the next start: %s", reason)
        return {}
    ids = {command.name: command.id for command in registered}
    names = (c.qualified_name for c in tree.walk_commands() if isinstance(c, app_commands.Command))
    return {name: ids[name.split()[0]] for name in names if name.split()[0] in ids}


_MEND = (
    "On the application's Installation page in the developer portal, see that Guild Install is ticked, "
    "and then start the bot again. A limit on creating commands passes within a day."
)
