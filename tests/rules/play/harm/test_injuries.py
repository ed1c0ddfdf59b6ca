"""The injury table, row by row, and injuries that compound or heal."""

import pytest

from rules.actions import acts, fights
from rules.actions.attacking import attack, roll_hit_dice
from rules.actions.casting import cast
from rules.actions.clock import pass_time
from rules.actions.defending import defend
from rules.actions.rolls import roll_injury
from rules.actions.rounds import next_round
from rules.actions.rulings import cure, kill
from rules.clock import DAY
from rules.events.combat import Exchanged
from rules.events.harm import Injured, InjuryHealed
from tests.rules.table import ORC, Game, refused, skirmish


def injuries(game):
    clock = game.state.campaign.clock
    return [(i.kind, i.side, i.heals_at and (i.heals_at - clock) / DAY) for i in game["Brona"].injuries]


@pytest.mark.parametrize(
    ("dice", "kind", "side"),
    [
        ("1 2", "arm", "left"),
        ("1 1", "arm", "right"),
        ("2 4", "eye", "left"),
        ("2 3", "eye", "right"),
        ("3 6", "leg", "left"),
        ("3 5", "leg", "right"),
        ("4", "scars", None),
        ("5", "enfeebled", None),
        ("6", "skull", None),
    ],
)
@pytest.mark.parametrize(("length", "days", "unit"), [("short", 5, "days"), ("long", 35, "weeks")])
def test_rows_sides_and_durations(dice, kind, side, length, days, unit):
    game = Game().hero()
    game.ann(roll_injury, length, dice=f"{dice} 2 3")
    assert injuries(game) == [(kind, side, days)]
    assert game.rolled == ["1d6 injury", *["1d6 side"] * bool(side), f"2d6 {unit}"]
    told = game.the(Injured)
    assert (told.minutes, told.compounded) == (days * DAY, False)
    assert kind in told.injury.name and (side or "") in told.injury.name and told.injury.effect


@pytest.mark.parametrize(
    ("days_left", "length", "dice", "days"),
    [
        (13, "short", "1 2", 21),
        (13, "long", "14 1 2 3", 42),
        (13, "long", "13", None),
        (14, "short", "", None),
        (14, "long", "", None),
    ],
)
def test_compounding_goes_by_the_time_left(days_left, length, dice, days):
    game = Game().hero(abilities="con 15")
    game.ann(roll_injury, "long", dice="4 1 2")
    game.ref(pass_time, days=21 - days_left)
    game.ann(roll_injury, length, dice=f"4 {dice}")
    assert (injuries(game), game.the(Injured).compounded) == ([("scars", None, days)], True)


def test_each_side_compounds_apart_in_its_place_and_the_permanent_stays():
    game = Game().hero()
    for dice in ("3 1 2 3", "3 2 6 6", "3 5 1 2", "3 3", "3 3"):
        game.ann(roll_injury, "short", dice=dice)
    assert injuries(game) == [("leg", "right", None), ("leg", "left", 12)]
    game.ref(pass_time, days=400)
    assert injuries(game) == [("leg", "right", None)]


def test_an_injury_heals_on_the_minute_even_for_someone_away():
    game = Game().hero()
    game.ann(roll_injury, "short", dice="4 1 1")
    game["Brona"].away = True
    game.ref(pass_time, turns=5, hours=47)
    assert len(injuries(game)) == 1
    game.ref(pass_time, turns=1)
    assert (injuries(game), game.the(InjuryHealed).injury.kind) == ([], "scars")


def test_the_dead_mend_untold():
    game = Game().hero()
    game.ann(roll_injury, "short", dice="4 1 1")
    game.ref(kill, "Brona")
    game.ref(pass_time, days=2)
    assert (injuries(game), game.story) == ([], ["TimePassed"])


def test_curing():
    game = Game().hero().injure("left arm", "right arm", "skull", "scars")
    with refused("Say which"):
        game.ref(cure, "Brona", "arm")
    with refused("No injury matches"):
        game.ref(cure, "Brona", "leg")
    game.ref(cure, "Brona", "arm (left)")
    game.ref(cure, "Brona", "SKULL")
    assert injuries(game) == [("arm", "right", None), ("scars", None, None)]
    game.ref(cure, "Brona", "all")
    assert injuries(game) == []


@pytest.mark.parametrize(
    ("hurt", "weapon", "why"),
    [
        *[(["left arm"], weapon, "two hands") for weapon in ("two-handed sword", "staff", "long bow", "crossbow")],
        (["left arm", "right arm"], "dagger", "both arms"),
        (["left eye", "right eye"], "sling", "blind"),
    ],
)
def test_weapons_that_injuries_rule_out(hurt, weapon, why):
    with refused(why):
        skirmish(weapon).injure(*hurt).ann(attack, weapon=weapon)


def test_the_blind_cannot_throw():
    with refused("blind"):
        skirmish("dagger").injure("left eye", "right eye").ann(attack, style="throw")


