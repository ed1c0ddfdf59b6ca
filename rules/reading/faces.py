"""Reads the faces of real dice: 16 4 5 4."""

import re

from rules import limits
from rules.refusal import Refusal
from rules.words.names import quoted
from rules.words.printed import plain, whole

MOST_FACES = 400
_BETWEEN = re.compile(r"[\s,;()\[\]]++")


def read_faces(text: str) -> list[int]:
    faces = [face for face in _BETWEEN.split(plain(text)) if face]
    if not faces or not all(face.isascii() and face.isdigit() for face in faces):
        raise Refusal(f"I can't read {quoted(text)} as the faces of dice. Type whole numbers, like 16 4 5 4.")
    limits.room_for(len(faces), MOST_FACES, "entered dice", "Enter fewer, and I will roll the rest.")
    return [limits.within(whole(face), 1, limits.SIDES, "The face of a die") for face in faces]
