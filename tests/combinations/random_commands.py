"""Random commands from the real command tree: mostly sensible, sometimes not."""

from discord import AppCommandOptionType as Type

from bot.terminal import fakes
from rules.gear.catalogue import WEAPONS
from rules.house_rules import SETTINGS
from tests.combinations.odd_text import ODD

PLAYERS = ("ann", "bob", "cy")
REFEREES_OWN = ("fight", "round", "monster", "ref", "time", "campaign", "bestiary")
REFEREES_BUTTONS = ("Monsters act", "Roll for the rest", "Next round", "Referee", "Rest a night")
# These take files or leave the campaign, or run in another process. Each has tests of its own.
LEFT_OUT = ("import", "campaign delete", "campaign link", "campaign referee", "privacy", "odds", "forecast")
FAVOURED = {"attack": 22, "defend": 14, "monster attack": 9, "rollhd": 6, "round next": 6, "cast": 3, "undo": 4}
FAVOURED |= {"ref damage": 10, "ref heal": 3, "ref condition": 3, "monster add": 4, "gear train": 3, "ref revive": 2}
FAVOURED |= {"round monsters": 6, "round resolve": 2, "character orders": 2}
STAT_LINES = (
    "3 Goblin HD 1-1 HP 3 armor 1 short bow",
    "Ogre HD 4+1 AC 5 leader",
    "2 Pikeman HD 2 armor 2 spear ML 5",
    "Dragon HD 10 HP 45 AC 2 size L",
    "2 Rat HD 1/2",
)
GEAR = (*WEAPONS, "dagger +1", "long sword q5", "plate q5", "chain +1", "leather", "shield q5", "helmet", "rope")
SPELLS = ("sleep", "web")
_WORDS = {
    "hd": ("1", "2+1", "3-1", "5", "9+2", "auto", "1/2"),
    "amount": ("1", "3", "7", "2d6", "40", "-1", "1d4-3"),
    "damage": ("2", "1d6", "2d8+1", "auto"),
    "abilities": ("con 18 wis 3", "con 3 int 3", "15 15 15 10 10 10"),
    "spells": ("sleep, web, web", "none"),
    "spell": SPELLS,
    "expression": ("2d6+1", "4d6kh3 for strength", "200d1000"),
    "pool": ("4 2", "0", "6", "12 1 1"),
    "injury": ("all", "arm", "left eye", "skull"),
    "condition": ("prone", "helpless", "poisoned", "away"),
    "dice": ("1", "20", "3 3 3", "1 1 1 1 1 1", "2 6 6 6", "16 1 1", "4 4 4 4 4 4 4 4"),
    "line": (*STAT_LINES, "2 Goblin"),
    "monsters": STAT_LINES,
    "topic": ("dice", "wear"),
}
_CONDITIONS = ("prone", "grappled", "hidden", "away", "stunned", "fled", "surrendered", "helpless", "ally", "casting")
_NUMBERS = {"hp": (0, 1, 9, 30), "level": (0, 1, 4, 9, 20), "silver": (0, 500), "ac": (3, 14), "morale": (2, 12)}


def weighted(commands):
    kept = [c for c in commands if not any(word in c.qualified_name for word in LEFT_OUT)]
    return [command for command in kept for _ in range(FAVOURED.get(command.qualified_name, 1))]


def speaker_for(random, command):
    usual = "ref" if command.qualified_name.split()[0] in (*REFEREES_OWN, "undo") else random.choice(PLAYERS)
    return usual if random.random() < 0.93 else random.choice(("ref", *PLAYERS))


def presser_for(random, label):
    usual = "ref" if label in REFEREES_BUTTONS else random.choice(PLAYERS)
    return usual if random.random() < 0.93 else random.choice(("ref", *PLAYERS))


def answers_for(random, form):
    words = _WORDS | {"name": _CONDITIONS, "lines": STAT_LINES}
    asked = [field.name for field in form.fields if field.required or random.random() < 0.5]
    return {name: random.choice(ODD if random.random() < 0.1 else words.get(name, ODD)) for name in asked}


def options_for(random, game, command, table):
    name, options = command.qualified_name, {}
    usually = 0.45 if name in ("ref set", "monster edit", "wear", "injury", "campaign rules") else 0.13
    for parameter in command.parameters:
        likely = parameter.name in ("target", "against", "line", "monsters", "counter")
        if parameter.required or random.random() < (0.6 if likely else usually):
            options[parameter.name] = _value(random, game, name, parameter, table, options)
    return options


def _value(random, game, command, parameter, table, chosen):
    if parameter.choices:
        return random.choice(parameter.choices).value
    if parameter.type is Type.boolean:
        return random.random() < 0.7
    if parameter.type is Type.integer:
        extreme = random.random() < 0.06
        return random.choice((-1, 0, 101, 2**53, -(2**53)) if extreme else _NUMBERS.get(parameter.name, (1, 2, 3, 5)))
    if parameter.type is Type.user:
        return fakes.User(game.id(random.choice(PLAYERS)))
    if parameter.type is Type.channel:
        return fakes.Channel(game.id("lounge"))
    if random.random() < 0.05:
        return random.choice(ODD)
    return random.choice(_words(random, command, parameter.name, table, chosen) or ODD)


def _words(random, command, option, table, chosen):
    characters = [character.name for character in table.state.characters.values()]
    fight = table.fight
    monsters = [name for m in (fight.monsters if fight else ()) for name in (m.name, m.group)]
    carried = [item.name for character in table.state.characters.values() for item in character.gear]
    several = [", ".join(random.sample(characters + monsters, 2))] if len(characters + monsters) > 1 else []
    if option == "name":
        return _CONDITIONS if command == "ref condition" else ("Dara", "Goblin", "Ogre", "Goblin 2", *ODD[:4])
    if option == "value":
        return tuple(SETTINGS.get(chosen.get("name"), ()))
    if option == "gear":
        return [", ".join(random.sample(GEAR, 4))]
    if option in ("item", "notch", "check", "weapon"):
        return GEAR if command == "gear add" else [*carried, "all", "unarmed"]
    if option in ("against", "attacker") or (option == "target" and command in ("attack", "act aim")):
        return monsters
    if option in ("who", "target", "engaged"):
        return (
            monsters
            if command in ("monster edit", "monster remove")
            else [*characters * 3, *monsters, "party", *several]
        )
    return _WORDS.get(option, characters)
