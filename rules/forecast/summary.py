"""Many playings of a fight, summed up."""

from collections import Counter
from collections.abc import Callable
from math import sqrt

from msgspec import Struct

from rules import limits
from rules.dice.source import Dice
from rules.forecast.run import Playing, play
from rules.odds.snapshot import Scene, scene_of
from rules.play.joining import sweep_in, withdraw
from rules.refusal import Refusal
from rules.table import Table

RUNS = 1000
_Z = 1.96  # For 95% confidence.


class Prospect(Struct, frozen=True, tag=True):
    """A fight that is fit to be forecast."""

    scene: Scene
    volunteers: bool  # Nobody had joined it, so everyone on hand is counted in.


class Fortune(Struct, frozen=True):
    """One character's chances, and the means of what the fight adds to their burdens."""

    name: str
    falls: float
    injured: float
    dies: float
    fatigue: float
    notches: float
    silver: float


class Outlook(Struct, frozen=True, tag=True):
    runs: int
    won: float
    lost: float
    undecided: float
    rounds: float
    usual_rounds: tuple[int, int]  # Eight playings in ten fall within these.
    any_death: float
    party: tuple[Fortune, ...]
    foes: int
    volunteers: bool

    def margin(self, share: float) -> float:
        """How far the truth may lie from `share`, by Wilson's interval, which holds near 0 and 1 too."""
        pull = _Z * _Z / self.runs
        centre = (share + pull / 2) / (1 + pull)
        return abs(centre - share) + sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)

    @property
    def widest_margin(self) -> float:
        return max(self.margin(percent / 100) for percent in range(51))


def survey(table: Table) -> Prospect:
    """Quick, and changes nothing."""
    table.referee_only("forecast a fight")
    volunteers = not table.require_fight().characters
    unengaged = [character for character in table.state.characters.values() if character.fight is None]
    copy = scene_of(table, table.place, unengaged if volunteers else []).table(table.dice)
    fight = copy.require_fight()
    for character in copy.state.characters.values():
        if character.status == "dead" and character.fight is not None:
            withdraw(fight, character)
        elif len(fight.characters) < limits.CHARACTERS_PER_FIGHT:
            sweep_in(copy, character)
    if not fight.foes:
        raise Refusal("No foe is standing, so there is nothing to forecast. Add some with /monster add.")
    if not any(character.up for character in copy.combatants(fight)):
        raise Refusal("No character is on their feet in this fight. Players join it with /rollhd.")
    return Prospect(scene_of(copy, copy.place, []), volunteers)


def forecast(prospect: Prospect, dice: Dice, should_stop: Callable[[], bool], runs: int = RUNS) -> Outlook:
    playings: list[Playing] = []
    while len(playings) < runs and (playing := play(prospect.scene.table(dice), should_stop)):
        playings.append(playing)
    if not playings:
        raise Refusal("There wasn't time to play this fight out even once. Try again, or with fewer monsters.")
    runs, table = len(playings), prospect.scene.table(dice)
    fight = table.require_fight()
    results, rounds = Counter(p.result for p in playings), sorted(p.rounds for p in playings)
    party = tuple(
        Fortune(hero.name, *(sum(column) / runs for column in zip(*(p.tolls[index] for p in playings), strict=True)))
        for index, hero in enumerate(table.combatants(fight))
    )
    return Outlook(
        runs,
        results["won"] / runs,
        results["lost"] / runs,
        results["undecided"] / runs,
        sum(rounds) / runs,
        (rounds[runs // 10], rounds[runs * 9 // 10]),
        sum(any(toll.died for toll in p.tolls) for p in playings) / runs,
        party,
        len(fight.foes),
        prospect.volunteers,
    )
