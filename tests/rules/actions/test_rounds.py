"""Initiative, actions, surprise, reaction and morale."""

import pytest

from rules.actions import acts, fights
from rules.actions.attacking import attack, roll_hit_dice
from rules.actions.defending import defend
from rules.actions.monster_attacks import monster_attack
from rules.actions.rounds import end_round, morale, next_round, reaction, surprise
from rules.actions.rulings import condition, kill
from rules.events.combat import MoraleOffered, ReactionRolled, RoundBegan
from tests.rules.table import Game, refused, skirmish

BAND = "Troll HD 5 HP 9\nCaptain HD 3 HP 9 leader\n4 Rat HD 1 HP 1"


def ahead(game):
    return [one.name for one in game.the(RoundBegan).ahead]


@pytest.mark.parametrize(
    ("marked", "word", "threat", "target"),
    [
        ("Rat", "wet", None, 13),
        ("Rat", "wet", 0, 10),
        ("Captain", "fled", None, 15),
        ("Captain, Troll", "ally", None, 11),
        ("monsters", "fled", None, 10),
    ],
)
def test_initiative_is_against_the_threat_set_else_a_leaders_else_the_highest(marked, word, threat, target):
    game = skirmish(foes=BAND).friend()
    game.ref(condition, marked, word)
    game.ref(next_round, threat, dice=f"{target - 3} {target - 2}")
    assert (ahead(game), [one.name for one in game.the(RoundBegan).behind], game.fight.round) == (
        ["Wick"],
        ["Brona"],
        1,
    )


@pytest.mark.parametrize(
    ("settings", "dice", "first"),
    [
        ({"initiative": "dexterity"}, "14 11", ["Brona"]),
        ({"initiative": "dexterity", "combat": "classic"}, "15 10", ["Wick"]),
        ({"initiative": "side"}, "3 3", ["Brona", "Wick"]),
        ({"initiative": "side"}, "3 4", []),
        ({"combat": "classic"}, "4 3", ["Brona", "Wick"]),
    ],
)
def test_the_other_forms_of_initiative(settings, dice, first):
    game = skirmish(sheet={"abilities": "dex 14"}, **settings).friend()
    game.ref(next_round, dice=dice)
    assert ahead(game) == first
    assert game.rolled in (["1d20 DEX check"] * 2, ["1d6 party", "1d6 monsters"])


def test_a_retainer_goes_with_an_employer_who_is_up():
    game = skirmish().hero("Tam", level=0, hp=4, employer="Brona")
    game.ann(roll_hit_dice, character="Tam")
    game.ref(next_round, dice="10")
    assert ahead(game) == ["Brona", "Tam"]
    game.ref(kill, "Brona")
    game.ref(next_round, dice="11")
    assert (ahead(game), game["Brona"].stance.ahead) == ([], False)


def test_a_player_has_one_action_a_round_and_a_referee_may_override_that():
    game = skirmish()
    with refused("free-form"):
        game.ann(acts.pass_turn)
    game.ref(next_round, dice="10")
    game.ann(attack, dice="10 1")
    assert game["Orc"].acted
    with refused("one action a round"):
        game.ann(attack)
    game.ref(attack, character="Brona", dice="9")
    assert (game.remarks, game.hp()) == (["second action"], 30)
    game.ref(end_round)
    with refused("isn't open yet"):
        game.ann(attack)
    game.ref(next_round, dice="10")
    game.ann(attack, dice="9 4")
    assert (game.fight.round, game.hp()) == (2, 26)


def test_a_foe_that_could_not_answer_keeps_its_action():
    game = skirmish("sling")
    game.ref(next_round, dice="10")
    game.ann(attack, dice="9")
    assert not game["Orc"].acted


def test_leaving_and_rejoining_gives_no_second_action_until_the_next_round():
    game = skirmish()
    game.ref(next_round, dice="10")
    game.ann(acts.pass_turn)
    game.ref(fights.leave, "Brona")
    with refused("already acted"):
        game.ann(attack)
    game.ref(next_round)
    game.ann(attack, dice="10 1")
    assert game.hp("Orc") == 89


@pytest.mark.parametrize(
    ("action", "why"),
    [((end_round,), "No round is open"), ((next_round, 101), "0 to 100"), ((morale, "Brona"), "Only standing")],
)
def test_refusals(action, why):
    with refused(why):
        skirmish().ref(*action)


@pytest.mark.parametrize("action", [attack, acts.disengage, defend])
def test_free_form_a_stun_lasts_for_one_exchange(action):
    game = skirmish()
    game.ann(attack, dice="10 1")
    game.ref(condition, "Orc", "stunned")
    game.ann(defend, "Orc") if action is defend else game.ann(action, dice="9")
    game.ann(attack, dice="9 4")
    assert game.hp() == 26


@pytest.mark.parametrize(("acted", "lost"), [(False, [True, False, False]), (True, [True, True, False])])
def test_in_rounds_a_stun_takes_the_next_action(acted, lost):
    game = skirmish()
    game.ref(next_round, dice="10")
    game["Orc"].acted = acted
    game.ref(condition, "Orc", "stunned")
    for expected in lost:
        assert (game["Orc"].stunned, game["Orc"].acted) == (expected, expected)
        game.ref(next_round, dice="10")


