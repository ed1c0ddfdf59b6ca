"""All access to the database while the bot runs."""

import asyncio
import itertools
import logging
import time
from collections.abc import Iterable
from contextlib import AsyncExitStack
from typing import Self

from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from bot.config import Backups, Shards
from bot.storage.backups import BackupFolder
from bot.storage.campaigns import CampaignCache
from bot.storage.cards import Cards
from bot.storage.database import Database
from bot.storage.departures import Departures
from bot.storage.diagnosis import logging_failure
from bot.storage.erasures import Erasures
from bot.storage.errors import DuplicateInteraction, WriteConflict
from bot.storage.journal import Journal
from bot.storage.locks import Lock, lock_for
from bot.storage.opening import first_post_id, make_ready
from bot.storage.outbox import Outbox
from bot.storage.records import Change, DocumentChange, StoredCampaign
from bot.storage.staging import Staging, is_large
from bot.storage.statements import Write, document_differences, document_writes, staged_writes, writes_of
from bot.storage.tables import member
from bot.storage.traces import Traces
from bot.storage.url import read_url
from bot.storage.writer import Writer

log = logging.getLogger(__name__)

ROUND_SECONDS = 60
ROUNDS_PER_CLEAN_UP = 60


class Store:
    @classmethod
    async def open(cls, url: str, *, shards: Shards | None = None, backups: Backups | None = None) -> Self:
        """Locks the database for these shards (by default, all), and creates or migrates its tables."""
        address, shards = read_url(url), shards or Shards()
        lock = lock_for(address, shards)
        async with AsyncExitStack() as opened:
            await opened.enter_async_context(lock.held())
            database = await opened.enter_async_context(Database(address))
            folder = BackupFolder(database, backups or Backups())
            async with lock.alone():
                await make_ready(database, folder)
                first_id = await first_post_id(database)
            cut_short = await Erasures(database, shards).pending()
            store = cls(database, lock, shards=shards, folder=folder, first_id=first_id, opened=opened.pop_all())
        await store._staging.recover()
        if cut_short:
            store.erasures.resume()
        return store

    def __init__(
        self,
        database: Database,
        lock: Lock,
        shards: Shards,
        folder: BackupFolder,
        first_id: int,
        opened: AsyncExitStack,
    ) -> None:
        self._lock, self._folder, self._opened = lock, folder, opened
        self._post_ids = itertools.count(first_id)
        self._writer = Writer(database)
        self._campaigns = CampaignCache(database)
        self._departures = Departures(database, shards)
        self._staging = Staging(database, shards)
        self.database = database
        self.shards = shards
        self.journal = Journal(database)
        self.outbox = Outbox(database, self._writer, shards)
        self.cards = Cards(database, self._writer, shards)
        self.erasures = Erasures(database, shards)
        self.traces = Traces(database)

    async def close(self) -> None:
        async with self._opened:
            await self._staging.close()
            await self.erasures.close()
            await self._writer.close()

    async def find(self, guild_id: int, channel_id: int) -> int | None:
        """The id of the campaign that this channel belongs to."""
        return await self._campaigns.find(guild_id, channel_id)

    async def load(self, campaign_id: int) -> StoredCampaign | None:
        await self._staging.settle(campaign_id)
        return await self._campaigns.load(campaign_id)

    def post_id(self) -> int:
        return next(self._post_ids)

    async def commit(self, change: Change) -> None:
        """All of the change, durably, or none of it. Cancelling the caller doesn't stop it."""
        if (freed := change.before.freed_by(change.after)) != change.after.freed:
            change = replace(change, after=replace(change.after, freed=freed))
        await self._staging.settle(change.after.id)
        differences = document_differences(change)
        if is_large(differences):
            await asyncio.shield(self._commit_staged(change, differences))
        else:
            await self._write(change, document_writes(change.after, differences))
        if change.erases or change.drops_snapshots:
            await self.erasures.begin(change.after.id)

    async def _commit_staged(self, change: Change, differences: list[DocumentChange]) -> None:
        token = self.post_id()
        async with self._staging.of(change.after, token, differences):
            await self._write(change, staged_writes(change.after, token))

    async def _write(self, change: Change, documents: Iterable[Write]) -> None:
        def update_cache(committed: bool) -> None:
            if committed:
                self._campaigns.committed(change)
            else:  # Even after StorageError: a commit whose answer was lost may have gone through.
                channel_ids = change.before.channels.keys() | change.after.channels.keys()
                self._campaigns.evict(change.after.id, [(change.after.guild_id, id_) for id_ in channel_ids])

        try:
            await self._writer.write(writes_of(change, documents), update_cache)
        except IntegrityError as error:
            repeated = change.entry and await self.journal.has(change.entry.interaction_id)
            raise (DuplicateInteraction if repeated else WriteConflict) from error

    async def delete(self, campaign_id: int) -> None:
        """The campaign is gone at once, and its rows soon after."""
        await asyncio.shield(self._delete(campaign_id))

    async def campaigns_of(self, guild_id: int, user_id: int) -> list[int]:
        query = select(member.c.campaign_id).where(member.c.guild_id == guild_id, member.c.user_id == user_id)
        async with self.database.reading() as connection:
            return sorted(await connection.scalars(query))

    async def server_left(self, guild_id: int) -> None:
        await self._departures.note(left=[guild_id])

    async def server_joined(self, guild_id: int) -> None:
        await self._departures.note(joined=[guild_id])

    async def servers_present(self, guild_ids: Iterable[int]) -> None:
        """Takes every server of this process's shards, unavailable ones too. Any other has removed the bot."""
        await self._departures.reconcile(set(guild_ids))

    async def run_maintenance(self) -> None:
        """Runs until cancelled. It waits first, so that `servers_present` can spare a server that has come back."""
        for round_number in itertools.count():
            await asyncio.sleep(ROUND_SECONDS)
            await logging_failure("Renewing the lock on the database", self._lock.renew())
            self.erasures.resume()  # One may have failed, or found the log busy.
            if round_number % ROUNDS_PER_CLEAN_UP == 0:
                await self.clean_up(time.time())

    async def clean_up(self, now: float) -> None:
        await logging_failure("Deleting departed servers", self._delete_departed(now))
        await logging_failure("Pruning the journal", self.journal.prune(self.shards))
        await logging_failure("Pruning the outbox", self.outbox.prune(now))
        await logging_failure("Pruning the cards", self.cards.prune())
        await logging_failure("Emptying the database's log", self.erasures.empty_the_log())
        if self.database.file or 0 in self.shards.own:  # One process backs up for all.
            await logging_failure("The daily backup", self._folder.take_daily(now))

    async def _delete(self, campaign_id: int) -> None:
        await self._staging.settle(campaign_id)
        channels: list[tuple[int, int]] = []
        try:
            await self.erasures.condemn(campaign_id, channels)
        finally:
            self._campaigns.evict(campaign_id, channels)
        await self.erasures.begin(campaign_id)

    async def _delete_departed(self, now: float) -> None:
        for guild_id in await self._departures.due(now):
            while campaign_id := await self._departures.abandoned_campaign(guild_id, now):
                await self.delete(campaign_id)
                log.info("Deleted a campaign of server %d, which the bot hasn't been in for 30 days", guild_id)
        await self.erasures.finish()
        await self._departures.drop_emptied(now)
