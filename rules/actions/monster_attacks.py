"""The referee's monsters attacking."""

from collections.abc import Iterator
from itertools import cycle

from rules import limits
from rules.actions.defending import find_attackers, incoming_of, may_charge, may_counter
from rules.characters.character import Character
from rules.events.base import who
from rules.events.combat import DefenceAwaited, MonsterAttacked
from rules.fight import Effect, Fight, Mode, PendingAttack
from rules.lookup import Combatant, find_combatants
from rules.monsters.monster import Monster
from rules.play.conditions import FROM_EFFECT, afflict_monster
from rules.play.exchanges.defence import launch, meet, require_visible, usual_mode
from rules.play.exchanges.modifiers import armour_of, monster_blow, monster_dice
from rules.play.joining import join_fight, throw_pool
from rules.play.magic import damage, living
from rules.refusal import Refusal
from rules.table import Table


def monster_attack(
    table: Table,
    attacker: str,
    target: str,
    mode: Mode | None = None,
    effect: Effect | None = None,
    separately: bool = False,
    split: bool = False,
) -> None:
    table.referee_only("make monsters attack")
    fight = table.require_fight()
    attackers, targets = find_attackers(table, attacker), _targets(table, target)
    attackers = [monster for monster in attackers if not any(monster is one for one in targets)]
    if not attackers:
        raise Refusal("A monster can't attack itself. Name another target.")
    _require_enough_attacks(table, attackers, len(targets), split)
    attackers = launch(table, fight, attackers)
    # Settled before any is rolled, since the first blow engages its dealer and would change the rest.
    modes = {monster.id: mode or usual_mode(table, fight, [monster]) for monster in attackers}
    # Someone who falls to one of these attacks is spared the rest: finishing them off is a choice.
    defenders = [one.id for one in targets if isinstance(one, Character) and one.up]
    for gang, one in _share_out(attackers, targets, separately or not table.systems.combat.single_roll, split):
        if isinstance(one, Character) and one.id in defenders:
            together = modes[gang[0].id] if len({modes[monster.id] for monster in gang}) == 1 else "melee"
            pending = PendingAttack(
                attackers=[m.id for m in gang], target=one.id, mode=together, effect=effect, split=split
            )
            call_for_defence(table, fight, one, pending)
        else:
            for monster in gang:
                _strike(table, fight, monster, target=one, effect=effect, split=split)


def _targets(table: Table, text: str) -> list[Combatant]:
    targets = find_combatants(table, text)
    for one in targets:
        if not living(one):
            raise Refusal(f"{one.name} is dead. Choose another target.")
    if len(targets) > 1:
        # Among several, those who can't be got at are passed over.
        targets = [one for one in targets if isinstance(one, Monster) or (one.up and not one.stance.hidden)] or targets
    for one in targets:
        if isinstance(one, Character) and one.up:
            join_fight(table, one)
            require_visible(one)
    return targets


def _require_enough_attacks(table: Table, attackers: list[Monster], targets: int, split: bool) -> None:
    if split:
        dice = min(monster_dice(table, monster) for monster in attackers)
        if dice == 1:
            raise Refusal("Only a monster of 5 HD or more, with damage tiers on, can split its dice. Leave out split.")
        if targets > dice:
            raise Refusal(f"It has {dice} dice to split, so at most {dice} targets. Name fewer.")
    elif targets > sum(monster.attacks for monster in attackers):
        raise Refusal(
            "That is more targets than attacks. Name fewer, use split:true, or give it more with /monster edit attacks."
        )


def _share_out(
    attackers: list[Monster], targets: list[Combatant], separately: bool, split: bool
) -> Iterator[tuple[list[Monster], Combatant]]:
    """Deal the attacks round the targets. Those that fall on one target at one time are a gang."""
    if split:
        yield from (([monster], target) for monster in attackers for target in targets)
        return
    turn = cycle(range(len(targets)))
    for wave in range(max((monster.attacks for monster in attackers), default=0)):
        gangs: dict[int, list[Monster]] = {}
        for monster in attackers:
            if monster.attacks > wave:
                gangs.setdefault(next(turn), []).append(monster)
        for index, gang in gangs.items():
            for members in [[monster] for monster in gang] if separately else [gang]:
                yield members, targets[index]


def call_for_defence(table: Table, fight: Fight, hero: Character, pending: PendingAttack) -> None:
    """Ask the player for a defence, or where monsters roll for themselves, roll."""
    incoming = incoming_of(fight, hero, pending)
    if not table.systems.combat.single_roll:
        throw_pool(table, hero)
        meet(table, fight, incoming)
        return
    limits.room_for(len(fight.waiting) + 1, limits.WAITING_ATTACKS, "waiting attacks", "Have some answered first.")
    pending.number = fight.next_number()
    fight.waiting.append(pending)
    attackers = tuple(map(who, incoming.attackers))
    counter, charge = may_counter(table, fight, incoming), may_charge(table, fight, incoming)
    table.emit(
        DefenceAwaited(
            pending.number,
            who(hero),
            attackers,
            pending.mode,
            effect=pending.effect,
            may_counter=counter,
            may_charge=charge,
        )
    )


def _strike(
    table: Table, fight: Fight, monster: Monster, target: Combatant, effect: Effect | None, split: bool
) -> None:
    """An attack on another monster, or on a character who has fallen and is hit with no roll."""
    if not living(target):
        return
    combat, trial = table.systems.combat, None
    if isinstance(target, Monster) and not target.helpless:
        trial = combat.duel(monster, target).roll(table.dice)
    table.emit(MonsterAttacked(who(monster), who(target), trial is None or trial.success, trial))
    if trial and not trial.success:
        return
    if effect is None:
        armour = combat.soak(target.armour) if isinstance(target, Monster) else armour_of(table, target)
        damage(table, target, monster_blow(table, monster, armour, split=split).roll(table.dice))
    elif isinstance(target, Monster):
        afflict_monster(table, fight, target, FROM_EFFECT[effect])
