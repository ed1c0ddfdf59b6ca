"""What the dispatcher needs from Discord, or from a terminal that stands in for it."""

from typing import Protocol

from bot.message import Message


class DeliveryError(Exception):
    """A request failed. The subclass says what trying again can do."""


class TransientError(DeliveryError):
    """It may work in a moment, and may even have worked: a server error, a rate limit, a lost connection."""


class ChannelBlocked(DeliveryError):
    """It will fail until someone changes the channel: a missing permission, a locked thread."""


class PermanentError(DeliveryError):
    """It will never work: the channel is gone, or the message is unacceptable."""


class MessageNotEditable(PermanentError):
    """This message takes no more edits, but a new one would be accepted."""


class EditLimitReached(MessageNotEditable):
    """It is over an hour old, and takes no more edits for now."""


class MessageDeleted(MessageNotEditable):
    """This message is gone."""


class Transport(Protocol):
    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        """Returns the message's id. A nonce that was used lately gives that earlier message, and no new one."""

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None: ...

    async def find_reply(self, token: str) -> int | None:
        """The id of an interaction's public and finished reply, if it has one that can still be found."""

    async def follow_up(self, token: str, message: Message) -> int:
        """Posts in public through an interaction, which needs no permission. A spent token is `ChannelBlocked`."""

    async def edit_by_token(self, token: str, message_id: int | None, message: Message) -> None:
        """A follow-up, or with no id the interaction's own message. It counts against no channel's limit."""

    async def delete_by_token(self, token: str, message_id: int | None) -> None: ...

    async def remove_buttons(self, channel_id: int, message_id: int) -> None: ...

    async def delete(self, channel_id: int, message_id: int) -> None: ...

    async def pin(self, channel_id: int, message_id: int) -> None: ...

    async def unpin(self, channel_id: int, message_id: int) -> None: ...
