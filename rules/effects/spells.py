"""The spells that apply themselves. Casting, the panels, autocomplete and the manual follow this table."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from rules.effects.conditions import CONDITIONS
from rules.effects.effect import Effect
from rules.fields import Name
from rules.words import names

Default = Literal["the caster", "the party", "every foe", "no target"]


class SpellRule(NamedTuple):
    does: str  # For the manual.
    effect: Effect
    damage: Callable[[int], str] | None = None  # By the caster's level.
    default: Default | None = None  # Whom it goes to when nobody is named. None: somebody must be.
    most_targets: int | None = None
    most_hd: int | None = None  # Of one target.
    total_hd: str | None = None  # Dice for how many HD it takes in all, weakest first.
    lights: int = 0  # With no target, it is a light for so many turns.
    also: tuple[str, ...] = ()  # Other names.

    @property
    def helps(self) -> bool:
        return self.default in ("the caster", "the party")

    def at_level(self, level: int) -> Effect:
        return structs.replace(self.effect, damage=self.damage(level)) if self.damage else self.effect


class BookSpell(Struct, frozen=True):
    """One of the campaign's own."""

    name: Name
    effect: Effect

    @property
    def rule(self) -> SpellRule:
        effect = self.effect
        default: Default | None = "the caster" if helps(effect) else None
        return SpellRule(
            "", effect, default=default if effect.damage or effect.heal or effect.condition else "no target"
        )


def helps(effect: Effect) -> bool:
    """A word that the rules don't know is taken for help if it allows no save."""
    row = CONDITIONS.get(effect.condition or "")
    return not effect.harms and (row.helps if row else effect.save == "none" or not effect.condition)


def _cure(dice: str, *also: str) -> SpellRule:
    effect = Effect(heal=dice, cures=("paralysed",))
    return SpellRule(f"Heals one by {dice}, or ends paralysis", effect, default="the caster", most_targets=1, also=also)


_BLAST = SpellRule("1d6 a level, at most 20d6", Effect(save="half"), lambda level: f"{min(max(level, 1), 20)}d6")

SPELLS = {
    "sleep": SpellRule(
        "2d8 HD fall asleep for 4d4 turns, weakest first. None of over 4 HD",
        Effect(condition="asleep", turns="4d4", spares_undead=True),
        default="every foe",
        most_hd=4,
        total_hd="2d8",
    ),
    "magic missile": SpellRule(
        "1d6+1 to one; from level 6, three times that",
        Effect(),
        lambda level: "1d6×3+3" if level >= 6 else "1d6+1",
        most_targets=1,
        also=("magic missiles",),
    ),
    "fireball": _BLAST,
    "lightning bolt": _BLAST._replace(also=("lightning",)),
    "charm person": SpellRule(
        "One monster of up to 4 HD becomes an ally",
        Effect(save="negates", condition="ally", spares_undead=True),
        most_targets=1,
        most_hd=4,
        also=("charm",),
    ),
    "hold person": SpellRule(
        "Up to four are held for 9 turns",
        Effect(save="negates", condition="held", turns="9", spares_undead=True),
        most_targets=4,
    ),
    "web": SpellRule("Held for 2d4 rounds", Effect(save="negates", condition="held", rounds="2d4")),
    "cause fear": SpellRule(
        "Afraid for 2 turns", Effect(save="negates", condition="afraid", turns="2", spares_undead=True), also=("fear",)
    ),
    "silence": SpellRule(
        "Silenced for 12 turns",
        Effect(save="negates", condition="silenced", turns="12"),
        also=("silence 15' radius", "silence 15'"),
    ),
    "light": SpellRule(
        "One foe is blind for 12 turns. With no target it is a light for as long",
        Effect(save="negates", condition="blind", turns="12"),
        default="no target",
        most_targets=1,
        lights=12,
    ),
    "cure light wounds": _cure("1d6+1", "cure light", "CLW"),
    "cure serious wounds": _cure("2d6+2", "cure serious", "CSW"),
    "bless": SpellRule("Blessed for 6 turns", Effect(condition="blessed", turns="6"), default="the party"),
    "protection from evil": SpellRule(
        "Protected for 12 turns",
        Effect(condition="protected", turns="12"),
        default="the caster",
        also=("prot. from evil", "prot from evil"),
    ),
    "shield": SpellRule("Shielded for 2 turns", Effect(condition="shielded", turns="2"), default="the caster"),
    "dispel magic": SpellRule(
        "Ends the conditions that came from spells", Effect(dispels=True), default="the caster", also=("dispel",)
    ),
}

_NAMES = {names.fold(spelling): name for name, row in SPELLS.items() for spelling in (name, *row.also)}
# Spells in their own right, though a slip away from one of those.
_NO_SLIPS = {
    *map(names.fold, ("cause light wounds", "cause serious wounds", "protection from evil 10'", "prot. from evil 10'")),
    *("firewall", "sleet", "chasm"),
}


def spell_key(name: str) -> str:
    """The form in which two names are the same spell."""
    return names.fold(_NAMES.get(names.fold(name), name))


def rule_of(name: str, spellbook: list[BookSpell]) -> SpellRule | None:
    """The campaign's own comes first."""
    for spell in spellbook:
        if spell_key(spell.name) == spell_key(name):
            return spell.rule
    return SPELLS.get(_NAMES.get(names.fold(name), ""))


def spell_meant(name: str, spellbook: list[BookSpell]) -> str | None:
    """The spell of which `name` looks like a misspelling."""
    known = _NAMES | {names.fold(spell.name): spell.name for spell in spellbook}
    return None if names.fold(name) in _NO_SLIPS else known.get(names.misspelt(name, known) or "")
