"""A table in the loopback Discord, with four characters against eight monsters."""

PARTY = {
    "Brona": ("fighter", "long sword, shield, chain, helmet"),
    "Aldous": ("cleric", "mace, shield, chain"),
    "Wren": ("thief", "short bow, dagger, leather"),
    "Mab": ("magic-user", "staff"),
}


async def launch(discord, folder):
    await discord.launch(["-m", "bot", "run"], env={"NOTCHKEEPER_DATABASE_URL": f"sqlite:///{folder}/bot.db"})


async def say(discord, user, channel, command, **options):
    """The first message of the reply, however long it is deferred."""
    interaction = await discord.slash(user, channel, command, **options)
    await discord.until(lambda: interaction.message and not interaction.loading, 120)
    return interaction.message


async def four_against_eight(discord, referee, player, channel):
    await say(discord, referee, channel, "fight start", monsters="8 orcs HD 1, armor 1")
    for name, (vocation, gear) in PARTY.items():
        await say(discord, player, channel, "character new", name=name, level=3, gear=gear, **{"class": vocation})
        await say(discord, player, channel, "rollhd", character=name)
