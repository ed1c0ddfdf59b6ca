"""Two processes with different shards, on one PostgreSQL database."""

from collections import Counter

from tests.fakediscord import Fault
from tests.measure.harness import bot_process
from tests.measure.party import Party


async def test_each_process_delivers_its_own_posts_and_no_others(postgres_url):
    async with bot_process(postgres_url) as process:
        discord = process.discord
        parties = [Party(discord, heroes=1, monsters=2, guild=discord.guild(shard=shard, of=2)) for shard in (0, 1)]

        async def start(shard):
            await process.start(f"[shards]\ncount = 2\nids = [{shard}]", name=f"shard{shard}")

        def announced(party):
            return sum("Troll" in text for text in party.public() if "Orc" not in text)

        for shard, party in enumerate(parties):
            await start(shard)
            await party.seated()
        status, printed = await process.program("run", "--config", process.folder / "shard1.toml")
        assert status == 1
        assert "for shard 1" in printed
        await process.drained()

        discord.faults.append(Fault("POST", "/channels/*", 503, times=10_000))
        for party in parties:
            await party.do(party.referee, "monster add", line="Troll HD 6")
        for shard in 0, 1:
            await process.kill(f"shard{shard}")
        discord.faults.clear()
        discord.requests.clear()

        await start(1)
        await discord.until(lambda: announced(parties[1]), 60)
        await parties[1].do(parties[1].players[0], "attack", target="Troll")
        assert not [request for request in discord.requests if parties[0].channel.id in request.path]
        await start(0)
        await parties[0].do(parties[0].players[0], "character pay", amount=1)
        await process.drained()
        assert announced(parties[0]) == 1
        # By request, since the nonce would hide a second sender from the channel.
        sent = Counter(r.body["nonce"] for r in discord.requests if r.method == "POST" and "channel_id" in r.args)
        assert set(sent.values()) == {1}
        assert not await process.rows("SELECT guild_id FROM departure")  # Neither takes the other's servers for gone.
        assert "Traceback" not in discord.log
