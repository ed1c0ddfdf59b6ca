"""What autocomplete offers. Names only, so that it can give away no number."""

import re
from collections.abc import Callable, Iterable, Mapping

from bot.render.menus import suggestions
from rules.actions.bestiary import known_beast
from rules.actions.encounter_lines import prepared_as
from rules.actions.monster_powers import usable_powers
from rules.actions.using import worth_offering
from rules.characters.character import Character
from rules.characters.wielding import usable
from rules.effects.conditions import CONDITIONS
from rules.effects.powers import POWERS
from rules.effects.spells import SPELLS
from rules.gear.catalogue import LIST_PRICES, WEAPONS
from rules.house_rules import SETTINGS
from rules.lookup import PARTY, any_character, characters_of, find_monsters, present
from rules.monsters.built_in import built_in
from rules.monsters.groups import grouped
from rules.monsters.monster import Monster
from rules.play import conditions
from rules.play.spell_slots import spells_left, spells_of
from rules.reading.counts import COUNT_DICE
from rules.reading.stat_line import has_stats
from rules.table import Table
from rules.words import names

Options = Mapping[str, object]  # The command's other options, as far as Discord has them.
Source = Callable[[Table, Options], Iterable[str]]
_READ = 100  # Characters of what was typed. No name is as long.
_RANGE = re.compile(r"[0-9] ?[-–]")
_COUNT = re.compile(rf"\s*(?:{COUNT_DICE}|[0-9]{{1,3}})\s*[x×]?\s+", re.IGNORECASE)


def suggest(table: Table, source: Source, typed: str, options: Options, *, several: bool = False) -> list[str]:
    """With `several`, what stands before the last comma is kept."""
    if source is beasts:
        return _suggest_beasts(table, typed, options, several=several)
    cut = typed.rfind(",") + 1 if several else 0
    kept, wanted = f"{typed[:cut].strip()} " if cut else "", names.fold(typed[cut:][:_READ])
    # Enter takes the first suggestion in place of what was typed, so nothing is offered against a range or free text.
    if _RANGE.search(typed[cut:][:_READ]):
        return []
    offers = list(dict.fromkeys(source(table, options)))
    found = _containing(wanted, offers)
    if not found and source not in (own_beasts, catalogue, condition_names, known_spells, power_names):
        found = names.nearest(wanted, offers, 5, least_score=75)
    return suggestions(kept + offer for offer in found)


def _containing(wanted: str, offers: Iterable[str]) -> list[str]:
    return sorted((o for o in offers if wanted in names.fold(o)), key=lambda o: not names.fold(o).startswith(wanted))


def _character(table: Table, options: Options) -> Character:
    named = options.get("character") or options.get("who")
    return any_character(table, str(named) if named else None)


def _by_nearness(table: Table, some: Iterable[Character]) -> list[str]:
    return [c.name for c in sorted(some, key=lambda c: (c.fight != table.place, c.retired, c.status == "dead"))]


def _grouped(monsters: list[Monster]) -> list[str]:
    return [*(name for name, members in grouped(monsters).items() if len(members) > 1), *(m.name for m in monsters)]


def characters(table: Table, options: Options) -> list[str]:
    return _by_nearness(table, table.state.characters.values())


def own_characters(table: Table, options: Options) -> list[str]:
    own = _by_nearness(table, characters_of(table, table.actor.seat))
    return own + characters(table, options) if table.actor.referee else own


def targets(table: Table, options: Options) -> list[str]:
    engaged = {number for own in characters_of(table, table.actor.seat) for number in own.stance.engaged}
    alive = [monster for monster in table.monsters if present(monster)]
    return [monster.name for monster in sorted(alive, key=lambda m: (m.id not in engaged, m.ally))]


def attackers(table: Table, options: Options) -> list[str]:
    return _grouped([monster for monster in table.monsters if monster.standing or monster.lurking])


def one_attacker(table: Table, options: Options) -> list[str]:
    able = [monster for monster in table.monsters if monster.standing or monster.lurking]
    return [monster.name for monster in sorted(able, key=lambda m: table.actor.referee and not m.powers)]


def monsters(table: Table, options: Options) -> list[str]:
    return _grouped(sorted(table.monsters, key=lambda monster: not monster.hp))


def party(table: Table, options: Options) -> list[str]:
    return [PARTY, *characters(table, options)]


