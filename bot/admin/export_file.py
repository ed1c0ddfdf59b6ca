"""Reading an export, and trusting none of it. A worker process runs this, so it mustn't import the service."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct, structs

from bot.storage.documents import close_state
from bot.storage.records import Documents
from rules import limits
from rules.campaign import Campaign, Prepared, State, as_it_was_played
from rules.characters.character import Character
from rules.consistency import first_problem
from rules.dice.source import RandomDice
from rules.fight import Fight
from rules.monsters.stat_block import StatBlock
from rules.refusal import Refusal
from rules.table import Actor, Table
from rules.words import names
from rules.words.decoding import decode

T = TypeVar("T")
FORMAT = 1
DEEPEST = 20
MOST_FIGHTS = 500
# Far above what play reaches, and far below what a document can hold, so that every counter has room to go on.
HIGHEST_COUNT = 10**6
_HIGHEST = {
    **dict.fromkeys(("clock", "until", "heals_at"), 10**12),
    **dict.fromkeys(("xp", "xp_offered"), limits.XP),
    **dict.fromkeys(("silver", "list_price"), limits.SILVER),
}
_AFRESH = "Attach a file made by /campaign export. Nothing was changed."
DiscordId = Annotated[str, Meta(pattern=r"^[0-9]{1,19}\Z")] | Annotated[int, Meta(ge=0)] | None


class _Outline(Struct):
    characters: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS_PER_CAMPAIGN)]
    encounters: Annotated[list[dict[str, Any]], Meta(max_length=MOST_FIGHTS)]
    bestiary: Annotated[list[StatBlock], Meta(max_length=limits.BESTIARY)] = []
    prepared: Annotated[list[Prepared], Meta(max_length=limits.PREPARED)] = []


class _CharacterExtras(Struct):
    player: DiscordId = None
    pool: list[int] | None = None
    speed: Any = None  # It follows from the sheet.


class _EncounterExtras(Struct):
    channel: DiscordId = None
    ahead: list[str] | None = None


class Exported(NamedTuple):
    state: State  # With no players, and its fights in places of their own.
    players: dict[int, int]  # User ids, by character.
    channels: dict[int, int]  # Channel ids, by place.
    unknown: list[str]  # Keys that this release doesn't have, and so left out.


class Packed(NamedTuple):
    """An export with its state as documents, which pass between processes in no time."""

    documents: Documents
    players: dict[int, int]
    channels: dict[int, int]
    unknown: list[str]


def ahead_of_the_monsters(table: Table, fight: Fight) -> list[str]:
    return [character.name for character in table.combatants(fight) if character.stance.ahead]


def pack_export(data: bytes) -> Packed:
    state, players, channels, unknown = read_export(data)
    return Packed(close_state(state), players, channels, unknown)


def require_small(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"That file is too large: the limit is {limits.UPLOAD_BYTES >> 20} MB. Attach a smaller one.")


def read_export(data: bytes) -> Exported:
    document = _parse(data)
    outline = _convert(document, _Outline, "")
    exported = Exported(State(_convert(as_it_was_played(document), Campaign, "")), {}, {}, [])
    state, pools, aheads = exported.state, {}, {}
    unknown = {*_checked(state.campaign, document, "", also=("format", *_Outline.__struct_fields__))}
    for key in ("bestiary", "prepared"):
        unknown.update(_checked(getattr(outline, key), document.get(key), key))
    for index, row in enumerate(outline.characters):
        where = f"characters[{index}]"
        extras = _convert(row, _CharacterExtras, where)
        character = _convert(row | {"player": None, "fight": None}, Character, where)
        _require(character.id not in state.characters, f"Two characters have the id {character.id}.")
        state.characters[character.id], pools[character.id] = character, extras.pool
        unknown.update(_checked(character, row, where, also=_CharacterExtras.__struct_fields__))
        if user_id := _discord_id(extras.player, f"{where}.player"):
            exported.players[character.id] = user_id
    for place, row in zip(count(1), outline.encounters):
        where = f"encounters[{place - 1}]"
        about, fight = _convert(row, _EncounterExtras, where), _convert(row, Fight, where)
        unknown.update(_checked(fight, row, where, also=_EncounterExtras.__struct_fields__))
        state.fights[place], aheads[place] = fight, about.ahead
        exported.channels[place] = _discord_id(about.channel, f"{where}.channel")
        for number in set(fight.characters) & state.characters.keys():
            state.characters[number].fight = place
    state.bestiary.update({names.fold(block.name): block for block in outline.bestiary})
    _require(len(state.bestiary) == len(outline.bestiary), "The bestiary has a name twice.")
    state.prepared.update({names.fold(encounter.name): encounter for encounter in outline.prepared})
    _require(len(state.prepared) == len(outline.prepared), "Two prepared encounters have one name.")
    _require_consistent(exported, pools, aheads)
    return exported._replace(unknown=sorted(unknown))


def _parse(data: bytes) -> dict[str, Any]:
    require_small(len(data))
    try:
        document = msgspec.json.decode(decode(data))
    except UnicodeError:
        raise Refusal(f"That file isn't UTF-8 text. {_AFRESH}") from None
    except msgspec.DecodeError as error:
        raise Refusal(f"That file isn't valid JSON ({error}). {_AFRESH}") from None
    except RecursionError:
        raise Refusal(f"That file is too deeply nested. {_AFRESH}") from None
    if _depth(document) > DEEPEST:
        raise Refusal(f"That file is too deeply nested. {_AFRESH}")
    if not isinstance(document, dict) or "format" not in document:
        raise Refusal(f"That file has no format number, so it isn't a campaign. {_AFRESH}")
    if type(document["format"]) is not int or document["format"] < 1:
        raise _broken("format", f"it must be a whole number such as {FORMAT}, with no quotes or point")
    if document["format"] > FORMAT:
        raise Refusal(f"That file is from a newer format than mine, {FORMAT}. Ask the host to upgrade the bot.")
    return document


def _depth(document: object) -> int:
    level, depth = [document], 0
    while level and depth <= DEEPEST:
        containers = (
            node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)
        )
        level, depth = [child for container in containers for child in container], depth + 1
    return depth


def _convert(value: object, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).replace("`", "").partition(" - at $")
        raise _broken(where + path, problem) from None


def _broken(where: str, problem: str) -> Refusal:
    return Refusal(f"That file is broken at {where.lstrip('.') or 'the top'}: {problem}. {_AFRESH}")


def _discord_id(given: str | int | None, where: str) -> int:
    if int(given or 0) >= 2**63:
        raise _broken(where, "Discord has no id so large")
    return int(given or 0)


def _checked(value: object, written: Any, where: str, *, also: tuple[str, ...] = ()) -> Iterator[str]:
    """Refuses any number in `value` that is too large to play on from, and gives the keys that it wasn't read from."""
    if written is None:
        return
    if isinstance(value, Struct):
        parts = dict(zip(value.__struct_encode_fields__, structs.astuple(value), strict=True))
        yield from written.keys() - parts.keys() - set(also)
        for key, part in parts.items():
            yield from _checked(part, written.get(key), f"{where}.{key}")
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _checked(key, key, where)
            yield from _checked(part, written.get(str(key)), f"{where}[...]")
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            yield from _checked(part, written[index], f"{where}[{index}]")
    elif isinstance(value, int) and abs(value) > (highest := _HIGHEST.get(where.rpartition(".")[2], HIGHEST_COUNT)):
        raise _broken(where, f"{value:,} is beyond the limit of {highest:,}")


def _require(holds: object, problem: str | None) -> None:
    if not holds:
        raise Refusal(f"That file is inconsistent. {problem} {_AFRESH}")


def _require_consistent(
    exported: Exported, pools: dict[int, list[int] | None], aheads: dict[int, list[str] | None]
) -> None:
    """`pool` and `ahead` sum up what is kept in full elsewhere in the file, so they must agree with it."""
    state = exported.state
    problem = first_problem(state)
    _require(not problem, problem)
    table = Table(state, 0, Actor(0), RandomDice(Random(0)))
    for character in state.characters.values():
        pool = pools[character.id]
        agrees = pool is None or sorted(pool, reverse=True) == table.vigour(character).pool
        _require(agrees, f"{character.name}'s pool doesn't match their dice or HP.")
    for place, fight in state.fights.items():
        ahead = aheads[place]
        agrees = ahead is None or sorted(ahead) == sorted(ahead_of_the_monsters(table, fight))
        _require(agrees, "A fight's ahead doesn't match its characters.")
    most = max(Counter(exported.players.values()).values(), default=0)
    _require(most <= limits.CHARACTERS_PER_PLAYER, f"A player has over {limits.CHARACTERS_PER_PLAYER} characters.")
