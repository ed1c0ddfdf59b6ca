"""Books whose lines were broken at a page's width, with prose that is full of figures."""

import textwrap

import pytest

from rules.reading.bestiary_file import read_bestiary

PROSE = [
    "One in every five is a warrior of 3 Hit Dice (145 XP), with an AC of 16 and a wicked hooked spear of bone.",
    "The tally covers the swifter sorts that graze the fen, including the fawn (1 hit die, usually), the doe (2 hit "
    "dice), and the stag (4 hit dice). They are shy of fire.",
    "Generally, 1 hit die grazers inflict 1d4 points of damage on a hit, 2 and 3 hit die grazers inflict 1d6, and 4 "
    "hit die grazers inflict 1d8. Their priests use 1d6 hit dice and their seers use 1d4 hit dice.",
    "The champion (5 HD, AC 20) is an old hand who is feared by the rest. It can be hurt only by cold iron weapons.",
    "Its spit burns for as many dice as the creature has HD. This ruins any cloth (e.g. a cloak) that it lands on.",
]
STATS = (
    "AC 14; HD 2+1; #At 1 dive or 2 claws; Dam 1d6 dive, with a bonus of 2 to hit and a like penalty to AC for the "
    "round after, or 1d3 claw; Mv 10' Fly 120' Human Form 40'; NA 1d3; Sv Fighter: 2; Ml 9; TT None; XP 75"
)
BLOCK = "Armor Class: 14\nHit Dice: 2+1\nMorale: 9"
NAMES = ["Fen Grazer", "Mire Hawk", "Medium", "Peat Eft", "Reed Cat", "Sedge Imp"]
LAYOUTS = {
    "block, then prose": lambda name, fill: f"{name}\n{BLOCK}\n" + "".join(fill(one) + "\n" for one in PROSE),
    "prose, then block": lambda name, fill: f"## {name}\n\n" + "\n\n".join([*map(fill, PROSE), BLOCK, ""]),
    "prose, then a line": lambda name, fill: f"**{name}**\n\n" + "\n\n".join([*map(fill, [*PROSE, STATS]), ""]),
    "a record": lambda name, fill: (
        (f"- name: {name}\n  hd: 2+1\n  ac: 14\n  ml: 9\n  text: |\n" + textwrap.indent(fill(" ".join(PROSE)), "    "))
        + "\n"
    ),
}


def read(text):
    found = read_bestiary(text.encode())
    return [(block.name, block.hd, block.ac, block.morale) for block in found.blocks], found.bad_rows


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_width_of_the_page_makes_no_difference(layout):
    names = [name for name in NAMES if name != "Medium" or layout != "prose, then a line"]
    for width in [*range(50, 110), 1000]:
        text = "".join(LAYOUTS[layout](name, textwrap.TextWrapper(width).fill) for name in names)
        assert read(text) == ([(name, "2+1", 14, 9) for name in names], []), width


def test_a_bullet_runs_on_under_its_indent():
    lines = [
        '- **Fen Grazer** (*Marsh Folio*, p.75 - the first "Folio (Old Style)" has none of these, which came later): '
        "HD 2, AC 4, THAC0 19, damage 1d4. That is the same bracket as the Eft's printed HD 4+1, so it stands.",
        "- **Peat Eft** (p.12): HD 4+1, AC 5, THAC0 17, damage 1d10.",
    ]
    for width in range(50, 110):
        text = "\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in lines)
        assert read(text) == ([("Fen Grazer", "2", 16, 7), ("Peat Eft", "4+1", 15, 7)], []), width


def test_long_stat_lines_stay_apart():
    text = "newt HD 1, AC 6, ML 8, armed with a rusty old spear\neft HD 2, AC 5, ML 9, armed with a rusty old sword\n"
    assert read(text) == ([("Newt", "1", 14, 8), ("Eft", "2", 15, 9)], [])


def test_names_in_capitals_win_over_a_heading_in_the_description():
    text = "".join(f"{name.upper()}\n\nIt is shy.\n\nAC 14; HD 1\n\n" for name in NAMES * 2 if name != "Medium")
    text += "BOG LAMP\n\nIt glows.\n\nUses Of The Oil\n\nIt burns well.\n\nAC 12; HD 3\n\nIt is rare.\n\nAC 11; HD 4\n"
    blocks, [(_, why)] = read(text)
    assert blocks[-1] == ("BOG LAMP", "3", 12, 7)
    assert "no name" in why


@pytest.mark.parametrize(
    "line",
    [
        "XP: 2 HD 75; 3 HD 145",
        "XP: 500 (HD 6), 1,875 (HD 12)",
        "Damage: 4d6 (7-8 HD), 5d6 (9-12 HD)",
        "Damage: 2d10 bite, AC +3 while it coils",
    ],
)
def test_figures_for_each_hd_are_part_of_their_line(line):
    assert read(f"Newt\nArmor Class: 14\nHit Dice: 2\n{line}\nMorale: - 9 (7) -\n") == ([("Newt", "2", 14, 9)], [])


