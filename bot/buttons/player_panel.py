"""A player's legal moves, targets and weapons. What is legal is found by trying it, so no rule is told twice."""

from collections.abc import Iterator

from msgspec import structs

from bot.buttons.controls import Control, Controls, mark
from bot.buttons.game import action_of, character_of, needs_character
from bot.buttons.layout import camp_buttons, defence_buttons, menu, rows
from bot.caller import Reply
from bot.message import Button, Choice, Row
from bot.render import dice
from bot.render.gear import item_name
from bot.render.sheet import standing_of
from bot.render.text import dotted, escape, listing, say, small
from bot.service.context import CommandContext
from rules.characters.character import Character
from rules.characters.wielding import in_hand, usable
from rules.fight import Fight
from rules.lookup import characters_of, present
from rules.play import conditions
from rules.play.engagement import foes_of

PANEL = "panel"
_QUICK_HD = ("1", "2", "3", "4", "5")
# Moves that go on to ask for a target: the label, and the command with its manner.
_TARGETED = {
    "": ("Attack", "attack", ""),
    "cleave": ("Cleave", "attack", "cleave"),
    "trip": ("Trip", "attack", "trip"),
    "grapple": ("Grapple", "attack", "grapple"),
    "throw": ("Throw", "attack", "throw"),
    "formation": ("Attack in formation", "attack", "formation"),
    "aim": ("Aim at", "act aim", ""),
    "help": ("Help", "act help", ""),
    "cast": ("Cast at", "cast", ""),
    "maleficence": ("Maleficence at", "cast", "maleficence"),
}
_UNTARGETED = {
    "act stand": "Stand",
    "act disengage": "Disengage",
    "act reload": "Reload",
    "act hide": "Hide",
    "act pass": "Pass",
}


