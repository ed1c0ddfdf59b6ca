"""A hundred commands at once on one fight, of three kinds that change the same documents: no update is lost."""

import asyncio

from tests.measure.party import Party

SHORT, LONG = 1, 100
AT_ONCE = 100
HIT = "10 4"  # The d20 and the damage.


async def soak(process, bursts, random):
    party = Party(process.discord)
    await process.start()
    await party.seated()
    await party.do(party.referee, "campaign rules", name="own_dice", value="everyone")

    async def wounds():
        (fight,) = await process.stored(party, "fight")
        return sum(1000 - monster["hp"] for monster in fight["monsters"])

    def command(kind):
        player, target = random.choice(party.players), random.choice(party.monsters)
        if kind == "attack":
            return party.do(player, "attack", target=target, dice=HIT)
        if kind == "damage":
            return party.do(party.referee, "ref damage", who=target, amount="1")
        return party.do(player, "character pay", amount=1)

    await command("attack")
    blow, payments = await wounds(), 0
    assert blow
    for _ in range(bursts):
        await party.do(party.referee, "monster edit", who="Orc", hp=1000)
        kinds = random.choices(("attack", "damage", "pay"), k=AT_ONCE)
        answered = await asyncio.gather(*map(command, kinds))
        payments += kinds.count("pay")
        assert await wounds() == blow * kinds.count("attack") + kinds.count("damage"), "damage was lost"
        assert await party.paid(process) == payments, "a payment was lost"
        assert {done.id for done in answered} <= set(await process.journalled()), "a command isn't in the journal"
    return {"bursts": bursts, "commands at once": AT_ONCE}
