"""A bot that only says what it sees, for testing the loopback Discord itself."""

import os

import discord

shard = os.environ.get("SHARD")
sharding = {"shard_count": 2, "shard_ids": [int(shard)]} if shard else {}
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.1, **sharding)
tree = discord.app_commands.CommandTree(client)


@client.event
async def setup_hook():
    await tree.sync()


@client.event
async def on_ready():
    print("ready")


@client.event
async def on_guild_remove(guild):
    print("left", guild.id)


@client.event
async def on_guild_join(guild):
    print("joined", guild.id)


@client.event
async def on_guild_unavailable(guild):
    print("unavailable", guild.id)


@tree.command(description="Who answers, and where")
async def where(interaction: discord.Interaction):
    await interaction.response.send_message(f"{shard} {interaction.channel.type.name}")


@tree.command(description="Whether a user is a member")
@discord.app_commands.guild_only()
async def member(interaction: discord.Interaction, user_id: str):
    try:
        answer = (await interaction.guild.fetch_member(int(user_id))).name
    except discord.NotFound:
        answer = "nobody"
    await interaction.response.send_message(answer)


client.run(os.environ["DISCORD_TOKEN"])