def player_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state` has what has been chosen so far: a character, a weapon or spell, a kind of move, a page."""
    table, controls = context.table, context.controls._replace(panel=PANEL)
    if not state.character and needs_character(table):
        return newcomer_panel(context)
    hero, fight = character_of(table, state), table.fight
    lines = [note] if note else []
    lines.append(standing_of(table, hero))
    if fight is None:
        return say([*lines, small("There is no fight on here.")], rows(camp_buttons(controls)))
    panel = _Panel(context, fight, hero, controls, state)
    return say([*lines, *panel.lines()], panel.rows())


def newcomer_panel(context: CommandContext) -> Reply:
    controls = context.controls._replace(panel=PANEL)
    quick = [controls.make("rollhd", how=hd).button(f"{hd} HD", "success") for hd in _QUICK_HD]
    sheet = [controls.make("character form").button("Fill in a sheet")]
    return say(
        ["You have no living character here. **How many hit dice?** I will name them after you."], rows(quick, sheet)
    )


class _Panel:
    def __init__(
        self, context: CommandContext, fight: Fight, hero: Character, controls: Controls, state: Control
    ) -> None:
        self.context, self.table, self.fight, self.hero, self.controls = context, context.table, fight, hero, controls
        how = state.how if state.how in _TARGETED else ""
        self.state = controls.make(PANEL, character=hero.id, source=state.source, how=how, page=state.page)
        self.weapon = state.source if state.source.startswith("i") else ""

    def lines(self) -> Iterator[str]:
        hero, held = self.hero, in_hand(self.hero, self.table.settings).item
        chosen = next((item for item in hero.gear if mark("i", item.name) == self.weapon), held)
        here = hero.fight == self.table.place
        engaged = listing(monster.name for monster in foes_of(self.fight, hero)) if here else ""
        acted = "has acted this round" if here and hero.stance.acted and self.fight.phase == "open" else None
        if told := dotted(
            f"weapon: {item_name(chosen)}" if chosen else None, engaged and f"engaged with {engaged}", acted
        ):
            yield small(told)
        for pending in self.fight.waiting_on(hero.id)[:1]:
            yield f"⚠️ Defend against {listing(self.fight.monster(number).name for number in pending.attackers)}"
        if self.state.how:
            yield f"**{escape(_TARGETED[self.state.how][0])}…** choose a target below."

    def rows(self) -> tuple[Row, ...]:
        return rows(
            self._buttons(),
            self._menu(f"{_TARGETED[self.state.how][0]}…", "targets", self._targets(self.state)),
            self._menu("Other moves…", "moves", list(self._other_moves())),
            self._menu("Weapon…", "weapons", self._weapons()),
            self._menu("Character…", "characters", self._characters()),
        )

    def _menu(self, placeholder: str, key: str, choices: list[Choice]) -> Row:
        return menu(placeholder, key, choices, self.state.page, lambda page: structs.replace(self.state, page=page))

    def _move(self, name: str, how: str = "", source: str = "") -> Control:
        return self.controls.make(name, character=self.hero.id, source=source, how=how)

    def _legal(self, control: Control) -> bool:
        return self.context.allows(action_of(control))

    def _buttons(self) -> list[Button]:
        offers = (
            self._move("rollhd").button("Roll HD", "success") if self._legal(self._move("rollhd")) else None,
            *defence_buttons(self.table, self.fight, self.hero, self.controls),
            *(
                move.button(label, "primary")
                for label, how in (("Attack", ""), ("Cleave", "cleave"))
                if self._legal(move := self._move("attack", how, self.weapon))
            ),
        )
        return [*filter(None, offers), self._move(PANEL).button("Refresh")]

    def _targets(self, state: Control, most: int | None = None) -> list[Choice]:
        _, name, how = _TARGETED[state.how]
        move = self._move(name, how, state.source if name in ("attack", "cast") else "")
        audience = self.context.audience()
        foes = [
            (f"m{m.id}", m.name, dotted(dice.health(m.hp, m.max_hp, audience), *conditions.of_monster(m)[:1]))
            for m in self.fight.monsters
            if present(m) and not m.ally
        ]
        friends = [(f"c{c.id}", c.name, "") for c in self.table.combatants(self.fight)]
        if state.how == "help":
            found = [one for one in friends if self._legal(structs.replace(move, target=one[0]))]
        else:
            found = foes + ([*friends, ("", "No target", "")] if state.how == "cast" else [])
            # What forbids these moves is about the character, so trying one target tells for all.
            found = found if found and self._legal(structs.replace(move, target=found[0][0])) else []
        return [structs.replace(move, target=ref).choice(label, about or None) for ref, label, about in found[:most]]

    def _other_moves(self) -> Iterator[Choice]:
        for name, label in _UNTARGETED.items():
            if self._legal(self._move(name)) and (name != "act disengage" or self.hero.stance.engaged):
                yield self._move(name).choice(label)
        if self._legal(volley := self._move("attack", "volley", self.weapon)):
            yield volley.choice("Volley")
        steps = [
            (self._move(PANEL, how, self.weapon), label)
            for how, (label, name, _) in _TARGETED.items()
            if name != "cast"
        ]
        for name in dict.fromkeys(spell.name for spell in self.hero.spells if not spell.spent):
            steps.append((self._move(PANEL, "cast", mark("s", name)), f"Cast {name}"))
            steps.append((self._move(PANEL, "maleficence", mark("s", name)), f"Maleficence for {name}"))
        for step, label in steps:
            if (step.how, step.source) != (self.state.how, self.state.source) and self._targets(step, 1):
                yield step.choice(f"{label}…")

    def _weapons(self) -> list[Choice]:
        items = [weapon.item for weapon in usable(self.hero, self.table.settings) if weapon.item]
        choices = [self._move(PANEL, source=mark("i", item.name)).choice(item.name) for item in items]
        return choices if len(choices) > 1 else []

    def _characters(self) -> list[Choice]:
        own = [c for c in characters_of(self.table, self.table.actor.seat) if c.in_play]
        return [self.controls.make(PANEL, character=c.id).choice(c.name) for c in own] if len(own) > 1 else []
