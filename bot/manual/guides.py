"""How to use the bot, one phone's screen at a time. Bold words are buttons. The rules are in `text/`."""

from typing import NamedTuple


class Guide(NamedTuple):
    label: str  # Of its button.
    lines: tuple[str, ...]


PLAYER, REFEREE = "player", "referee"
GUIDES = {
    PLAYER: Guide(
        "Playing",
        (
            "⚔️ **Playing**",
            "The fight's card, at the bottom of the channel, has your buttons.",
            "1. **Roll HD** joins the fight. With no character, it offers you one.",
            "2. **Attack** when I ping you for your turn.",
            "3. **Defend**, or **Counter**, when monsters attack you.",
            "4. **My moves** has the rest: targets, spells, torches, potions, orders.",
            "`/character roll` rolls a sheet, and `/character new` fills one in.",
            "`/fight card` brings the buttons to you.",
            "`/odds` shows your chances.",
        ),
    ),
    "your character": Guide(
        "Your sheet",
        (
            "📜 **Your sheet**",
            "`/character roll` rolls one, with a kit. `/character new` has a form for one that you have already.",
            "`/character show` shows it, and `/character edit` changes it.",
            "`/gear add item:long sword, 6 torches` takes things as you would write them.",
            "You have no fixed HP by default: you throw your hit dice when a fight starts, and damage comes off them.",
            "Away for a while? `/character orders` has me defend, or fight, for you.",
        ),
    ),
    "between fights": Guide(
        "Exploring",
        (
            "🕯️ **Exploring**",
            "With no fight on, `/status` posts the party's card.",
            "**My moves** lights a torch, drinks a potion or casts a spell.",
            "**Repair my gear** shows the cost first.",
            "The referee presses **Next turn** for ten minutes: light burns, and monsters wander.",
            "**Rest a night** takes one fatigue off everyone.",
            "**Referee** has **Treasure…**, and each silver piece is 1 XP.",
        ),
    ),
    REFEREE: Guide(
        "Refereeing",
        (
            "🎩 **Refereeing**",
            "1. `/fight start monsters:2d4 goblins, ogre`",
            "2. The players press **Roll HD** on the card.",
            "3. Each round, press **Next round**, then **Monsters act**.",
            "4. **Referee** opens your panel: any attack, damage, saves, **Undo**.",
            "5. **End fight**, there, wakes the fallen. Heal the dying before **Next turn** or **Rest a night**.",
            "`/encounter save` prepares a room, and `/ref set` overrules me.",
            "`/campaign check` tries my permissions here.",
        ),
    ),
    "preparing": Guide(
        "Preparing",
        (
            "🗺️ **Preparing**",
            "I know most old-school monsters by name. For your own, paste a stat line into `/bestiary add`, "
            "or give `/bestiary import` a file.",
            "`/encounter save name:Crypt monsters:1d4 skeletons` keeps a room, to start from your panel.",
            "`/encounter wandering from:1d3 giant rats, Crypt` sets what wanders.",
            "`/fight forecast` tells you how a fight is likely to go.",
            "`/campaign rules` shows the house rules, and `/campaign preset` picks a set.",
        ),
    ),
    "mistakes": Guide(
        "Mistakes",
        (
            "↩️ **Mistakes**",
            "`/undo` takes back the last thing here, again and again. "
            "A player can undo only their own, and only if it rolled no dice.",
            "`/log` retells what has happened.",
            "A referee overrules me with `/ref set`, `/ref damage`, `/ref heal`, `/ref revive` and `/monster edit`.",
            "Lost the buttons? `/fight card` in a fight, and `/status` between fights.",
        ),
    ),
    "channels": Guide(
        "Channels",
        (
            "🧵 **Channels**",
            "A channel is a campaign, and each of its threads can hold a fight.",
            "`/campaign check` tries all that I need here, and says how to mend what fails.",
            "`/campaign referee` names another referee.",
            "`/campaign link` lets you run the game from a channel of your own.",
            "`/campaign export` gives you everything as a file.",
            "`/privacy export` gives you what I keep about you.",
        ),
    ),
}