@pytest.mark.parametrize("hd", ["8 (+7) to12 (+10)", "3, 4 or 5 Attacks: fist", "1d4 per level", "1 per head"])
def test_ranges_of_hd_are_refused_by_name(hd):
    blocks, [(_, why)] = read(f"Newt\nArmor Class: 14\nHit Dice: {hd}\n")
    assert not blocks
    assert "“Newt”" in why


def test_hit_points_with_their_hd():
    assert read("Newt\nArmor Class: 14\nHit Dice: 1d6 hp (1 HD)\n") == ([("Newt", "1", 14, 7)], [])


@pytest.mark.parametrize("top", ["", "| Ages | Ages | Ages | Ages |\n|---|---|---|---|\n"])
def test_a_table_of_numbered_ages_is_a_note(top):
    table = top + "| Age | 1 | 2 | 3 |\n| Hit Dice | 3 | 4 | 5 |\n| Armor Class | 15 | 16 | 17 |\n| Bite | 1 | 2 | 3 |"
    assert read(f"Drake\n{BLOCK}\n\n{table}\n\nNewt\n{BLOCK}") == (
        [("Drake", "2+1", 14, 9), ("Newt", "2+1", 14, 9)],
        [],
    )


@pytest.mark.parametrize(
    ("tops", "names"),
    [(("Mire Hawk", "6 Efts"), ["Mire Hawk", "Eft"]), (("Rating", "Rating"), ["Loft", "Cellar"])],
)
def test_the_heading_of_a_table_of_stats_is_a_name_if_each_has_its_own(tops, names):
    rooms = zip(("Loft", "Cellar"), tops, strict=True)
    text = "".join(f"## {room}\n\n| Statistic | {top} |\n|---|---|\n| AC | 11 |\n| HD | 2 |\n\n" for room, top in rooms)
    assert read(text) == ([(name, "2", 11, 7) for name in names], [])


def test_a_bold_name_in_the_middle_of_a_post():
    text = f"## Games\n\nThis week I had to make up a horse.\n\n> **Moon Pony**\n\n{BLOCK}\n"
    assert read(text) == ([("Moon Pony", "2+1", 14, 9)], [])


def test_the_numbers_of_a_table_of_encounters_are_no_counts():
    text = "7-11 Mud Statue AC4, HD3, hp 10, 13\n12 Wisp AC3, HD4, hp 17, 13, 19\n"
    assert read(text) == ([("Mud Statue", "3", 16, 7), ("Wisp", "4", 17, 7)], [])


def test_names_in_a_column_headed_id():
    assert read("id,cost,ac,hd\nfen_pony,40,7,3\n") == ([("Fen pony", "3", 13, 7)], [])


def test_a_template_is_no_monster():
    blocks, [(_, why)] = read("Monster Name: HD 3, AC 5")
    assert not blocks
    assert "needs a name" in why


@pytest.mark.parametrize(
    "text", ["Eft\nLevel: 3\nAC: 14", "## Eft\n- **Level:** 3\n- **AC:** 14", "Eft: AC 14, HP 9, LV 3"]
)
def test_level_is_hd_in_a_file_that_has_none(text):
    assert read(text) == ([("Eft", "3", 14, 7)], [])


def test_level_is_not_hd_beside_hd_or_without_ac():
    assert read("Eft\nLevel: 3\nHD: 1") == ([("Eft", "1", 10, 7)], [])
    assert not read("Sleep\nLevel: 3\nRange: 30 feet")[0]


def test_an_ac_that_is_no_number_shows_in_the_note():
    blocks = read_bestiary(b"Name,HD,AC,ML\nEft,1,NaN,n/a\nNewt,1,-,\n").blocks
    assert [block.note for block in blocks] == ["AC: NaN, ML: n/a", ""]


@pytest.mark.parametrize(
    ("attacks", "printed"),
    [
        ("3 attacks: claws 3-18 each + 2-12 bite", ("3d6", "3d6", "2d6")),
        ("2 attacks: 1-4 claw, 1-8 bite", ("1d4", "1d8")),
        ("3 attacks: claws 3-18 + 2-12 bite", ()),
    ],
)
def test_a_count_of_attacks_is_shared_among_their_damage(attacks, printed):
    assert read_bestiary(f"Reaper HD 8, AC 2, {attacks}".encode()).blocks[0].printed == printed


def test_a_sentence_that_starts_like_a_name_is_no_monster_among_stat_lines():
    text = f"Newt: AC 6, HD 2, ML 9\n{PROSE[2]}\nEft: AC 5, HD 1, ML 8"
    assert read(text) == ([("Newt", "2", 14, 9), ("Eft", "1", 15, 8)], [])


def test_a_long_name_with_stats_below_it_runs_on_no_further():
    text = "Old newt of the deep fen with one eye, HD 2\nEft of the shallow fen with none at all, HD 1"
    assert [hd for _, hd, _, _ in read(text)[0]] == ["2", "1"]


def test_stats_go_on_after_a_comma():
    text = "Blade Wisp, Greater: AC 19, HD 12, #At 2 weapons,\nDam By weapon +6, Mv 30', Ml 10\n"
    assert read(text) == ([("Blade Wisp, Greater", "12", 19, 10)], [])
