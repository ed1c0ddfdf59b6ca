"""Random play from the end of one fight to the start of the next."""

from tests.bot.game import controls_of
from tests.combinations import random_commands
from tests.combinations.random_commands import PLAYERS

# Each must be accepted in some game. A press is its move's name in brackets.
REACHED = (
    *("/encounter save", "/encounter list", "/encounter remove", "/ref treasure", "/ref xp", "/gear use"),
    *("/encounter wandering among", "/encounter wandering chance", "/encounter wandering every"),
    *("/gear give count", "/gear remove count", "/character roll", "/character advance", "/act aid"),
    *("[time pass]", "[time rest]", "[character advance]", "[ref xp fight]", "[gear repair pay]", "[gear use]"),
    *("[ref treasure]", "[fight start]", "[fight start wandering]", "[encounter wandering pass]", "[gear add basic]"),
    *("LightLit", "LightBurned", "LevelReached", "WanderersChosen", "lights burning", "party cards left behind"),
    *("[act aid]", "follow-ups"),
)


def play_between_fights(machine, number):
    random = machine.random(number)
    if machine.context().table.fight:
        if random.random() < 0.5:  # So that there is XP to share.
            machine.call("ref", "ref kill", who="monsters")
        machine.call("ref", "fight end")
    for _ in range(2):
        machine.type_some(number, random_commands.between_fights(machine.game.terminal.commands), 4)
        machine.tap_some(number, 2)
    if not machine.context().table.fight:  # Undo may have brought it back.
        for play in random.sample((_tend_the_dying, _burn_a_torch, _share_treasure, _gain_levels), 3):
            play(machine, random)
        _visit_the_panels(machine, number, random)
    _start_the_next(machine, random)
    if random.random() < 0.3:
        _fumble_without_gear(machine)
    if random.random() < 0.25:
        _let_the_timer_run_out(machine)


def _tend_the_dying(machine, random):
    patient, helper = random.sample(PLAYERS, 2)
    machine.call("ref", "campaign rules", name="at_zero", value="negative-hd")
    machine.call("ref", "ref set", who=patient, status="dying")
    machine.call(helper, "act aid", ally=patient)
    machine.call("ref", "ref set", who=patient, status="dying")
    _tap(machine, helper, "First aid")
    machine.call("ref", "ref revive", who=patient)


def _burn_a_torch(machine, random):
    player = random.choice(PLAYERS)
    machine.call(player, "gear add", item="2 torches")
    machine.call(player, "gear use", item="torch")
    machine.call("ref", "time pass", **random.choice(({"turns": 5}, {"hours": 1}, {"days": 1})))


def _share_treasure(machine, random):
    panel = machine.press("ref", "referee")
    machine.fill_in(random, "ref", machine.press("ref", panel.controls["Treasure…"]))


def _let_the_timer_run_out(machine):
    machine.call("ref", "campaign rules", name="turn_timer", value="5m")
    machine.call("ref", "round next")
    machine.call("ref", "round monsters")
    machine.wait(300)


def _tap(machine, speaker, label):
    if machine.cards.live and (control := controls_of([machine.game.bottom]).get(label)):
        machine.press(speaker, control)


def _fumble_without_gear(machine):
    """Which brings the offer of some. A referee may enter dice under most settings."""
    name = f"Hand {machine.moves}"
    machine.call("ref", "character new", name=name)
    said = machine.call("ref", "attack", character=name, threat=1, dice="1 1 1 1")
    if control := controls_of(said.reply.private_followups).get("Take basic gear"):
        machine.press("ref", control)


def _visit_the_panels(machine, number, random):
    player = random.choice(PLAYERS)
    match random.choice(("repairs", "player", "referee")):
        case "repairs":
            machine.call(player, "wear", notch=_some_gear(machine, player, random))
            machine.explore(number, player, machine.press(player, "gear repair"))
        case "player":
            machine.explore(number, player, machine.press(player, "panel"))
        case "referee":
            machine.explore(number, "ref", machine.press("ref", "referee"))


def _gain_levels(machine, random):
    player = random.choice(PLAYERS)
    machine.call("ref", "ref xp", who=player, amount=10**6)
    machine.call(player, "character advance", character=player)
    _tap(machine, player, "Level up")


def _some_gear(machine, name, random):
    own = (one for one in machine.context().table.state.characters.values() if one.name == name)
    return random.choice([item.name for one in own for item in one.gear if item.kind] or ["axe"])


def _start_the_next(machine, random):
    offered = machine.press("ref", "referee").controls
    starts = [control for control in offered.values() if control.startswith("fight start|")]
    if starts and not machine.context().table.fight:
        machine.press("ref", random.choice(starts))
    machine.call("ref", "monster add", line=random.choice(random_commands.STAT_LINES))
