"""The bot as Discord sees it: from logging in, through each interaction, to a clean stop."""

import asyncio
import gc
import logging
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import Any, cast

import discord
from discord import app_commands
from msgspec import structs

from bot.buttons import forms, layout, presses
from bot.buttons.controls import read_choices
from bot.buttons.move import Press
from bot.caller import Caller, ChannelRef, Reply
from bot.config import Config
from bot.discord.access import caller_of, invite_link, posting_advice
from bot.discord.check import Checker
from bot.discord.clock import DiscordClock
from bot.discord.connection import FAILURES, connection_options
from bot.discord.emoji import load_emoji
from bot.discord.menus import Menus, is_choice
from bot.discord.registration import command_tree, register
from bot.discord.responder import Responder
from bot.discord.transport import DiscordTransport
from bot.frontend import Respond
from bot.render.access import check_reply
from bot.render.replies import refusal, with_command_mentions
from bot.service.service import Service
from bot.storage.store import Store
from rules.refusal import Refusal

log = logging.getLogger(__name__)

STOP_SECONDS = 1.5  # For commands to finish, and as long again for the rest to be told.


class Notchkeeper(discord.AutoShardedClient):
    def __init__(self, store: Store) -> None:
        shards: dict[str, Any] = {
            "shard_count": store.shards.count,
            "shard_ids": store.shards.ids and [*store.shards.ids],
        }
        self._clock = DiscordClock()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **connection_options(self._clock),
            **shards,
        )
        self._transport = DiscordTransport(self)
        self.service = Service(store, self._transport, layout)
        self.tree = command_tree(self)
        self.tree.error(self._on_command_error)
        self._menus = Menus(self)
        self._checker = Checker(self, self._transport, self.service.emoji)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._deadlines: set[asyncio.Timeout] = set()  # Of the commands being worked out. Only a stop sets them.
        self._stopping = False
        self._command_ids: dict[str, int] = {}  # By full name.
        self._emoji_task: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.service.start()
        log.info("Invite the bot with %s", invite_link(self))
        log.info("Then type /campaign check in a channel, to learn what works there")
        self._emoji_task = asyncio.create_task(load_emoji(self, self.service.emoji))
        # Commands are global, so one process registers them for all.
        self._command_ids = await register(self.tree, sync=0 in self.service.store.shards.own)

    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.guilds))
        await self.service.store.servers_present(guild.id for guild in self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.service.store.server_joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.store.server_left(guild.id)

    def caller(self, interaction: discord.Interaction) -> Caller:
        return caller_of(interaction)

    async def answer(self, interaction: discord.Interaction, respond: Respond, *, private: bool) -> None:
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        self._transport.note_channel(interaction.channel)
        responder, dispatcher = Responder(interaction, self._clock, private=private), self.service.dispatcher
        caller = structs.replace(self.caller(interaction), in_time=responder.in_time)
        source = interaction.message  # What a press or a panel's form belongs to.
        with dispatcher.pressed(source.id if source else 0):
            reply = await self._work_out(caller, respond)
        if source and reply.on_card:
            await dispatcher.acknowledge(source.id, interaction.token, responder.update)
            self._keep_token(caller, responder)
        else:
            await self._show(interaction, caller, reply, responder)
        await responder.add_private_followups(reply)

    async def _work_out(self, caller: Caller, respond: Respond) -> Reply:
        try:
            async with asyncio.timeout(None) as deadline:
                self._deadlines.add(deadline)
                try:
                    return await self.service.answer(caller, _restarting if self._stopping else respond)
                finally:
                    self._deadlines.discard(deadline)
        except TimeoutError:  # A commit that has begun isn't stopped, and its result is posted at the next start.
            return refusal("I was stopped before I could answer. When I am back, /log shows whether it was done.")

    async def _show(self, interaction: discord.Interaction, caller: Caller, reply: Reply, responder: Responder) -> None:
        source = interaction.message
        # Only a private message may be replaced, whatever a control claims: a panel holds secrets.
        replaces = reply.replaces and bool(source and source.flags.ephemeral)
        reply, delivered = with_command_mentions(structs.replace(reply, replaces=replaces), self._command_ids), False
        try:
            if source:
                await self._menus.wait_for_reset(source.id)
            delivered = await responder.begin(reply)
        finally:
            self._keep_token(caller, responder)
            self.service.answered(reply, delivered, message_id=responder.message_id, token=interaction.token)
        if responder.message_id and reply.private:
            self._menus.drawn(responder.message_id, interaction.token)
        elif source and reply.form and is_choice(interaction):
            await self._menus.reset(source)
        if delivered:
            await responder.finish(reply)

    def _keep_token(self, caller: Caller, responder: Responder) -> None:
        if caller.token and responder.can_follow_up:
            self.service.dispatcher.keep_token(caller.channel.id, caller.token, posting_advice(self, caller))

    async def check_channel(self, interaction: discord.Interaction) -> Reply:
        return check_reply(await self._checker.check(self.caller(interaction)))

    async def require_posting(self, channel: ChannelRef) -> None:
        await self._checker.require_posting(channel)

    async def is_member(self, guild_id: int, user_id: int) -> bool | None:
        try:
            await self.http.get_member(guild_id, user_id)
        except discord.NotFound:
            return False
        except FAILURES:
            return None
        return True

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Controls and forms say all that they mean in their ids, so none is lost by a restart."""
        data = cast("dict[str, Any]", interaction.data)

        async def press(caller: Caller) -> Reply:
            control = read_choices([str(value) for value in data.get("values") or [data["custom_id"]]])
            caller = structs.replace(caller, command=control.name)
            return await presses.answer_press(Press(self.service, caller, control, self.is_member))

        async def submit(caller: Caller) -> Reply:
            answers = dict(_answers(data["components"]))
            return await presses.answer_form(self.service, caller, data["custom_id"], answers, is_member=self.is_member)

        if interaction.type is discord.InteractionType.component:
            await self.answer(interaction, press, private=True)
        elif interaction.type is discord.InteractionType.modal_submit:
            await self.answer(interaction, submit, private=forms.answers_privately(data["custom_id"]))

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """For what goes wrong before a command reaches the service."""

        async def explain(_: Caller) -> Reply:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord to get the new one.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("I can't use that option's value. Pick one from the list that Discord offers.")
            raise error

        if interaction.response.is_done() or interaction.type is discord.InteractionType.autocomplete:
            log.error("An interaction failed", exc_info=error)
        else:
            await self.answer(interaction, explain, private=True)

    async def shut_down(self) -> None:
        """Lets the commands under way finish and their posts go, and takes no new ones."""
        self._stopping = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=STOP_SECONDS)
        for deadline in self._deadlines:  # Else Discord would show "thinking…" for 15 minutes.
            deadline.reschedule(0)
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=STOP_SECONDS)
        if self._emoji_task:
            self._emoji_task.cancel()
        await self.service.stop()


async def _restarting(_: Caller) -> Reply:
    raise Refusal("I am restarting, and nothing was changed. Try again in a minute.")


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for item in components:
        if "value" in item:
            yield item["custom_id"], item["value"] or ""
        yield from _answers([*item.get("components", ()), *filter(None, [item.get("component")])])


async def run_bot(config: Config) -> None:
    """Runs until cancelled, which is what SIGINT and SIGTERM do."""
    async with AsyncExitStack() as stack:
        store = await Store.open(config.database_url, shards=config.shards, backups=config.backups)
        stack.push_async_callback(store.close)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # There is no voice to warn about.
        client = await stack.enter_async_context(Notchkeeper(store))
        stack.push_async_callback(client.shut_down)
        stack.callback(asyncio.create_task(store.run_maintenance()).cancel)
        gc.freeze()  # Else each full collection walks all that was imported, while every table waits.
        await client.start(config.token)
