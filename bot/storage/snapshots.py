"""The snapshots of documents, before and after a change, that the journal keeps for undo."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.storage.documents import encode
from bot.storage.records import DocumentChange, Kind
from rules.campaign import Campaign


class Snapshot(NamedTuple):
    kind: Kind
    key: str
    before: bytes | None
    after: bytes | None


def encode_snapshots(differences: Iterable[DocumentChange]) -> bytes:
    # Undoing a campaign's first command leaves a blank campaign, not none.
    blank = {"campaign": encode(Campaign())}
    snapshots = [Snapshot(kind, key, before or blank.get(kind), after) for kind, key, before, after in differences]
    return zlib.compress(
        msgspec.msgpack.encode([snapshot for snapshot in snapshots if snapshot.before != snapshot.after]), 1
    )


def decode_snapshots(stored: bytes) -> list[Snapshot]:
    return msgspec.msgpack.decode(zlib.decompress(stored), type=list[Snapshot])
