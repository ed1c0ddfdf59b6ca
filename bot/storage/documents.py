"""State and events as the bytes that are stored. A document is a format number around its body."""

import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.storage.records import Documents, Kind
from rules.campaign import Campaign, Prepared, State, as_it_was_played
from rules.characters.character import Character
from rules.events import bookkeeping, combat, delving, effects, harm
from rules.events.base import Event
from rules.fight import Fight
from rules.monsters.stat_block import StatBlock

K = TypeVar("K")
T = TypeVar("T")
ONLY = ""  # The key of a campaign's own document.


class UnreadableDocument(ValueError):
    """A stored document is damaged, or from a newer release."""


class Document(Struct, Generic[T]):
    format: Literal[1]
    body: T


_DECODERS: dict[Kind, msgspec.json.Decoder[Document[Any]]] = {
    "campaign": msgspec.json.Decoder(Document[Campaign]),
    "character": msgspec.json.Decoder(Document[Character]),
    "fight": msgspec.json.Decoder(Document[Fight]),
    "beast": msgspec.json.Decoder(Document[StatBlock]),
    "encounter": msgspec.json.Decoder(Document[Prepared]),
}
_ANY_FIELDS = msgspec.json.Decoder(Document[dict[str, Any]])
_FROZEN: tuple[Kind, ...] = ("beast", "encounter")  # Replaced and never changed, so written only when they are set.
_LEADING_NAME = re.compile(rb'\{"format":1,"body":\{"name":"([^"\\]+)"')


def encode(value: object) -> bytes:
    return msgspec.json.encode(Document(1, value))


def decode(kind: Kind, body: bytes) -> Any:
    try:
        if kind == "campaign" and b'"effects":' not in body:  # Within a text, the quotes would be escaped.
            return msgspec.convert(as_it_was_played(_ANY_FIELDS.decode(body).body), Campaign)
        return _DECODERS[kind].decode(body).body
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableDocument(f"A {kind} document can't be read: {error}") from error


def verify(kind: Kind, body: bytes) -> None:
    decode(kind, body)


def up_to_date(kind: Kind, body: bytes) -> bytes:
    """As this release would write it, with the fields added since, so that equal documents have equal bytes."""
    if kind in _FROZEN:
        return body
    try:
        return encode(decode(kind, body))
    except UnreadableDocument:  # The command that opens it reports the damage.
        return body


class LazyDocuments(MutableMapping[K, Any]):
    """Documents of one kind, each decoded when first used, so that a command pays only for what it touches."""

    def __init__(self, kind: Kind, stored: Mapping[str, bytes], read_key: Callable[[str], K]) -> None:
        self._kind, self._stored, self._read_key = kind, stored, read_key
        self._opened: dict[str, Any] = {}  # None: deleted.
        self._changed: set[str] = set()  # Or may have been.

    def __getitem__(self, key: K) -> Any:
        name = str(key)
        if name not in self._opened:
            value = decode(self._kind, self._stored[name])
            if self._kind == "encounter":  # They may run to 30 MB, and to free them all at once would stall the loop.
                return value
            self._opened[name] = value
            if self._kind not in _FROZEN:
                self._changed.add(name)
        if self._opened[name] is None:
            raise KeyError(key)
        return self._opened[name]

    def __setitem__(self, key: K, value: Any) -> None:
        self._opened[str(key)] = value
        self._changed.add(str(key))

    def __delitem__(self, key: K) -> None:
        self[key] = None

    def __contains__(self, key: object) -> bool:
        return self._opened.get(str(key), self._stored.get(str(key))) is not None

    def __iter__(self) -> Iterator[K]:
        return iter([self._read_key(name) for name, it in {**self._stored, **self._opened}.items() if it is not None])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def bodies(self) -> Mapping[str, bytes]:
        if not self._changed:
            return self._stored
        changed = {name: value and encode(value) for name, value in self._opened.items() if name in self._changed}
        return {name: body for name, body in {**self._stored, **changed}.items() if body is not None}

    def names(self) -> list[str]:
        """Without decoding what needn't be."""
        heads = {key: _LEADING_NAME.match(body) for key, body in self.bodies().items()}
        return [head[1].decode(errors="replace") if head else self[self._read_key(k)].name for k, head in heads.items()]


def open_state(documents: Documents) -> State:
    """A private copy, free to be changed and thrown away."""
    campaign = documents["campaign"].get(ONLY)
    characters = sorted((decode("character", body) for body in documents["character"].values()), key=lambda c: c.id)
    return State(
        decode("campaign", campaign) if campaign else Campaign(),
        {character.id: character for character in characters},
        fights=LazyDocuments("fight", documents["fight"], int),
        bestiary=LazyDocuments("beast", documents["beast"], str),
        prepared=LazyDocuments("encounter", documents["encounter"], str),
    )


def close_state(state: State) -> Documents:
    return {
        "campaign": {ONLY: encode(state.campaign)},
        "character": _bodies(state.characters),
        "fight": _bodies(state.fights),
        "beast": _bodies(state.bestiary),
        "encounter": _bodies(state.prepared),
    }


def _bodies(values: Mapping[Any, Any]) -> Mapping[str, bytes]:
    return (
        values.bodies()
        if isinstance(values, LazyDocuments)
        else {str(key): encode(value) for key, value in values.items()}
    )


def encode_events(events: Sequence[Event]) -> bytes:
    return msgspec.json.encode(events)


def decode_events(stored: bytes) -> list[Event]:
    """A damaged entry has nothing to tell, but mustn't take the log down with it."""
    try:
        return _event_decoder().decode(stored)
    except (msgspec.DecodeError, UnicodeError):
        return []


@cache
def _event_decoder() -> msgspec.json.Decoder[list[Event]]:
    modules = {module.__name__ for module in (bookkeeping, combat, delving, effects, harm)}
    any_event: Any = reduce(or_, [kind for kind in Event.__subclasses__() if kind.__module__ in modules])
    return msgspec.json.Decoder(list[any_event])


def all_within(value: object, kind: type[T]) -> Iterator[T]:
    """Every value of that type, however deep in an event or a list of them."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, Struct | tuple | list):
        for part in msgspec.structs.astuple(value) if isinstance(value, Struct) else value:
            yield from all_within(part, kind)
