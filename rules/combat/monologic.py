"""Necropraxis's monologic combat: only players roll, and a failure is the foe's hit."""

from rules.characters.character import Character
from rules.characters.classes import combat_bonus
from rules.characters.wielding import Wielded
from rules.combat.combat_roll import against_threat, prowess
from rules.combat.system import Defence, Guard, Outcome
from rules.dice.contest import Contest, Modifier, Modifiers, Trial
from rules.fight import Mode
from rules.monsters.monster import Monster

OVERKILL_MARGIN = 5
SHIELD_BONUS = 2


class Monologic:
    summary = "only players roll, and a failure is the foe's hit; armour takes off damage"
    single_roll = True
    tiers = False

    def skill(self, character: Character, weapon: Wielded, mode: Mode) -> Modifiers:
        return prowess(character)

    def attack(self, foe: Monster, modifiers: Modifiers) -> Contest:
        return against_threat("attack", foe.threat, modifiers, secret=foe.tracked)

    def stray_shot(self, friend: Guard, modifiers: Modifiers) -> Contest:
        return against_threat("attack", 0, modifiers, secret=False)

    def defence(self, character: Character, guard: Guard, foe: Monster, gang: int, mode: Mode) -> Defence:
        shield = guard.shield if mode == "missile" else None
        modifiers = prowess(character) + guard.modifiers
        if shield:
            modifiers += (Modifier("shield", SHIELD_BONUS + guard.shield_penalty),)
        contest = against_threat("defence", foe.threat, modifiers, gang=gang, secret=foe.tracked)
        return Defence(contest, shield or guard.armour)

    def duel(self, attacker: Monster, target: Monster) -> Contest:
        return against_threat("attack", target.threat, (Modifier("threat", attacker.threat, secret=True),))

    def judge(self, trial: Trial, *, defending: bool) -> Outcome:
        overkill = trial.success and trial.total >= trial.contest.target + OVERKILL_MARGIN
        return Outcome(trial.success, overkill, trial.natural, 21 - trial.natural)

    def soak(self, armour: int) -> int:
        return armour

    def sheet(self, character: Character, guard: Guard) -> dict[str, str]:
        return {"combat": f"{combat_bonus(character):+}", "armour": str(guard.armour_value + guard.armour_penalty)}
