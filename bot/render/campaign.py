"""A campaign's house rules, and what an import left to do."""

from collections.abc import Sequence

from msgspec import structs

from bot.render.markup import bold, clip, listing
from bot.render.text import counted, dotted, small
from rules.house_rules import SETTINGS
from rules.settings import Settings


def house_rule_lines(settings: Settings, name: str | None) -> list[str]:
    chosen, usual = structs.asdict(settings), structs.asdict(Settings())
    if name in SETTINGS:
        lines = [f"📖 {bold(name)}"]
        for value, summary in SETTINGS[name].items():
            marks = dotted(
                "✅ in play" if value == chosen[name] else None, "the default" if value == usual[name] else None
            )
            lines += [dotted(f"**{value}**", marks), small(summary)]
    else:
        lines = ["📖 **House rules** · ⭐ differs from the default"]
        for setting, value in chosen.items():
            star = "" if value == usual[setting] else f" ⭐ (default: {usual[setting]})"
            lines += [f"{setting}: **{value}**{star}", small(SETTINGS[setting][value])]
    return [*lines, small("A referee changes one with /campaign rules, or several with /campaign preset.")]


def kept_fight_lines(kept: int) -> list[str]:
    return (
        [f"⏸️ Kept from an import: {counted(kept, 'fight')}. A referee resumes one with /fight start."] if kept else []
    )


def unclaimed_lines(names: Sequence[str]) -> list[str]:
    return [small(f"With no player until /ref assign: {listing(names)}.")] if names else []


def unknown_key_lines(keys: Sequence[str]) -> list[str]:
    named = listing(clip(key, 40) for key in keys)
    return (
        [f"⚠️ I don't know these keys, so I leave them out: {named}. Is the file from a newer release?"] if keys else []
    )