@pytest.mark.parametrize(
    ("hurt", "weapon", "expected"),
    [
        (["left arm"], "axe", {}),
        (["left arm"], "sling", {}),
        (["left arm", "right arm"], None, {"unarmed": -4}),
        (["left eye"], "sling", {"eye": -2}),
        (["left eye"], "axe", {}),
        (["left eye", "right eye"], "axe", {"blind": -4}),
        (["left leg", "scars"], "axe", {}),
        (["enfeebled"], "axe", {"enfeebled": -2}),
        (["enfeebled"], "sling", {"enfeebled": -2}),
        (["skull"], "axe", {"berserk": 2}),
        (["skull"], "sling", {}),
    ],
)
def test_injuries_on_an_attack(hurt, weapon, expected):
    game = skirmish(weapon).injure(*hurt)
    game.ann(attack, dice="2" if weapon == "sling" else "2 1")
    assert game.modifiers == {"combat": 2} | expected


@pytest.mark.parametrize(
    ("hurt", "options", "expected"),
    [
        (["left arm"], {"mode": "missile"}, {}),
        (["left eye", "right eye"], {"counter": True}, {}),
        (["enfeebled"], {}, {"enfeebled": -2}),
        (["skull"], {}, {"berserk": -2}),
        (["skull"], {"mode": "missile"}, {"shield": 2}),
        (["skull"], {"mode": "missile", "charge": True}, {"shield": 2, "berserk": -2}),
    ],
)
def test_injuries_on_a_defence(hurt, options, expected):
    game = skirmish("axe, shield").injure(*hurt)
    game.ann(defend, "Orc", **options, dice="2 1")
    assert game.modifiers == {"combat": 2} | expected


def test_injuries_do_not_touch_initiative():
    game = skirmish().injure("enfeebled")
    game.ref(next_round, dice="10")
    assert game["Brona"].stance.ahead


@pytest.mark.parametrize(
    ("vocation", "d20", "works"),
    [("magic-user", 13, True), ("magic-user", 14, False), ("cleric", 8, True), ("cleric", 9, False)],
)
def test_a_cracked_skull_needs_a_check_to_cast_and_a_failure_keeps_the_spell(vocation, d20, works):
    game = Game().hero(vocation=vocation, abilities="int 13 wis 8", spells="light").injure("skull")
    game.ann(cast, "light", dice=str(d20))
    assert (game["Brona"].spells[0].spent, "SpellWorked" in game.story) == (works, works)


def berserker(carrying="short bow, axe", foes=ORC):
    """With her one hit die still to throw."""
    game = Game().hero(gear=carrying).injure("skull")
    game.ref(fights.start, foes)
    return game


@pytest.mark.parametrize(("foes", "d20", "engaged"), [(ORC, 10, []), (ORC, 11, ["Orc"]), (None, 11, [])])
def test_a_berserker_checks_wis_after_the_throw_or_plunges_in(foes, d20, engaged):
    game = berserker(foes=foes)
    game.ann(roll_hit_dice, dice=f"6 {d20}")
    assert game.engaged() == engaged


@pytest.mark.parametrize("action", [(attack, "Orc", "short bow"), (acts.hide,)])
def test_a_plunge_stops_what_it_rules_out_and_is_not_taken_back(action):
    game = berserker()
    game.ann(*action, dice="6 11")
    assert (game.engaged(), game.story) == (["Orc"], ["PoolThrown", "Tested", "Remarked"])


def test_a_plunge_leaves_a_melee_attack_to_go_on():
    game = berserker("axe")
    game.ann(attack, dice="6 11  9 3")
    assert game.hp("Orc") == 87


@pytest.mark.parametrize(
    ("options", "move"),
    [
        ({"mode": "missile", "charge": True}, "defence"),
        ({"mode": "missile", "counter": True}, "defence"),
        ({"counter": True}, "counter"),
    ],
)
def test_a_plunge_makes_a_plain_defence_of_an_answer_at_a_distance(options, move):
    game = berserker()
    game.ann(defend, "Orc", **options, dice="6 11  5 1")
    assert (game.the(Exchanged).move, game.modifiers["berserk"]) == (move, -2)


def test_the_pool_is_thrown_before_the_check_to_cast():
    game = berserker()
    game.ann(cast, "light", dice="6 10 10")
    assert game.rolled == ["1d6 hit dice", "1d20 WIS check", "1d20 INT check"]


@pytest.mark.parametrize(("dice", "engaged"), [("11", ["Orc"]), ("10 10", [])])
def test_a_berserker_checks_wis_to_disengage_or_loses_the_action(dice, engaged):
    game = skirmish().injure("skull")
    game.ann(attack, dice="8 1")
    game.ref(next_round, dice="10")
    game.ann(acts.disengage, dice=dice)
    assert (game.engaged(), game["Brona"].stance.acted) == (engaged, True)


@pytest.mark.parametrize("hurt", [["left eye", "right eye"], ["left arm"]])
def test_the_default_weapon_is_one_that_can_still_be_used(hurt):
    game = skirmish("short bow, axe").injure(*hurt)
    game.ann(attack, dice="14 1")
    assert game.the(Exchanged).weapon == "axe"
