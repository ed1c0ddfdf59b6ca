"""The names of the application's emoji. They are short because each use counts towards a message's length.

An emoji is uploaded only if its name is missing, so a changed picture needs a new name.
"""

FACES = range(1, 7)
LOST = "d0"


def die_name(face: int, *, dented: bool = False) -> str:
    return f"d{face}x" if dented else f"d{face}"


NAMES = (*(die_name(face, dented=dented) for dented in (False, True) for face in FACES), LOST)
