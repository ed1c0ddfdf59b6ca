"""A table with a fight that can go on for ever: the monsters deal no damage, and the referee mends the rest."""

from tests.fakediscord.model import EPHEMERAL
from tests.scenario import labels, reply

SILVER = 1_000_000
GEAR = "long sword, chain, shield, helmet, dagger, rope"
REFUSED = "🚫"


def said(done):
    """The text of a command's reply, or None while there is none."""
    message = reply(done)
    return message["content"] if message and not done.loading and message["content"] != "…" else None


def succeeded(done):
    return said(done) is not None and not said(done).startswith(REFUSED)


def refusal(done):
    """What a press was refused with, on a panel or in a message of its own; else None."""
    texts = (message["content"] for message in (done.message, *done.followups) if message)
    return next((text for text in texts if text.startswith(REFUSED)), None)


class Party:
    def __init__(self, discord, heroes=6, monsters=12, guild=None):
        self.discord, self.channel = discord, discord.channel("table", guild=guild)
        self.referee = discord.user("ref")
        self.players = [discord.user(f"Hero{number}") for number in range(1, heroes + 1)]
        self.monsters = [f"Orc {number}" for number in range(1, monsters + 1)]

    async def send(self, user, command, /, **options):
        """Returns at the acknowledgement, or after Discord's three seconds."""
        return await self.discord.slash(user, self.channel, command, **options)

    async def ask(self, user, command, /, **options):
        """Returns once the reply is whole, whatever it says."""
        done = await self.send(user, command, **options)
        assert done.callback, f"/{command} had no answer in three seconds:\n{self.discord.log[-2000:]}"
        await self.discord.until(lambda: said(done) is not None, 60)
        return done

    async def do(self, user, command, /, **options):
        done = await self.ask(user, command, **options)
        assert succeeded(done), f"/{command} {options}: {said(done)}"
        return done

    async def seated(self, preset=None):
        if preset:
            await self.do(self.referee, "campaign preset", name=preset)
        for player in self.players:
            sheet = {"name": player.name, "class": "fighter", "level": 5, "gear": GEAR, "silver": SILVER}
            await self.do(player, "character new", **sheet)
        await self.do(self.referee, "fight start", monsters=f"{len(self.monsters)} Orc HD 2 HP 1000 armor 1")
        await self.do(self.referee, "monster edit", who="Orc", damage="0")
        for player in self.players:
            await self.do(player, "rollhd")

    def live(self):
        """The public messages with a button that can be pressed, oldest first."""
        return [message for message in self.public_messages() if labels(message)]

    def bottom(self):
        """The newest of them."""
        messages = reversed(self.channel.messages.values())
        return next(message for message in messages if not message["flags"] & EPHEMERAL and labels(message))

    async def press(self, user, label):
        """On the card at the bottom, once that offers it. Returns at the acknowledgement."""
        await self.discord.until(lambda: self.live() and label in labels(self.live()[-1]), 60)
        return await self.discord.click(user, self.live()[-1], label)

    async def pay(self, player):
        """A command that shows in the state exactly how often it was applied."""
        return await self.send(player, "character pay", amount=1)

    async def paid(self, process):
        return sum(SILVER - character["silver"] for character in await process.stored(self, "character"))

    def public_messages(self):
        """What everyone in the channel can read, oldest first."""
        return [message for message in self.channel.messages.values() if not message["flags"] & EPHEMERAL]

    def public(self):
        return [message["content"] for message in self.public_messages()]
