"""Takes backups and rotates the daily ones. A backup is an SQLite file, whatever the database is."""

import asyncio
import glob
import itertools
import logging
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Backups, data_folder
from bot.storage.copying import copy_tables
from bot.storage.database import Database
from bot.storage.diagnosis import translated_errors
from bot.storage.errors import StorageError
from bot.storage.sqlite_files import flush, replacing, require_sound, snapshot
from bot.storage.url import file_url

log = logging.getLogger(__name__)


async def back_up(database: Database, target: Path) -> None:
    """Safe while the bot runs. The file appears only once it has been checked."""
    if database.file and not database.file.exists():
        raise StorageError(f"There is no database at {database.file} to back up.")
    if target.exists():
        raise StorageError(f"{target} exists already. Choose another name for the backup.")
    with replacing(target) as draft:
        if database.file:
            await snapshot(database.file, draft)
        else:
            async with Database(file_url(draft)) as copy:
                await copy_tables(database, copy)
        await require_sound(draft)
        await asyncio.to_thread(flush, draft)  # So that `replacing`, on the event loop, has nothing left to write.


class BackupFolder:
    def __init__(self, database: Database, settings: Backups) -> None:
        self._database, self._keep = database, settings.keep
        home = database.file.parent if database.file else data_folder()
        self._path = Path(settings.folder).expanduser() if settings.folder else home / "backups"
        self._stem = database.file.stem if database.file else f"postgres-{database.url.database}"

    def name_for(self, occasion: str, now: float) -> Path:
        """One that no file has yet."""
        stem = f"{self._stem}-{occasion}-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
        names = itertools.chain([f"{stem}.db"], (f"{stem}_{number}.db" for number in itertools.count(2)))
        return next(self._path / name for name in names if not (self._path / name).exists())

    async def take(self, occasion: str) -> Path:
        target = self.name_for(occasion, time.time())
        await back_up(self._database, target)
        return target

    async def take_daily(self, now: float) -> None:
        """Unless today (in UTC) has one. Older ones go only after the new one has proved sound."""
        daily = glob.escape(f"{self._stem}-daily-")
        if not self._keep or any(self._path.glob(f"{daily}{datetime.fromtimestamp(now, UTC):%Y%m%d}-*.db")):
            return
        for left_by_a_crash in self._path.glob(f"{daily}*.partial"):
            shutil.rmtree(left_by_a_crash, ignore_errors=True)
        target = self.name_for("daily", now)
        await back_up(self._database, target)
        log.info("Backed up the database to %s", target)
        others = sorted(set(self._path.glob(f"{daily}*.db")) - {target}, reverse=True)
        with translated_errors():
            for old in others[self._keep - 1 :]:
                await asyncio.to_thread(old.unlink)
