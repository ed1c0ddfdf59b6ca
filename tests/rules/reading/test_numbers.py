"""Ability scores and the faces of real dice."""

import pytest

from rules.reading.abilities import read_abilities
from rules.reading.faces import read_faces
from rules.refusal import Refusal


@pytest.mark.parametrize("text", ["3 18 5 10 11 12", "3, 18, 5, 10, 11, 12", "3/18/5/10/11/12"])
def test_six_scores_in_order(text):
    assert read_abilities(text) == {"str": 3, "dex": 18, "con": 5, "int": 10, "wis": 11, "cha": 12}


@pytest.mark.parametrize("text", ["con 15 dex 8", "CON: 15, Dexterity=8", "15 con and 8 dex", "con15 (+1); dex 8 (0)"])
def test_scores_by_name(text):
    assert read_abilities(text) == {"con": 15, "dex": 8}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "six numbers")
            for text in ("", "10 10 10 10 10", "9 9", "luck 9", "con", "con 9.5", "cone 9", "con ٩")
        ],
        *[(text, "CON must be from 3 to 18") for text in ("con 19", "con 2", "con -5", "9 9 99 9 9 9")],
        ("chr 9 cha 10", "CHA is given twice"),
    ],
)
def test_refused_scores(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_abilities(text)


@pytest.mark.parametrize("text", ["16 4", "16, 4", "[16;4]", " １６，４ "])
def test_faces(text):
    assert read_faces(text) == [16, 4]


@pytest.mark.parametrize("text", ["", "-4", "4.5", "4d6", "six", "0", "1001", "4²"])
def test_refused_faces(text):
    with pytest.raises(Refusal):
        read_faces(text)


def test_the_most_faces():
    assert len(read_faces("1 " * 400)) == 400
    with pytest.raises(Refusal, match="400"):
        read_faces("1 " * 401)
