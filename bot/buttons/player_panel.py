"""A player's legal moves, targets and weapons. What is legal is found by trying it, so no rule is told twice."""

from collections.abc import Iterator

from msgspec import structs

from bot.buttons import game, staleness
from bot.buttons.controls import Control, Stamp, mark
from bot.buttons.forms import CHARACTER_FORM
from bot.buttons.move import May, Move, Panel
from bot.buttons.offers import camp_buttons, defence_buttons
from bot.buttons.references import character_of, needs_character
from bot.caller import Reply
from bot.message import Button, Choice, Row
from bot.render.menus import menu, rows
from bot.render.panels import choice_lines, target_description
from bot.render.replies import say
from bot.render.sheet import standing_of
from bot.render.text import small
from bot.service.context import CommandContext
from rules.characters.character import Character
from rules.characters.wielding import in_hand, usable
from rules.fight import Fight
from rules.lookup import characters_of, present

_QUICK_HD = ("1", "2", "3", "4", "5")
# Moves that go on to ask for a target, by the `how` that the panel holds meanwhile.
_TARGETED = {
    **{move.how: move for move in (game.ATTACK, game.CLEAVE, game.TRIP, game.GRAPPLE, game.THROW, game.FORMATION)},
    "aim": game.AIM,
    "help": game.HELP,
    "cast": game.CAST,
    "maleficence": game.MALEFICENCE,
}
_UNTARGETED = (game.STAND, game.DISENGAGE, game.RELOAD, game.HIDE, game.PASS)


def player_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state` has what has been chosen so far: a character, a weapon or spell, a kind of move, a page."""
    table, stamp = context.table, Stamp.of(context.stored, MY_MOVES.name)
    if not state.character and needs_character(table):
        return _newcomer_panel(stamp)
    hero, fight = character_of(table, state), table.fight
    lines = [note] if note else []
    lines.append(standing_of(table, hero))
    if fight is None:
        return say([*lines, small("There is no fight on here.")], rows(camp_buttons(stamp)))
    panel = _Panel(context, fight, hero, state)
    return say([*lines, *panel.lines()], panel.rows())


MY_MOVES = Move(name="panel", label="My moves", may=May.PLAYER, action=Panel(player_panel), stale=staleness.never)


def _newcomer_panel(stamp: Stamp) -> Reply:
    quick = [game.ROLL_HD.button(game.ROLL_HD.control(stamp, how=hd), f"{hd} HD") for hd in _QUICK_HD]
    question = "You have no living character here. **How many hit dice?** I will name them after you."
    return say([question], rows(quick, [CHARACTER_FORM.button(stamp)]))


class _Panel:
    def __init__(self, context: CommandContext, fight: Fight, hero: Character, state: Control) -> None:
        self.context, self.table, self.fight, self.hero = context, context.table, fight, hero
        self.stamp = Stamp.of(context.stored, MY_MOVES.name)
        how = state.how if state.how in _TARGETED else ""
        self.state = MY_MOVES.control(self.stamp, character=hero.id, source=state.source, how=how, page=state.page)
        self.weapon = state.source if state.source.startswith("i") else ""

    def lines(self) -> Iterator[str]:
        held = in_hand(self.hero, self.table.settings).item
        weapon = next((item for item in self.hero.gear if mark("i", item.name) == self.weapon), held)
        move = _TARGETED[self.state.how].label if self.state.how else None
        return choice_lines(self.table, self.fight, self.hero, weapon=weapon, move=move)

    def rows(self) -> tuple[Row, ...]:
        return rows(
            self._buttons(),
            self._menu(f"{_TARGETED[self.state.how].label}…", "targets", self._targets(self.state)),
            self._menu("Other moves…", "moves", list(self._other_moves())),
            self._menu("Weapon…", "weapons", self._weapons()),
            self._menu("Character…", "characters", self._characters()),
        )

    def _menu(self, placeholder: str, key: str, choices: list[Choice]) -> Row:
        state = self.state
        return menu(placeholder, key, choices, page=state.page, turn=lambda page: structs.replace(state, page=page))

    def _control(self, move: Move, source: str = "", how: str = "") -> Control:
        return move.control(self.stamp, character=self.hero.id, source=source, how=how)

    def _if_legal(self, move: Move, source: str = "") -> Control | None:
        control = self._control(move, source)
        return control if move.allowed(self.context, control) else None

    def _buttons(self) -> list[Button]:
        throw = self._if_legal(game.ROLL_HD)
        return [
            *([game.ROLL_HD.button(throw)] if throw else []),
            *defence_buttons(self.table, self.fight, self.hero, self.stamp),
            *(move.button(at) for move in (game.ATTACK, game.CLEAVE) if (at := self._if_legal(move, self.weapon))),
            MY_MOVES.button(self._control(MY_MOVES), "Refresh"),
        ]

    def _targets(self, state: Control, most: int | None = None) -> list[Choice]:
        move, audience = _TARGETED[state.how], self.context.audience()
        control = self._control(move, state.source if move.name in ("attack", "cast") else "")

        def at(target: str) -> Control:
            return structs.replace(control, target=target)

        foes = [
            (f"m{m.id}", m.name, target_description(m, audience))
            for m in self.fight.monsters
            if present(m) and not m.ally
        ]
        friends = [(f"c{c.id}", c.name, "") for c in self.table.combatants(self.fight)]
        if move is game.HELP:
            found = [one for one in friends if move.allowed(self.context, at(one[0]))]
        else:
            found = foes + ([*friends, ("", "No target", "")] if move is game.CAST else [])
            # What forbids these moves is about the character, so trying one target tells for all.
            found = found if found and move.allowed(self.context, at(found[0][0])) else []
        return [move.choice(at(target), label, about) for target, label, about in found[:most]]

    def _other_moves(self) -> Iterator[Choice]:
        for move in _UNTARGETED:
            if (control := self._if_legal(move)) and (move is not game.DISENGAGE or self.hero.stance.engaged):
                yield move.choice(control)
        if volley := self._if_legal(game.VOLLEY, self.weapon):
            yield game.VOLLEY.choice(volley)
        steps = [
            (self._control(MY_MOVES, self.weapon, how), move.label)
            for how, move in _TARGETED.items()
            if move.name != "cast"
        ]
        for name in dict.fromkeys(spell.name for spell in self.hero.spells if not spell.spent):
            steps.append((self._control(MY_MOVES, mark("s", name), "cast"), f"Cast {name}"))
            steps.append((self._control(MY_MOVES, mark("s", name), "maleficence"), f"Maleficence for {name}"))
        for step, label in steps:
            if (step.how, step.source) != (self.state.how, self.state.source) and self._targets(step, 1):
                yield MY_MOVES.choice(step, f"{label}…")

    def _weapons(self) -> list[Choice]:
        items = [weapon.item for weapon in usable(self.hero, self.table.settings) if weapon.item]
        choices = [MY_MOVES.choice(self._control(MY_MOVES, mark("i", item.name)), item.name) for item in items]
        return choices if len(choices) > 1 else []

    def _characters(self) -> list[Choice]:
        own = [c for c in characters_of(self.table, self.table.actor.seat) if c.in_play]
        return (
            [MY_MOVES.choice(MY_MOVES.control(self.stamp, character=c.id), c.name) for c in own] if len(own) > 1 else []
        )
