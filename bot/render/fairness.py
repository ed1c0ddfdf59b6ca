"""The campaign's tally of d20s and d6s, beside what chance expects."""

from collections.abc import Iterable
from statistics import NormalDist

from bot.render.text import counted, dotted, small
from rules.dice.source import Roll

_LETTERS = {20: "ABCDEFGHIJKLMNOPQRST", 6: "123456"}
ENOUGH_FOR_EACH_FACE = 5


def tally_of(rolls: Iterable[Roll]) -> str:
    """A letter for each die. Entered faces aren't the bot's, and hidden ones could be worked out from the tally."""
    counted_rolls = (roll for roll in rolls if roll.sides in _LETTERS and not roll.secret)
    return "".join(_LETTERS[roll.sides][face - 1] for roll in counted_rolls for face in roll.faces[roll.entered :])


def chance_of_as_uneven(counts: list[int]) -> float:
    """Pearson's chi-squared test, by the Wilson-Hilferty approximation."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    ratio = sum((count - expected) ** 2 for count in counts) / expected / freedom
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf(ratio ** (1 / 3))


def tally_lines(tally: str, source: str) -> list[str]:
    lines = ["⚖️ **This campaign's dice**"]
    for sides, letters in _LETTERS.items():
        counts = [tally.count(letter) for letter in letters]
        total = sum(counts)
        if not total:
            lines.append(f"**d{sides}**: none rolled yet")
            continue
        average = sum(face * count for face, count in enumerate(counts, 1)) / total
        lines += [
            f"**d{sides}**: {counted(total, 'roll')}, averaging {average:.2f}. "
            f"Chance expects {(sides + 1) / 2}, and {total / sides:,.1f} of each face.",
            dotted(*(f"**{face}** ×{count:,}" for face, count in enumerate(counts, 1))),
            small(
                f"Fair dice come out at least this uneven about {chance_of_as_uneven(counts):.0%} of the time."
                if total >= ENOUGH_FOR_EACH_FACE * sides
                else "Too few yet to judge."
            ),
        ]
    return [*lines, small(f"The dice come from {source}. Entered faces and hidden rolls are left out.")]
