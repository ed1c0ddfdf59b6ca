"""Partholon's combat: each side rolls its AP against the other's AC."""

from rules.characters.abilities import modifier
from rules.characters.character import Character
from rules.characters.classes import attack_power
from rules.characters.wielding import Wielded
from rules.combat.combat_roll import prowess
from rules.combat.system import Defence, Guard, Outcome
from rules.dice.contest import Contest, Modifier, Modifiers, Trial, counting, total
from rules.fight import Mode
from rules.gear.armour_class import class_of
from rules.gear.catalogue import Trait
from rules.monsters.monster import Monster

MOST_MONSTER_AP = 15


def _against_character(guard: Guard, modifiers: Modifiers) -> Contest:
    parts = guard.modifiers + counting(
        Modifier("damaged armour", guard.armour_penalty),
        Modifier("shield", 1 + guard.shield_penalty if guard.shield else 0),
    )
    return Contest(
        "attack",
        target=class_of(guard.armour_value) + total(parts),
        against="AC",
        modifiers=modifiers,
        target_parts=parts,
        naturals=True,
    )


def _power(monster: Monster) -> Modifiers:
    return (Modifier("AP", min(monster.threat, MOST_MONSTER_AP), secret=monster.tracked),)


class Classic:
    summary = "both sides roll d20 + AP against AC, and a miss costs nothing"
    single_roll = False
    tiers = True

    def skill(self, character: Character, weapon: Wielded, mode: Mode) -> Modifiers:
        power = prowess(character, "AP", attack_power(character))
        if mode == "missile":
            return power + counting(Modifier("DEX", modifier(character.score("dex"))))
        if Trait.HEAVY in weapon.traits:
            return power + counting(Modifier("STR", modifier(character.score("str"))))
        return power

    def attack(self, foe: Monster, modifiers: Modifiers) -> Contest:
        return Contest("attack", foe.ac, "AC", modifiers, naturals=True, secret=foe.tracked)

    def stray_shot(self, friend: Guard, modifiers: Modifiers) -> Contest:
        return _against_character(friend, modifiers)

    def defence(self, character: Character, guard: Guard, foe: Monster, gang: int, mode: Mode) -> Defence:
        return Defence(_against_character(guard, _power(foe)), guard.armour)

    def duel(self, attacker: Monster, target: Monster) -> Contest:
        return self.attack(target, _power(attacker))

    def judge(self, trial: Trial, *, defending: bool) -> Outcome:
        if defending:
            return Outcome(not trial.success, enemy_natural=trial.natural)
        return Outcome(trial.success, natural=trial.natural)

    def soak(self, armour: int) -> int:
        return 0

    def sheet(self, character: Character, guard: Guard) -> dict[str, str]:
        return {"AP": f"{attack_power(character):+}", "AC": str(_against_character(guard, ()).target)}
