"""The forms, and the actions that their answers make."""

from collections.abc import Mapping

from msgspec import structs

from bot.buttons import staleness
from bot.buttons.move import May, Move, Press, Respond
from bot.caller import Caller, Reply
from bot.message import Field, Form, Message
from bot.render.replies import form_refusal
from bot.service.messages import ReplyOptions
from bot.service.service import Service
from rules.actions import monsters, sheets
from rules.play.sheet import Entries
from rules.reading.class_level import read_class_and_level
from rules.refusal import Refusal
from rules.table import Table

CHARACTER = Form(
    "New character",
    "character new",
    (
        Field("name", "Name", "Brona", required=True),
        Field("class", "Class and level", "fighter 2; or cleric, magic-user, thief, dwarf, elf, halfling"),
        Field("abilities", "Abilities: STR DEX CON INT WIS CHA", "15 9 13 10 8 11, or con 15 dex 8"),
        Field("gear", "Gear and money", "long sword, shield, chain, helmet, rope, 30 gp 5 sp", long=True),
        Field("spells", "Prepared spells", "sleep, charm person", long=True),
    ),
)
MONSTERS = Form(
    "Add monsters",
    "monster add",
    (
        Field(
            "lines",
            "Stat lines or bestiary names, one a line",
            "4 goblins AC 6 [13], HD 1-1, hp 3",
            required=True,
            long=True,
        ),
    ),
)


HIDDEN_MONSTERS = structs.replace(MONSTERS, title="Add hidden monsters", control="monster add hidden")
# Whoever came to the form by Roll HD may think that they have joined.
_HOW_TO_JOIN = Message("🎲 Now press **Roll HD** on the card, to join the fight.")


def _opens(form: Form) -> Respond:
    async def reply(_: Press) -> Reply:
        return Reply(form=form)

    return Respond(reply)


CHARACTER_FORM = Move(
    name="character form", label="Fill in a sheet", may=May.ANYONE, action=_opens(CHARACTER), stale=staleness.never
)
MONSTER_FORM = Move(
    name="monster form", label="Add monsters", may=May.REFEREE_IF_ANY, action=_opens(MONSTERS), stale=staleness.never
)


def answers_privately(form: str) -> bool:
    return form != CHARACTER.control


async def submit(service: Service, caller: Caller, form: str, answers: Mapping[str, str]) -> Reply:
    given = {name: answer for name, answer in answers.items() if answer.strip()}

    hints: tuple[Message, ...] = ()

    def create_character(table: Table) -> None:
        nonlocal hints
        hints = (_HOW_TO_JOIN,) if table.fight and not table.actor.referee else ()
        vocation, level = read_class_and_level(given.get("class", ""))
        name, abilities, gear, spells = map(given.get, ("name", "abilities", "gear", "spells"))
        sheets.create(
            table, Entries(name=name, vocation=vocation, level=level, abilities=abilities, gear=gear, spells=spells)
        )

    try:
        if form == CHARACTER.control:
            reply = await service.play(caller, create_character)
            return structs.replace(reply, private_followups=(*reply.private_followups, *hints))
        return await service.play(
            caller,
            lambda t: monsters.add(t, given.get("lines", ""), hidden=form == HIDDEN_MONSTERS.control),
            reply_options=ReplyOptions(private=True),
        )
    except Refusal as why:
        return form_refusal(str(why), given.values())
