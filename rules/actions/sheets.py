"""Making and keeping characters."""

from rules import limits
from rules.characters.character import ABILITIES, Character, Class, Orders, Rank
from rules.characters.kits import CLASS_BY_ABILITY, FIRST_SPELLS, FOR_ALL, KITS
from rules.events.base import Difference, differences, who
from rules.events.bookkeeping import SheetChanged
from rules.events.delving import CharacterRolled
from rules.events.harm import VigourChanged
from rules.lookup import active_character, characters_of, own_character
from rules.play.joining import withdraw
from rules.play.orders import take_up_orders
from rules.play.sheet import Entries, describe, fill_in, taken_names
from rules.refusal import Refusal
from rules.table import Table
from rules.words import names


def create(table: Table, entries: Entries) -> Character:
    characters = table.state.characters
    remedy = "Make room with /character delete."
    limits.room_for(len(characters) + 1, limits.CHARACTERS_PER_CAMPAIGN, "characters per campaign", remedy)
    require_room(table, table.actor.seat)
    character = Character(id=table.state.unused_character_id(), name=_players_name(table), player=table.actor.seat)
    characters[character.id] = character
    fill_in(table, character, entries)
    table.emit(SheetChanged("created", who(character)))
    return character


def roll(table: Table, name: str | None = None, vocation: Class | None = None) -> None:
    rolls = [table.dice.roll(3, 6, purpose) for purpose in (*map(str.upper, ABILITIES), "silver")]
    scores = {ability: rolled.total for ability, rolled in zip(ABILITIES, rolls, strict=False)}
    silver = 10 * rolls[-1].total
    vocation, spell = vocation or CLASS_BY_ABILITY[max(CLASS_BY_ABILITY, key=scores.__getitem__)], None
    if vocation == "magic-user":
        rolls.append(table.dice.roll(1, len(FIRST_SPELLS), "spell"))
        spell = FIRST_SPELLS[rolls[-1].total - 1]
    gear = f"{KITS[vocation]}, {FOR_ALL}"
    character = create(table, Entries(name=name, vocation=vocation, gear=gear, spells=spell, silver=silver))
    character.abilities = scores
    table.emit(CharacterRolled(who(character), tuple(rolls)))


def require_room(table: Table, seat: int) -> None:
    remedy = "Make room with /character delete."
    limits.room_for(len(characters_of(table, seat)) + 1, limits.CHARACTERS_PER_PLAYER, "characters per player", remedy)


def _players_name(table: Table) -> str:
    name = names.tidy(table.actor.name)[: limits.NAME].strip()
    return names.unused(name if names.fold(name) else "Adventurer", taken_names(table))


def quick_character(table: Table, hd: str, named: str | None) -> Character:
    """For a first throw: the caller's character with these HD, made on the spot if they have none alive."""
    character = own_character(table, named) if named else active_character(table)
    if character is None or (character.status == "dead" and not named):
        character = create(table, Entries(hd=hd))
        table.events.pop()  # The throw itself introduces them.
        return character
    before = describe(table, character)
    fill_in(table, character, Entries(hd=hd))
    if changes := differences(before, describe(table, character)):
        table.emit(SheetChanged("edited", who(character), changes))
    return character


def between_fights(table: Table, named: str | None, doing: str) -> Character:
    """The caller's character, for something that only a referee may do to one who is in a fight."""
    character = own_character(table, named)
    if character.fight is not None and not table.actor.referee:
        raise Refusal(
            f"{character.name} is in a fight, where only a referee may {doing}. Ask them, or wait for its end."
        )
    return character


def edit(table: Table, entries: Entries, character: str | None = None) -> None:
    rank_alone = entries.rank and entries == Entries(rank=entries.rank)
    hero = own_character(table, character) if rank_alone else between_fights(table, character, "edit a sheet")
    if entries == Entries():
        raise Refusal("Say what to change, like level:2 or hd:3+1. To look at the sheet, use /character show.")
    before, level, build, vigour = describe(table, hero), hero.level, table.build(hero), table.vigour(hero)
    fill_in(table, hero, entries)
    growth = None
    if hero.level > level and entries.hp is None:
        growth = table.systems.hit_dice.grow(hero, build, table.build(hero), table.dice)
    table.emit(SheetChanged("edited", who(hero), differences(before, describe(table, hero))))
    if growth and (growth.rolls or growth.modifiers):
        table.emit(
            VigourChanged(
                "level",
                who(hero),
                before=vigour,
                after=table.vigour(hero),
                rolls=growth.rolls,
                modifiers=growth.modifiers,
            )
        )


def set_rank(table: Table, rank: Rank, character: str | None = None) -> None:
    edit(table, Entries(rank=rank), character)


def set_orders(table: Table, order: Orders, character: str | None = None) -> None:
    hero = own_character(table, character)
    fight, here = table.fight_of(hero), hero.fight == table.place
    if fight and not here and order != "ask" and fight.waiting_on(hero.id):
        raise Refusal(f"Attacks wait on {hero.name} in another channel's fight. Give the order there.")
    before, hero.orders = describe(table, hero), order
    table.emit(SheetChanged("edited", who(hero), differences(before, describe(table, hero))))
    if fight and here:
        take_up_orders(table, fight, hero)


def use(table: Table, character: str) -> None:
    hero = own_character(table, character)
    if hero.player != table.actor.seat:
        raise Refusal(f"{hero.name} isn't yours. Name them in each command, or take them over with /ref assign.")
    for other in characters_of(table, table.actor.seat):
        other.chosen = other is hero
    hero.retired = False
    table.emit(SheetChanged("chosen", who(hero)))


def pay(table: Table, amount: int, character: str | None = None) -> None:
    """A negative amount is money coming in."""
    hero = own_character(table, character)
    purse = hero.silver or 0
    if amount > purse:
        raise Refusal(f"{hero.name} has only {purse:,} sp. Pay less, or add silver by paying a negative amount.")
    hero.silver = limits.within(purse - amount, 0, limits.SILVER, "A purse")
    table.emit(SheetChanged("edited", who(hero), (Difference("silver", f"{purse:,}", f"{hero.silver:,}"),)))


def retire(table: Table, character: str | None = None) -> None:
    hero = between_fights(table, character, "retire them")
    if hero.retired:
        raise Refusal(f"{hero.name} is already retired. Bring them back with /character use.")
    if fight := table.fight_of(hero):
        withdraw(fight, hero)
    hero.retired, hero.chosen = True, False
    table.emit(SheetChanged("retired", who(hero)))


def delete(table: Table, character: str | None = None) -> None:
    hero = between_fights(table, character, "delete them")
    remove_character(table, hero)
    table.emit(SheetChanged("deleted", who(hero)))


def remove_character(table: Table, character: Character) -> None:
    """Remove a character, and every reference to their id."""
    if fight := table.fight_of(character):
        withdraw(fight, character)
    del table.state.characters[character.id]
    for fight in table.state.fights.values():
        fight.departed.pop(character.id, None)
        for monster in fight.monsters:
            if monster.casting and character.id in monster.casting.characters:
                monster.casting = None
    for other in table.state.characters.values():
        if other.employer == character.id:
            other.employer = None
        if other.stance.casting and character.id in other.stance.casting.characters:
            other.stance.casting = None
        if other.stance.next_casting and character.id in other.stance.next_casting.characters:
            other.stance.next_casting = None
