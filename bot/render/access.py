"""What is said when the bot can't do all that it needs in a channel, and how to mend that."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.caller import Reply
from bot.message import Embed, Message
from bot.render import colours
from bot.render.markup import clip, escape
from bot.render.text import counted, small


class Finding(NamedTuple):
    """One line of /campaign check."""

    what: str
    verdict: Literal["works", "fails", "skipped"]
    remark: str = ""


_MARKS = {"works": "✅", "fails": "❌", "skipped": "➖"}
LOCKED = "This thread is locked. A moderator can unlock it."
PINS_FULL = "This channel has all the 250 pins that Discord allows. Unpin some."


def mention_me(bot_id: int) -> str:
    return f"I haven't been added to this private thread. Mention <@{bot_id}> here once to add me."


def invite_me(link: str) -> str:
    return f"This server has my commands, but I am not in it. Someone with Manage Server can [invite me](<{link}>)."


def allow_me(*permissions: str) -> str:
    names = " and ".join(f"**{name}**" for name in permissions)
    return f"Allow my role {names}, under Edit Channel → Permissions. For a thread, that is its parent channel."


def discord_said(error: str) -> str:
    return f"Discord answered “{escape(clip(' '.join(error.split()), 200))}”. If it lasts, tell the bot's host."


def posting_advice(remedy: str | None) -> str:
    why = remedy or "Discord won't let me post here. /campaign check says why."
    return small(f"⚠️ {why} Until then I can post only for 15 minutes after a command or a press.")


def posts_waiting(channel_ids: Sequence[int]) -> Message:
    channels = ", ".join(f"<#{channel_id}>" for channel_id in channel_ids[:10])
    return Message(f"⚠️ My posts aren't reaching {channels}. Type /campaign check there, which also sends what waits.")


def check_reply(findings: Sequence[Finding]) -> Reply:
    failures = sum(finding.verdict == "fails" for finding in findings)
    lines = [
        f"{_MARKS[verdict]} **{what}** {'not tried' if verdict == 'skipped' else verdict}"
        + (f"\n{remark}" if remark else "")
        for what, verdict, remark in findings
    ]
    if failures:
        title, last = f"{counted(failures, 'thing')} to mend", "You can play meanwhile. Check again afterwards."
    else:
        title, last = "Everything works here", "Begin with /help, or straight away with /fight start."
    colour = colours.CAUTION if failures else colours.GOOD
    return Reply((Message("", embeds=(Embed("\n".join([*lines, "", last]), title, colour),)),))
