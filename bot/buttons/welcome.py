"""What is offered to someone with no character, or no gear."""

from msgspec import structs

from bot.buttons import game
from bot.buttons.controls import Stamp
from bot.buttons.forms import CHARACTER_FORM
from bot.caller import Reply
from bot.message import Message
from bot.render.menus import rows
from bot.render.replies import say
from bot.render.text import small
from bot.storage.records import StoredCampaign

PLAYERS_PANEL = "panel"  # It takes the place of an offer that is accepted.


def offer_gear(character: int, stored: StoredCampaign) -> Message:
    stamp = Stamp.of(stored, PLAYERS_PANEL)
    buttons = [move.button(move.control(stamp, character=character)) for move in (game.BASIC_GEAR, game.CHOOSE_GEAR)]
    return Message("🎒 With **gear**, armour softens blows, weapons have tricks, and both wear out.", rows(buttons))


def offer_a_character(*, to_fight: bool = True) -> Reply:
    """A quick character throws at once, which would open a fight where the party is only exploring."""
    stamp = Stamp(0, 0, PLAYERS_PANEL)
    sheets = [game.ROLL_A_CHARACTER.button(stamp), CHARACTER_FORM.button(stamp)]
    quick = [move.button(stamp) for move in (game.HD_1, game.HD_2, game.HD_3, game.HD_4, game.HD_5) if to_fight]
    ways = "Roll one, fill in a sheet, or jump into the fight: **how many hit dice?**"
    lines = [
        f"You have no character here. {ways if to_fight else 'Roll one, or fill in a sheet.'}",
        small("A rolled or quick character is named after you. /character edit changes that, and the rest."),
    ]
    return structs.replace(say(lines, rows(sheets, quick)), refused=True)
