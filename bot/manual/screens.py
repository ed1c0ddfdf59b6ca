"""What /help answers: a guide to using the bot, or one topic of the rules."""

from functools import cache
from typing import NamedTuple

from bot.manual.guides import GUIDES, PLAYER, REFEREE
from bot.manual.in_play import topic_lines
from bot.manual.source import topics
from bot.render.menus import suggestions
from bot.service.context import CommandContext
from rules.refusal import Refusal
from rules.words import names

_CLOSE_ENOUGH = 75

_NO_REFEREE = "There is no referee here yet. Become one with `/fight start`, or name yourself with `/campaign referee`."
_NO_CAMPAIGN = "Campaigns live in a server's channels. Here, `/roll` works, and topics tell the default rules."


class _Word(NamedTuple):
    name: str
    topic: str


@cache
def _own_names() -> list[_Word]:
    return [_Word(name, name) for name in (*GUIDES, *(topic.name for topic in topics()))]


@cache
def _every_word() -> list[_Word]:
    return [*_own_names(), *(_Word(word, topic.name) for topic in topics() for word in topic.also)]


def _found(text: str) -> list[str]:
    """The topics that `text` could mean. The start of a topic's own name counts before that of its other words."""
    words = _every_word()
    found = names.exactly(text, words) or names.matches(text, _own_names()) or names.matches(text, words)
    if not found:
        near = names.nearest(text, [word.name for word in words], 1, _CLOSE_ENOUGH)
        found = [word for word in words if word.name in near]
    return list(dict.fromkeys(word.topic for word in found))


def suggest_topics(typed: str) -> list[str]:
    return suggestions(_found(typed) if names.fold(typed) else [word.name for word in _own_names()])


def topic_for(context: CommandContext, typed: str | None) -> str:
    return _topic_name(typed) if typed else REFEREE if context.actor.referee else PLAYER


def screen_lines(context: CommandContext, name: str) -> list[str]:
    if name not in GUIDES:
        return list(topic_lines(next(topic for topic in topics() if topic.name == name), context.table.settings))
    lines = list(GUIDES[name].lines)
    if name in (PLAYER, REFEREE) and context.caller.guild_id is None:
        lines.append(_NO_CAMPAIGN)
    elif name in (PLAYER, REFEREE) and not context.actor.refereed:
        lines.append(_NO_REFEREE)
    return lines


def _topic_name(text: str) -> str:
    found = _found(text)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{names.quoted(text)} could be {names.listed(found)}. Choose one.")
    raise Refusal(
        f"There is no topic called {names.quoted(text)}. Choose from {', '.join(word.name for word in _own_names())}."
    )
