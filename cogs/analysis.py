"""/odds and /fight forecast."""

from discord.app_commands import command, describe

from bot.analysis import replies
from cogs import options
from cogs.bridge import Commands, Interaction, query
from cogs.fight import fight
from cogs.options import CHARACTER


@command(description="See your exact chances against a foe or, with none, the spread of your next pool")
@describe(
    target="The foe to attack, and to defend against",
    threat="For a foe that I don't track: its threat, usually its HD",
    weapon="With what (default: the one in hand)",
    character=CHARACTER,
)
async def odds(
    interaction: Interaction,
    target: options.Target | None = None,
    threat: int | None = None,
    weapon: options.Weapon | None = None,
    character: options.AnyCharacter | None = None,
) -> None:
    await query(
        interaction,
        lambda context: replies.odds(context, target, threat=threat, weapon=weapon, character=character),
        private=True,
    )


@fight.command(description="Play this fight out 1,000 times, and see how it is likely to end")
async def forecast(interaction: Interaction) -> None:
    await query(interaction, replies.forecast, private=True)


COMMANDS: Commands = (odds,)
