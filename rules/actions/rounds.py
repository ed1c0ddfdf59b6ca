"""Rounds, and the rolls that frame a fight: surprise, reaction and morale."""

from bisect import bisect_right

from rules import limits
from rules.actions.defending import find_attackers
from rules.characters.abilities import morale_check, retainer_morale
from rules.characters.character import Character
from rules.dice.contest import Contest, Modifier, total
from rules.effects.powers import UNDEAD
from rules.events.base import Who, who
from rules.events.combat import (
    Left,
    MonstersActed,
    MoraleOffered,
    ReactionRolled,
    RoundBegan,
    RoundEnded,
    SurpriseRolled,
    Tested,
)
from rules.fight import Fight, Side
from rules.lookup import Combatant, any_character, find_combatants, standing
from rules.monsters.groups import grouped
from rules.monsters.monster import Monster
from rules.play.calls import awaited
from rules.play.conditions import afflict, reveal
from rules.play.durations import close_a_round, count_a_round
from rules.play.effects import show_power
from rules.play.exchanges.waiting import defend_all
from rules.play.initiative import roll_initiative
from rules.play.joining import withdraw
from rules.play.magic import begin_spell, resolve_spell
from rules.play.manoeuvres import get_up, struggle
from rules.play.monster_turn import attacks_by
from rules.play.orders import call_for_defence, follow_orders
from rules.play.powers import remind_of_other_actions
from rules.play.spell_slots import take_casting
from rules.play.targeting import ready, why_none_can_act
from rules.play.turns import let_pass
from rules.refusal import Refusal
from rules.table import Table

SIDES: tuple[Side, ...] = ("party", "monsters")
SURPRISED_ON = 2
REACTIONS = ("hostile", "negative", "uncertain", "positive", "enthusiastic")
_REACTION_STEPS = (3, 6, 9, 12)


def next_round(table: Table, threat: int | None = None) -> None:
    table.referee_only("call for initiative")
    fight = table.require_fight()
    if threat is not None:
        limits.within(threat, 0, limits.MONSTER_HD, "A threat")
    if fight.phase == "open":
        _last_exchanges(table, fight)
        table.emit(RoundEnded(fight.round))
        _after_the_exchanges(table, fight)
    defend_all(table, fight)
    fight.round, fight.phase = fight.round + 1, "open"
    count_a_round(table, fight)
    for character in table.combatants(fight):
        stance = character.stance
        stance.acted, stance.ahead, stance.rolls, stance.kills = stance.casting is not None, False, 0, 0
    for stance in fight.departed.values():
        stance.acted, stance.ahead, stance.rolls = False, False, 0
    for monster in fight.monsters:
        monster.acted = monster.stunned or monster.casting is not None
        monster.stunned_in = fight.round if monster.stunned else None
    if fight.round == 1:
        _catch_surprised(table, fight)
    rising = [event for monster in fight.monsters if (event := get_up(fight, monster))]
    party = [character for character in table.combatants(fight) if character.up and not character.helpless]
    trials, rolls = roll_initiative(table, fight, party, threat)
    ahead, behind = (tuple(who(c) for c in party if c.stance.ahead is first) for first in (True, False))
    surprised = tuple(fight.surprised) if fight.round == 1 else ()
    table.emit(RoundBegan(fight.round, ahead, behind, trials=trials, rolls=rolls, surprised=surprised))
    table.events += rising  # They got up before initiative, but it is the round's news.
    _offer_morale(table, fight)
    for character in table.combatants(fight):
        begin_spell(table, character)
    follow_orders(table, fight)


def end_round(table: Table) -> None:
    table.referee_only("end a round")
    fight = table.require_fight()
    if fight.phase != "open":
        raise Refusal("No round is open. Begin one with /round next.")
    table.emit(RoundEnded(fight.round))
    _last_exchanges(table, fight)
    _after_the_exchanges(table, fight)


def _last_exchanges(table: Table, fight: Fight) -> None:
    defend_all(table, fight)
    follow_orders(table, fight, round_ending=True)


def _after_the_exchanges(table: Table, fight: Fight) -> None:
    casters: list[Combatant] = [*table.combatants(fight), *fight.monsters]
    for caster in casters:
        if casting := take_casting(caster):
            resolve_spell(table, caster, casting)
    for monster in fight.monsters:
        struggle(table, monster)
    for character in table.combatants(fight):
        character.stance.kills = 0
        if character.stance.aim_until <= fight.round:
            character.stance.aim = None
    for monster in fight.monsters:
        if monster.stunned_in == fight.round:
            monster.stunned_in = None
    close_a_round(table, fight)
    fight.phase, fight.monsters_acted = "declaring", False


