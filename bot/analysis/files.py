"""Reading uploaded bestiaries in a process of their own, since a thread would hold up every table."""

from bot.analysis.file_worker import initialize_reader
from bot.analysis.pool import WorkerPool
from rules.reading.bestiary_file import BestiaryFile, read_bestiary

FILES = WorkerPool(
    what="files", most_waiting=8, most_each=2, niceness=5, seconds=30, idle_seconds=60, initializer=initialize_reader
)


async def read_bestiary_apart(user_id: int, data: bytes) -> BestiaryFile:
    return await FILES.call(user_id, read_bestiary, data)
