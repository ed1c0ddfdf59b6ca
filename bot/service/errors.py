"""What a caller is told when a command fails."""

import logging

from bot.caller import Caller
from bot.storage.documents import UnreadableDocument
from bot.storage.errors import DuplicateInteraction, StorageError
from rules.refusal import Refusal

log = logging.getLogger(__name__)


def error_text(caller: Caller, error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, DuplicateInteraction):
        return "That command has already been carried out. See its result with /log."
    if isinstance(error, StorageError):
        log.error("/%s failed: %s", caller.command, error)
        return f"{error} Nothing was changed. Try again, or tell whoever hosts the bot."
    if isinstance(error, UnreadableDocument):
        log.error("/%s in channel %d: %s", caller.command, caller.channel.id, error)
        return (
            "Part of this campaign's stored data is damaged, and nothing was changed. "
            "A referee can restore an export with /campaign import, or the host a backup."
        )
    log.error("/%s failed", caller.command, exc_info=error)
    return "Something went wrong on my side, and nothing was changed. It is logged; try again, or tell the bot's host."
