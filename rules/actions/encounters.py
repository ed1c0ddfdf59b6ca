"""Prepared encounters, and the monsters that wander."""

from rules import limits
from rules.actions import fights
from rules.actions.encounter_lines import entries_in, prepared_as, read_whole_encounter
from rules.campaign import Prepared, Wandering
from rules.events.delving import EncounterChanged, WanderersPassed, WanderingChanged
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names


def save(table: Table, name: str, monsters: str) -> None:
    table.claim_referee("prepare an encounter")
    prepared, name = table.state.prepared, names.clean(name.strip(" ,;"), "An encounter's name")
    lines, replaces = tuple(read_whole_encounter(table, monsters)), names.fold(name) in prepared
    limits.room_for(len(prepared) + (not replaces), limits.PREPARED, "encounters", "Make room with /encounter remove.")
    prepared[names.fold(name)] = Prepared(name, lines)
    table.emit(EncounterChanged(name, lines, replaces))


def remove(table: Table, name: str) -> None:
    table.referee_only("remove an encounter")
    found = names.find(name, names.words_in(table.state.prepared), "encounter", "Prepare one with /encounter save.")
    key, wandering = names.fold(found.name), table.state.campaign.wandering or Wandering()
    del table.state.prepared[key]
    wandered = key in map(names.fold, wandering.entries)
    wandering.entries = [entry for entry in wandering.entries if names.fold(entry) != key]
    if names.fold(wandering.coming or "") == key:
        wandering.coming = None
    table.emit(EncounterChanged(found.name, wandered=wandered))


def set_wandering(table: Table, among: str | None = None, chance: int | None = None, every: int | None = None) -> None:
    """A new list starts from the usual chance and interval. Without one, what isn't given stays."""
    table.claim_referee("set wandering monsters")
    campaign = table.state.campaign
    old = campaign.wandering or Wandering()
    new = Wandering(entries=_entries(table, among), coming=old.coming) if among else old
    if chance is not None:
        new.chance = limits.within(chance, 0, 6, "The chance in 6")
    if every is not None:
        new.every, new.turns = limits.within(every, 1, limits.TURNS, "The turns between checks"), 0
    if not new.chance:
        new.turns, new.coming = 0, None
    elif not new.entries:
        raise Refusal("Say what wanders: encounters or monsters with commas, like from:2d4 goblins, wolf.")
    campaign.wandering = new
    table.emit(WanderingChanged(tuple(new.entries), new.chance, new.every))


def _entries(table: Table, text: str) -> list[str]:
    entries = []
    for entry in map(names.tidy, entries_in(table, text)):
        limits.room_for(
            len(entry), limits.NOTE, "characters in one entry", "Save it with /encounter save, and name it."
        )
        lines = tuple(read_whole_encounter(table, entry))
        # Under its own name, so that removing the encounter finds it.
        prepared = table.state.prepared
        begun = (prepared[names.fold(word.name)] for word in names.matches(entry, names.words_in(prepared)))
        same = prepared_as(table, entry) or next((one for one in begun if one.lines == lines), None)
        entries.append(same.name if same else entry)
    return entries


def coming(table: Table) -> str | None:
    wandering = table.state.campaign.wandering
    return wandering.coming if wandering else None


def _take_the_coming(table: Table, doing: str) -> str:
    table.referee_only(doing)
    wandering = table.state.campaign.wandering
    if not (wandering and wandering.coming):
        raise Refusal("Nothing is coming any more. Start a fight with /fight start.")
    entry, wandering.coming = wandering.coming, None
    return entry


def meet(table: Table) -> None:
    fights.start(table, _take_the_coming(table, "start a fight"))


def let_pass(table: Table) -> None:
    table.emit(WanderersPassed(_take_the_coming(table, "send wandering monsters away")))
