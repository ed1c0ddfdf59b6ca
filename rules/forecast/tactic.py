"""The plain tactic that both sides follow in a forecast. It only chooses: the rules do the rest."""

from rules.actions import acts
from rules.actions.defending import incoming_of, may_counter
from rules.actions.monster_attacks import monster_attack
from rules.characters.character import Character
from rules.characters.wielding import empty_handed
from rules.fight import Fight
from rules.monsters.monster import Monster
from rules.play.engagement import foes_of
from rules.play.exchanges.attack import Attack, carry_out
from rules.play.exchanges.defence import IncomingAttack, counter_weapon, launch, meet, usual_mode
from rules.play.exchanges.weapon_choice import choose_weapon
from rules.play.joining import throw_pool
from rules.play.turns import has_action, has_combat_roll, ready_to_answer
from rules.table import Table


def play_round(table: Table, fight: Fight) -> None:
    """Whatever is left of the open round."""
    party = table.combatants(fight)
    for hero in party:
        if hero.stance.ahead:
            _take_turn(table, fight, hero)
    _allies_attack(table, fight)
    _foes_attack(table, fight, party)
    for hero in party:
        _take_turn(table, fight, hero)


def answer_waiting(table: Table, fight: Fight) -> None:
    while fight.waiting:
        pending = fight.waiting.pop(0)
        _defend(table, fight, incoming_of(fight, table.state.characters[pending.target], pending))


def _take_turn(table: Table, fight: Fight, hero: Character) -> None:
    if not (hero.up and has_action(fight, hero) and has_combat_roll(table, fight, hero)):
        return
    throw_pool(table, hero)
    foe = _foe_for(table, fight, hero)
    if foe is None:
        return
    if hero.stance.prone:
        acts.stand(table, hero.name)
        return
    close = bool(hero.stance.engaged or hero.stance.grappled) or foe.id in _engaged(table, fight)
    weapon = choose_weapon(table, hero, None, None, close=close)
    if weapon.missile and (hero.stance.engaged or hero.stance.grappled):
        weapon = empty_handed(hero)
    if weapon.name in hero.stance.unloaded:
        acts.reload(table, hero.name)
        return
    carry_out(table, fight, Attack(hero, foe, weapon))
    _cleave(table, fight, hero)


def _cleave(table: Table, fight: Fight, hero: Character) -> None:
    while hero.stance.kills and has_combat_roll(table, fight, hero) and (foe := _foe_for(table, fight, hero)):
        weapon = choose_weapon(table, hero, None, None, close=True)
        carry_out(table, fight, Attack(hero, foe, empty_handed(hero) if weapon.missile else weapon, cleave=True))


def _engaged(table: Table, fight: Fight) -> set[int]:
    return {monster for hero in table.combatants(fight) for monster in hero.stance.engaged}


def _foe_for(table: Table, fight: Fight, hero: Character) -> Monster | None:
    """The foe engaged, else the first that nobody is fighting, else the first."""
    for monster in foes_of(fight, hero):
        if not monster.ally:
            return monster
    engaged = _engaged(table, fight)
    return min(fight.foes, key=lambda monster: monster.id in engaged, default=None)


def _allies_attack(table: Table, fight: Fight) -> None:
    for monster in fight.monsters:
        if monster.ally and ready_to_answer(fight, monster) and (foes := fight.foes):
            monster_attack(table, monster.name, foes[0].name)


def _foes_attack(table: Table, fight: Fight, party: list[Character]) -> None:
    """Those that fall on one character in one way are a gang. A monster with more attacks comes again."""
    attackers = launch(table, fight, [m for m in fight.monsters if not m.acted and m.standing and not m.ally])
    for wave in range(max([monster.attacks for monster in attackers], default=0)):
        targets = [hero for hero in party if hero.up and not hero.stance.hidden]
        if not targets:
            return
        for incoming in _share_out(table, fight, [m for m in attackers if m.attacks > wave and m.hp], targets):
            if incoming.character.up:
                _defend(table, fight, incoming)


def _share_out(table: Table, fight: Fight, attackers: list[Monster], targets: list[Character]) -> list[IncomingAttack]:
    """Each goes for a character that it is engaged with, else for whoever has the fewest foes."""
    opponent = {monster: hero for hero in reversed(targets) for monster in hero.stance.engaged}
    beset = {hero.id: len(hero.stance.engaged) for hero in targets}
    gangs: dict[tuple[int, str], IncomingAttack] = {}
    for monster in attackers:
        hero = opponent.get(monster.id)
        if hero is None:
            hero = min(targets, key=lambda target: beset[target.id])
            beset[hero.id] += 1
        mode = usual_mode(table, fight, [monster])
        gangs.setdefault((hero.id, mode), IncomingAttack(hero, [], mode)).attackers.append(monster)
    return list(gangs.values())


def _defend(table: Table, fight: Fight, incoming: IncomingAttack) -> None:
    hero = incoming.character
    throw_pool(table, hero)
    if has_action(fight, hero) and table.systems.combat.single_roll and may_counter(table, fight, incoming):
        incoming.counter = counter_weapon(table, incoming)
    meet(table, fight, incoming)
    if incoming.counter:
        _cleave(table, fight, hero)
