"""/help, with a button for each guide and a menu of the rules."""

from bot.buttons import staleness
from bot.buttons.controls import Control, Stamp
from bot.buttons.move import May, Move, Panel
from bot.caller import Reply
from bot.manual.guides import GUIDES
from bot.manual.screens import screen_lines, topic_for
from bot.manual.source import topics
from bot.render.menus import menu, rows
from bot.render.replies import say
from bot.service.context import CommandContext

_ABREAST = 3  # As many as a phone shows.
_STAMP = Stamp(0, 0, "help")


def help_screen(context: CommandContext, typed: str | None, page: int = 0) -> Reply:
    shown = topic_for(context, typed)

    def leading_to(name: str, page: int = page) -> Control:
        return HELP.control(_STAMP, target=name, page=page)

    guides = [HELP.button(leading_to(name), guide.label, disabled=name == shown) for name, guide in GUIDES.items()]
    rules = [HELP.choice(leading_to(topic.name), topic.title.rstrip("†")) for topic in topics()]
    look_up = menu("Look up a rule…", "rules", rules, page=page, turn=lambda number: leading_to(shown, number))
    buttons = (guides[first : first + _ABREAST] for first in range(0, len(guides), _ABREAST))
    return say(screen_lines(context, shown), rows(*buttons, look_up))


HELP = Move(
    name="help",
    label="Help",
    may=May.ANYONE,
    action=Panel(lambda context, control, _: help_screen(context, control.target, control.page)),
    stale=staleness.never,
    anywhere=True,
)
