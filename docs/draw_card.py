"""Draws the manual's fight card, by playing a fight against the real bot on the loopback Discord.

From the project's root, with Chromium and the Noto fonts installed: python -m docs.draw_card
"""

import asyncio
from pathlib import Path

from bot.render.emoji import NAMES
from docs.likeness import Likeness
from tests.scenario import Mismatch, Table, reply, running, text_of

IMAGE = Path(__file__).parent / "images" / "card.png"
MESSAGES_SHOWN = 1
QUIET_SECONDS = 2  # Longer than the bot holds back an edit.

# Every die is entered, so that the picture is the same each time.
FIGHT = """
ref> /campaign rules name:own_dice value:everyone
ann> /character new name:Brona class:fighter level:3 gear:"long sword, chain, helmet"
ben> /character new name:Odo class:cleric level:3 gear:"mace, shield, chain"
cat> /character new name:Wick class:thief level:3 gear:"short sword, leather"
dev> /character new name:Mira class:magic-user level:3 gear:dagger spells:sleep
ref> /fight start monsters:"5 Goblin HD 1-1 HP 3; Ogre HD 4+1 HP 19 armor 1"
ann> /rollhd dice:"6 5 4 2"
ben> /rollhd dice:"6 3 2"
cat> /rollhd dice:"5 4 1"
dev> /rollhd dice:"5 2"
ref> /round next dice:"17 6 14 4"
ann> /attack target:Ogre dice:"2 6"
cat> /attack target:"Goblin 2" dice:"3 6"
ben> /defend against:"Goblin 1" counter:true dice:"12 4"
ref> /round next dice:"18 5 7 9"
ann> /attack target:Ogre dice:"14 6"
ben> /character orders order:defend
ref> /round monsters dice:"15"
"""


async def play(table: Table) -> None:
    for line in FIGHT.strip().splitlines():
        answer = text_of(reply(await table.type(line)))
        if answer.startswith("🚫"):
            raise SystemExit(f"{line}\n{answer}")


async def main() -> None:
    async with running() as bot:
        discord, table = bot.discord, Table(bot)
        await discord.dispatch("CHANNEL_CREATE", table.channel.payload(discord.bot.id))
        try:
            await table.wait(lambda: len(discord.emojis) >= len(NAMES), "The bot uploaded no dice, so they are text.")
        except Mismatch as complaint:
            print(complaint)
        await play(table)
        await asyncio.sleep(QUIET_SECONDS)
        likeness = Likeness("Notchkeeper", {user.id: user.name for user in discord.users.values()}, discord.cdn)
        messages = table.public()[-MESSAGES_SHOWN:]
    IMAGE.write_bytes(likeness.png(messages))
    print(*map(text_of, messages), sep="\n\n")


if __name__ == "__main__":
    asyncio.run(main())
