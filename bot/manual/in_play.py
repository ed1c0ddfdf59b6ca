"""A topic as one campaign plays it, in the Markdown that Discord has."""

from collections.abc import Iterator

from msgspec import structs

from bot.manual.grids import GRIDS
from bot.manual.source import HEADING, Line, Topic
from bot.render.text import dotted, small
from rules.house_rules import SETTINGS, systems_of
from rules.settings import Settings

RULING = "†"


def topic_lines(topic: Topic, settings: Settings) -> list[str]:
    chosen, in_force = structs.asdict(settings), _in_force(settings)
    # A system that was added without a text of its own still has its summary.
    unwritten = [name for name in topic.settings if not topic.explains(name, in_force[name])]
    lines = [f"**{chosen[name]}**: {SETTINGS[name][chosen[name]]}." for name in unwritten]
    lines += [told for line in topic.lines if line.text and line.holds(in_force) for told in _told(line, settings)]
    ruled = any(RULING in line for line in lines)
    footer = dotted(
        *(f"`{name}` is {chosen[name]}" for name in topic.settings), f"{RULING} our ruling" if ruled else ""
    )
    return [f"📖 **{topic.title}**", *lines, *([small(footer)] if footer else [])]


def _in_force(settings: Settings) -> dict[str, str]:
    """Two settings have a value whose meaning is left to the combat system."""
    systems, chosen = systems_of(settings), structs.asdict(settings)
    chosen["damage_tiers"] = "on" if systems.tiers else "off"
    if settings.initiative == "combat" and not systems.combat.single_roll:
        chosen["initiative"] = "side"
    return chosen


def _told(line: Line, settings: Settings) -> Iterator[str]:
    if line.grid:
        grid = GRIDS[line.grid](settings)
        for row in grid.rows:
            yield "- " + "".join(pattern.format(cell) for pattern, cell in zip(grid.patterns, row, strict=True) if cell)
    else:
        yield f"__{line.text}__" if line.mark == HEADING else line.mark + line.text
