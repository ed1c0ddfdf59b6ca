"""The campaign's own monsters."""

from collections.abc import Sequence

from msgspec import structs

from rules import limits
from rules.events.bookkeeping import BestiaryChanged
from rules.monsters.stat_block import StatBlock
from rules.reading.stat_line import read_stat_lines
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names
from rules.words.plurals import singular

SAMPLED = 5


def find_beast(table: Table, text: str, remedy: str) -> StatBlock:
    bestiary = table.state.bestiary
    for key in (names.fold(text), names.fold(singular(names.tidy(text[: 2 * limits.NAME])))):
        if key in bestiary:
            return bestiary[key]
    blocks = list(bestiary.values())
    if names.matches(text, blocks):
        return names.find(text, blocks, "monster", remedy)
    near = names.nearest(text, [block.name for block in blocks], 3)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise Refusal(f"The bestiary has no {names.quoted(text)}.{hint} {remedy}")


def add(table: Table, line: str) -> None:
    table.claim_referee("add to the bestiary")
    add_all(table, [read.block for read in read_stat_lines(line)])


def add_all(table: Table, blocks: Sequence[StatBlock], bad_rows: Sequence[tuple[int, str]] = ()) -> None:
    """Add monsters, replacing any of the same name."""
    table.claim_referee("add to the bestiary")
    if not blocks:
        rows = " ".join(f"Row {number}: {why}" for number, why in bad_rows[:SAMPLED])
        raise Refusal(f"I found no monster to add. Each needs a name and HD. {rows}")
    bestiary = table.state.bestiary
    # A list of HP belongs to one encounter, not to the kind of monster.
    entries = {names.fold(b.name): structs.replace(b, hp=()) if len(b.hp) > 1 else b for b in blocks}
    added = sum(key not in bestiary for key in entries)
    limits.room_for(
        len(bestiary) + added, limits.BESTIARY, "monsters in a bestiary", "Make room with /bestiary remove."
    )
    bestiary.update(entries)
    table.emit(
        BestiaryChanged(
            added,
            replaced=len(entries) - added,
            removed=None,
            sample=tuple(entries.values())[:SAMPLED],
            bad_rows=tuple(bad_rows),
        )
    )


def remove(table: Table, name: str) -> None:
    table.referee_only("change the bestiary")
    block = find_beast(table, name, "See /bestiary list.")
    del table.state.bestiary[names.fold(block.name)]
    table.emit(BestiaryChanged(removed=block.name))
