"""Starts the process that reads files."""

import gc

from bot.analysis.process import initialize

_NEW_OBJECTS = 200_000


def initialize_reader(niceness: int) -> None:
    initialize(niceness)
    gc.set_threshold(_NEW_OBJECTS)  # A file's lines all live until it is read, so looking for garbage only costs time.