def monsters_act(table: Table, who: str | None = None) -> None:
    """Those named, or all, attack targets of their own choosing."""
    table.referee_only("make monsters attack")
    fight = table.require_fight()
    named = {monster.id for monster in (find_attackers(table, who) if who else fight.monsters)}
    monsters = [monster for monster in fight.monsters if monster.id in named]
    reveal(table, monsters if who else [])
    if why := why_none_can_act(table, fight, monsters):
        raise Refusal(why)
    table.emit(MonstersActed())
    remind_of_other_actions(table, ready(fight, monsters))
    if not fight.in_rounds:
        count_a_round(table, fight)
    for incoming in attacks_by(table, fight, monsters):
        call_for_defence(table, fight, incoming, may_wait=len(fight.waiting) < limits.WAITING_ATTACKS)
    if not fight.in_rounds:
        close_a_round(table, fight)
    fight.monsters_acted |= fight.in_rounds and not who
    follow_orders(table, fight)


def resolve(table: Table) -> None:
    """Roll for the rest: plain defences, and a pass for whoever was called on and hasn't acted."""
    table.referee_only("roll for the rest")
    fight = table.require_fight()
    defending, acting = awaited(table, fight)
    if not defending and not acting:
        raise Refusal("No attack is waiting, and nobody is yet to act. Go on with /round monsters or /round next.")
    defend_all(table, fight)
    for character in acting:
        if character.up:
            let_pass(table, fight, character)
    follow_orders(table, fight)


def _catch_surprised(table: Table, fight: Fight) -> None:
    for character in table.combatants(fight):
        character.stance.acted |= "party" in fight.surprised
    for monster in fight.monsters:
        monster.acted |= ("party" if monster.ally else "monsters") in fight.surprised


def _offer_morale(table: Table, fight: Fight) -> None:
    """Once for each fallen leader, and once for each group that is half gone."""
    enemies = [monster for monster in fight.in_view if not monster.ally]
    leaders = [m.name for m in enemies if m.leader and not m.standing and m.name not in fight.shaken]
    fearless = {monster.id for monster in enemies if table.applies_effects and UNDEAD in monster.seen}
    groups = [
        name
        for name, members in grouped([monster for monster in enemies if monster.id not in fearless]).items()
        if name not in fight.shaken and 0 < 2 * sum(monster.standing for monster in members) <= len(members)
    ]
    if (leaders or groups) and any(monster.id not in fearless for monster in fight.foes):
        fight.shaken += leaders + groups
        table.emit(MoraleOffered(tuple(leaders), tuple(groups)))


def surprise(table: Table) -> None:
    table.referee_only("roll for surprise")
    fight = table.require_fight()
    if fight.round > 1 or (fight.round == 1 and fight.phase != "open"):
        raise Refusal("Surprise counts only in round 1, which is over. Take an action away with /ref set acted:true.")
    rolls = tuple(table.dice.roll(1, 6, side) for side in SIDES)
    fight.surprised = [side for side, roll in zip(SIDES, rolls, strict=True) if roll.total <= SURPRISED_ON]
    if fight.round == 1:
        _catch_surprised(table, fight)
    table.emit(SurpriseRolled(tuple(fight.surprised), rolls))


def reaction(table: Table, speaker: str | None = None) -> None:
    table.referee_only("roll for reaction")
    character = any_character(table, speaker) if speaker else None
    modifiers = (Modifier("scars", -1),) if character and character.injured("scars") else ()
    roll = table.dice.roll(2, 6, "reaction")
    mood = REACTIONS[bisect_right(_REACTION_STEPS, roll.total + total(modifiers))]
    table.emit(ReactionRolled(who(character) if character else None, roll, modifiers, mood))


def morale(table: Table, named: str | None = None) -> None:
    """One check for each group of monsters, and one for each retainer named. Those who fail flee."""
    table.referee_only("check morale")
    fight = table.require_fight()
    checking = find_combatants(table, named, standing) if named else [*fight.foes]
    monsters = [one for one in checking if isinstance(one, Monster) and one.standing]
    retainers = [one for one in checking if isinstance(one, Character) and one.employer and one.up]
    retainers = [retainer for retainer in retainers if retainer.fight == table.place]
    if not monsters and not retainers:
        raise Refusal("Only standing monsters and retainers in this fight check morale. See /status for who they are.")
    for group, members in grouped(monsters).items():
        checker = _together(group, members)
        undead = [monster for monster in members if UNDEAD in monster.powers]
        if undead:
            show_power(table, undead[0], UNDEAD, told_as=_together(group, undead))
        mortal = [monster for monster in members if monster not in undead or not table.applies_effects]
        if mortal and not _holds(table, checker, morale_check(max(monster.morale for monster in mortal), secret=True)):
            for monster in mortal:
                afflict(table, monster, "fled")
    for retainer in retainers:
        if not _holds(table, who(retainer), retainer_morale(table.state.characters[retainer.employer or 0])):
            withdraw(fight, retainer)
            table.emit(Left(who(retainer)))


def _together(group: str, members: list[Monster]) -> Who:
    if len(members) == 1:
        return who(members[0])
    return Who(f"{group} ×{len(members)}", monster=members[0].id, hidden=any(one.hidden for one in members))


def _holds(table: Table, checker: Who, contest: Contest) -> bool:
    trial = contest.roll(table.dice)
    table.emit(Tested("morale", checker, trial))
    return trial.success