@pytest.mark.parametrize("acted", [False, True])
def test_lifting_a_stun_gives_back_only_an_action_that_it_took(acted):
    game = skirmish()
    game.ref(next_round, dice="10")
    game["Orc"].acted = acted
    game.ref(condition, "Orc", "stunned")
    game.ref(condition, "Orc", "stunned", remove=True)
    assert (game["Orc"].stunned, game["Orc"].acted) == (False, acted)


@pytest.mark.parametrize(
    ("dice", "party", "foes"), [("2 3", True, False), ("3 2", False, True), ("1 1", True, True), ("6 3", False, False)]
)
@pytest.mark.parametrize("late", [False, True])
def test_the_surprised_have_no_action_in_round_one(dice, party, foes, late):
    game = skirmish(foes="Orc HD 2 HP 9\nDog HD 1 HP 4")
    game.ref(condition, "Dog", "ally")
    for action, faces in [(surprise, dice), (next_round, "10")][:: -1 if late else 1]:
        game.ref(action, dice=faces)
    assert (game["Brona"].stance.acted, game["Dog"].acted, game["Orc"].acted) == (party, party, foes)
    if party:
        with refused("is surprised"):
            game.ann(attack)
    game.ref(end_round)
    with refused("only in round 1"):
        game.ref(surprise)
    game.ref(next_round, dice="10")
    assert (game["Brona"].stance.acted, game["Orc"].acted, game.the(RoundBegan).surprised) == (False, False, ())
    with refused("only in round 1"):
        game.ref(surprise)


@pytest.mark.parametrize(
    ("dice", "plain", "scarred"),
    [
        ("1 1", "hostile", "hostile"),
        ("1 2", "negative", "hostile"),
        ("2 2", "negative", "negative"),
        ("3 3", "uncertain", "negative"),
        ("3 4", "uncertain", "uncertain"),
        ("4 5", "positive", "uncertain"),
        ("6 6", "enthusiastic", "positive"),
    ],
)
def test_reaction(dice, plain, scarred):
    game = Game().hero().hero("Wick").injure("scars")
    for speaker, expected in [(None, plain), ("Wick", plain), ("Brona", scarred)]:
        game.ref(reaction, speaker, dice=dice)
        assert game.the(ReactionRolled).reaction == expected


def test_each_group_flees_if_two_dice_are_over_its_morale():
    game = skirmish(foes="2 Rat HD 1 HP 1\nOrc HD 2 HP 9\nTroll HD 5 HP 9 ML 10")
    game.ref(morale, dice="4 4  3 4  5 5")
    assert ([monster.name for monster in game.fight.foes], game.rolled) == (["Orc", "Troll"], ["2d6 morale"] * 3)
    game.ref(morale, "Troll", dice="5 6")
    assert game["Troll"].conditions == ["fled"]


@pytest.mark.parametrize(("dice", "stays"), [("3 4", True), ("4 4", False)])
def test_retainers_check_morale_too(dice, stays):
    game = skirmish().hero("Tam", hp=4, employer="Brona").hero("Cook", employer="Brona")
    game.ann(roll_hit_dice, character="Tam")
    game.ref(morale, "party, Cook", dice=dice)
    assert (game["Tam"].fight is not None) == stays


def test_a_check_is_offered_once_when_a_leader_or_half_a_group_has_fallen():
    game = skirmish(foes=BAND)

    def offered(killing):
        game.ref(kill, killing)
        game.ref(next_round, dice="10")
        return [(offer.leaders, offer.groups) for offer in game.told(MoraleOffered)]

    assert offered("Rat 1") == []
    assert offered("Rat 2") == [((), ("Rat",))]
    assert offered("Captain") == [(("Captain",), ())]
    assert offered("Rat 3") == []
    game = skirmish(foes=BAND)
    assert offered("monsters") == []


def test_surprise_holds_for_those_who_join_in_round_one():
    game = skirmish().hero("Late", hp=9)
    game.ref(surprise, dice="1 5")
    game.ref(next_round, dice="10")
    with refused("Late is surprised"):
        game.ann(attack, character="Late")


@pytest.mark.parametrize(
    ("charisma", "injuries", "score"), [(6, [], 6), (14, [], 7), (15, [], 8), (10, ["scars"], 6), (18, ["scars"], 7)]
)
def test_a_retainers_morale_goes_by_the_employers_charisma_and_scars(charisma, injuries, score):
    game = skirmish(sheet={"abilities": f"cha {charisma}"}, con_scale="bx").injure(*injuries)
    game.hero("Hob", hp=5, employer="Brona", abilities="cha 3").injure("scars", name="Hob")
    game.ann(roll_hit_dice, character="Hob")
    game.ref(morale, "Hob", dice=f"4 {score - 4}")
    assert game["Hob"].fight is not None
    game.ref(morale, "Hob", dice=f"4 {score - 3}")
    assert game["Hob"].fight is None


def test_a_waiting_defence_is_told_before_the_rounds_end():
    game = skirmish()
    game.ref(next_round, dice="10")
    game.ref(monster_attack, "Orc", "Brona")
    game.ref(next_round, dice="19 10")
    assert game.story == ["Exchanged", "RoundEnded", "RoundBegan"]
