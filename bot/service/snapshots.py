"""The before- and after-images that the journal keeps for undo."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.storage.documents import encode
from bot.storage.records import Kind, Rewrite
from rules.campaign import Campaign


class Image(NamedTuple):
    kind: Kind
    key: str
    before: bytes | None
    after: bytes | None


def images_between(differences: Iterable[Rewrite]) -> bytes:
    # Undoing a campaign's first command leaves a blank campaign, not none.
    blank = {"campaign": encode(Campaign())}
    images = [Image(kind, key, before or blank.get(kind), after) for kind, key, before, after in differences]
    return zlib.compress(msgspec.msgpack.encode([image for image in images if image.before != image.after]), 1)


def read_images(stored: bytes) -> list[Image]:
    return msgspec.msgpack.decode(zlib.decompress(stored), type=list[Image])