def anyone(table: Table, options: Options) -> list[str]:
    here = [character.name for character in table.state.characters.values() if character.fight == table.place]
    return [PARTY, *here, *monsters(table, options), *characters(table, options)]


def items(table: Table, options: Options) -> list[str]:
    return [item.name for item in _character(table, options).gear]


def supplies(table: Table, options: Options) -> list[str]:
    carried = [item for item in _character(table, options).gear if not item.kind]
    return [item.name for item in sorted(carried, key=lambda item: not worth_offering(item))]


def repairs(table: Table, options: Options) -> list[str]:
    return ["all", *(item.name for item in _character(table, options).gear if item.notches and item.state != "ruined")]


def weapons(table: Table, options: Options) -> list[str]:
    return [*(weapon.name or "" for weapon in usable(_character(table, options), table.settings)), "unarmed"]


def weapon_kinds(table: Table, options: Options) -> list[str]:
    return list(WEAPONS)


def catalogue(table: Table, options: Options) -> list[str]:
    return [*(item.name for own in characters_of(table, table.actor.seat) for item in own.gear), *LIST_PRICES]


def spells(table: Table, options: Options) -> list[str]:
    caster = _character(table, options)
    return spells_left(caster) if caster.spells and not options.get("item") else known_spells(table, options)


def spellbook(table: Table, options: Options) -> list[str]:
    return [spell.name for spell in table.state.campaign.spellbook]


def known_spells(table: Table, options: Options) -> list[str]:
    return [*spellbook(table, options), *SPELLS]


def _monster(table: Table, options: Options) -> Monster | None:
    """The one whose powers are asked about, if the asker may know them."""
    named = options.get("who") or options.get("caster")
    return find_monsters(table, str(named))[0] if named and table.actor.referee else None


def monster_spells(table: Table, options: Options) -> list[str]:
    caster = _monster(table, options)
    return spells_left(caster) if caster and spells_of(caster) else known_spells(table, options)


def monster_powers(table: Table, options: Options) -> list[str]:
    monster = _monster(table, options)
    return usable_powers(monster) if monster else [name for name, row in POWERS.items() if row.effect]


def power_names(table: Table, options: Options) -> list[str]:
    return [*POWERS, "none"]


def injuries(table: Table, options: Options) -> list[str]:
    some = [_character(table, options)] if options.get("who") not in (None, PARTY) else table.state.characters.values()
    return [*(injury.name for character in some for injury in character.injuries), "all"]


def condition_names(table: Table, options: Options) -> list[str]:
    held = [name for character in table.state.characters.values() for name in conditions.of_character(character)]
    held += [name for monster in table.monsters for name in monster.conditions]
    return [*CONDITIONS, *held]


def setting_values(table: Table, options: Options) -> list[str]:
    return list(SETTINGS.get(str(options.get("name")), ()))


def encounters(table: Table, options: Options) -> list[str]:
    return sorted(names.names_in(table.state.prepared)) if table.actor.referee else []


def own_beasts(table: Table, options: Options) -> list[str]:
    return sorted(names.names_in(table.state.bestiary)) if table.actor.referee else []


def beasts(table: Table, options: Options) -> list[str]:
    if table.actor.refereed and not table.actor.referee:
        return []
    own = own_beasts(table, options)
    replaced = set(map(names.fold, own))
    return [*own, *(block.name for key, block in built_in().items() if key not in replaced)]


def _suggest_beasts(table: Table, typed: str, options: Options, *, several: bool) -> list[str]:
    """With `several`, earlier monsters and a count are kept, as in "troll, 2d4 gob"."""
    if len(typed) > _READ or (several and has_stats(typed)):
        return []
    prepared = encounters(table, options) if several else []
    offers = [*prepared, *beasts(table, options)]
    starts = [0, *(mark.end() for mark in re.finditer("[,;]", typed) if several)]
    for start in starts[-2:]:  # The last comma may be part of a name, as in "Rat, Giant".
        count = _COUNT.match(typed, start) if several else None
        cut = count.end() if count else start
        # Enter takes the first suggestion, so that must be what the text already means.
        meant = (prepared_as(table, typed[cut:]) if prepared else None) or known_beast(table, typed[cut:])
        first = [meant.name] if meant and meant.name in offers else []
        if found := dict.fromkeys(first + _containing(names.fold(typed[cut:]), offers)):
            return suggestions(f"{typed[:cut].strip()} {offer}".lstrip() for offer in found)
    return []
