"""What each side chooses to do in a forecast."""

from rules.actions.rounds import next_round
from rules.events import combat
from rules.forecast.tactic import play_round
from tests.rules.odds.harness import hero, stage


class Steady:
    """Every d20 shows 19, and any other die 3."""

    def roll(self, count, sides, purpose):
        return combat.Roll(purpose, sides, (19 if sides == 20 else 3,) * count)


def moves(table, *, ahead=True):
    table.dice = Steady()
    next_round(table)
    for character in table.combatants(table.fight):
        character.stance.ahead = ahead
    table.events.clear()
    play_round(table, table.fight)
    told = []
    for event in table.events:
        match event:
            case combat.Exchanged():
                told.append((event.who.name, event.move, event.foe and event.foe.name, event.weapon, event.gang))
            case combat.Remarked():
                told.append((event.who.name, event.remark))
            case combat.MonsterAttacked():
                told.append((event.who.name, "attack", event.target.name))
    return told


def test_each_takes_a_foe_and_the_rest_spread_out_in_gangs():
    table = stage("6 orcs HD 1 HP 50")
    hero(table, "Ann")
    hero(table, "Bo")
    assert moves(table) == [
        ("Ann", "attack", "Orc 1", None, 1),
        ("Bo", "attack", "Orc 2", None, 1),
        ("Ann", "defence", "Orc 3", None, 2),
        ("Bo", "defence", "Orc 4", None, 2),
    ]


def test_those_behind_counter_and_a_fighter_cleaves():
    table = stage("3 orcs HD 1 HP 1")
    hero(table, vocation="fighter", gear="axe")
    assert [move[1:3] for move in moves(table, ahead=False)] == [
        ("counter", "Orc 1"),
        ("cleave", "Orc 2"),
        ("cleave", "Orc 3"),
    ]


def test_a_monster_makes_all_its_attacks():
    table = stage("Bear HD 4 HP 50")
    table.fight.monsters[0].attacks = 3
    hero(table)
    assert [move[1] for move in moves(table, ahead=False)] == ["counter", "defence", "defence"]


def test_the_prone_stand_and_a_crossbow_is_reloaded():
    table = stage("Orc HD 1 HP 50 short bow")
    hero(table, "Ann").stance.prone = True
    hero(table, "Bo", gear="crossbow").stance.unloaded = ["crossbow"]
    assert [move[:2] for move in moves(table)[:2]] == [("Ann", "stand"), ("Bo", "reload")]


def test_archers_keep_out_of_a_melee_if_they_can():
    table = stage("Orc HD 1 HP 50")
    hero(table, "Ann", gear="short bow").stance.engaged = [table.fight.monsters[0].id]
    hero(table, "Bo", gear="short bow, dagger")
    assert [move[3] for move in moves(table)] == ["bare hands", "dagger"]


def test_an_ally_fights_and_is_not_attacked():
    table = stage("Dog HD 1", "Orc HD 1 HP 50")
    table.fight.monsters[0].conditions.append("ally")
    hero(table).stance.engaged = [table.fight.monsters[0].id]
    assert [move[:3] for move in moves(table)] == [("Brona", "attack", "Orc"), ("Dog", "attack", "Orc")]


def test_the_hidden_are_not_attacked():
    table = stage("Orc HD 1 HP 50")
    hero(table).stance.hidden = True
    assert [move[1] for move in moves(table, ahead=False)] == ["attack"]


def test_monsters_reach_the_back_rank_only_when_five_are_on_the_front():
    table = stage("6 orcs HD 1 HP 50")
    hero(table, "Mab", vocation="magic-user")
    hero(table, "Ann")
    assert [(move[0], move[4]) for move in moves(table, ahead=False)] == [("Ann", 5), ("Mab", 1)]
