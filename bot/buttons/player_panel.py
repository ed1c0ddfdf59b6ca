"""A player's legal moves, targets and weapons. What is legal is found by trying it, so no rule is told twice."""

from collections.abc import Iterator
from itertools import islice
from typing import get_args

from msgspec import structs

from bot.buttons import game, staleness
from bot.buttons.controls import Control, Stamp, mark
from bot.buttons.move import May, Move, Panel
from bot.buttons.offers import defence_buttons, players_camp_buttons
from bot.buttons.references import character_of, needs_character, reference_to
from bot.buttons.spell_menus import Target, has_targets, most_targets, spell_targets
from bot.buttons.welcome import PLAYERS_PANEL, offer_a_character
from bot.caller import Reply
from bot.message import Button, Choice, Row
from bot.render.menus import menu, rows
from bot.render.panels import choice_lines, spell_summary, target_description
from bot.render.replies import say
from bot.render.sheet import standing_of
from bot.service.context import CommandContext
from rules.actions import using
from rules.characters.character import Character
from rules.characters.inventory import WORN_SLOTS
from rules.characters.wielding import in_hand, usable
from rules.effects.spells import SpellRule
from rules.fight import Fight, Manoeuvre
from rules.lookup import characters_of, party, present
from rules.monsters.monster import Monster
from rules.odds.chance import attack_chances
from rules.play.exchanges.closing import must_charge
from rules.play.exchanges.exchange import Style
from rules.play.manoeuvres import too_big
from rules.play.spell_slots import spells_left
from rules.play.spell_targets import spell_rule
from rules.play.turns import has_action
from rules.words import names

# Moves that go on to ask for a target, by the `how` that the panel holds meanwhile.
_TARGETED = {
    **{move.how: move for move in (game.ATTACK, game.CLEAVE, game.TRIP, game.GRAPPLE, game.THROW, game.FORMATION)},
    "aim": game.AIM,
    "help": game.HELP,
    "cast": game.CAST,
    "maleficence": game.MALEFICENCE,
    "use": game.USE,
}
_MAGIC = ("cast", "use")
MOST_TARGETS = 24
_UNTARGETED = (game.TURN, game.STAND, game.DISENGAGE, game.RELOAD, game.HIDE, game.PASS)
_ORDERS = {
    game.ASK_ME: "You make every roll yourself",
    game.DEFEND_FOR_ME: "Attacks on you are defended at once",
    game.FIGHT_FOR_ME: "I attack and counter for you",
}


def player_panel(context: CommandContext, state: Control, note: str | None = None) -> Reply:
    """`state` has what has been chosen so far: a character, a weapon or spell, a kind of move, a page."""
    table = context.table
    if not state.character and needs_character(table):
        return offer_a_character(to_fight=table.fight is not None)
    hero, fight = character_of(table, state), table.fight
    lines = [note] if note else []
    lines.append(standing_of(table, hero, context.audience()))
    panel = _Panel(context, fight, hero, state)
    return say([*lines, *panel.lines()], panel.rows())


MY_MOVES = Move(name=PLAYERS_PANEL, label="My moves", may=May.PLAYER, action=Panel(player_panel), stale=staleness.never)


class _Panel:
    def __init__(self, context: CommandContext, fight: Fight | None, hero: Character, state: Control) -> None:
        self.context, self.table, self.fight, self.hero = context, context.table, fight, hero
        self.stamp = Stamp.of(context.stored, MY_MOVES.name)
        how = state.how if state.how in (_TARGETED if fight else _MAGIC) else ""
        self.state = MY_MOVES.control(self.stamp, character=hero.id, source=state.source, how=how, page=state.page)
        self.weapon = state.source if state.source.startswith("i") else ""

    def lines(self) -> Iterator[str]:
        held = in_hand(self.hero, self.table.settings).item
        weapon = next((item for item in self.hero.gear if mark("i", item.name) == self.weapon), held)
        move = _TARGETED[self.state.how].label if self.state.how else None
        move = f"{self.state.how.capitalize()} {self._source(self.state)}" if self.state.how in _MAGIC else move
        return choice_lines(self.table, self.fight, self.hero, weapon=weapon, move=move)

    def rows(self) -> tuple[Row, ...]:
        state, fight = self.state, self.fight
        move = _TARGETED[state.how]
        most = most_targets(self._rule(state), MOST_TARGETS) if state.how in _MAGIC else 1
        targets = self._menu(f"{move.label}…", "targets", self._targets(state), most)
        if fight is None:
            return rows(
                players_camp_buttons(self.table, self.stamp, MY_MOVES.button(self._control(MY_MOVES), "Refresh")),
                targets,
                self._menu("Spells…", "moves", list(self._spells())),
                self._menu("Use an item…", "items", list(self._items())),
                self._menu("Character…", "characters", self._characters()),
            )
        return rows(
            self._buttons(fight),
            targets,
            self._menu(
                "Spells and other moves…" if self.hero.spells else "Other moves…", "moves", list(self._other_moves())
            ),
            self._menu("Items, weapons, armour…", "weapons", [*self._weapons(), *self._items(), *self._armour()]),
            self._menu("Rank, orders or character…", "characters", [*self._habits(), *self._characters()]),
        )

    def _source(self, state: Control) -> str:
        """The name of the spell or item in hand."""
        known = [("s", spell.name) for spell in self.hero.spells] + [("u", item.name) for item in self.hero.gear]
        return next((name for kind, name in known if mark(kind, name) == state.source), "")

    def _rule(self, state: Control) -> SpellRule | None:
        return (using.rule_in if state.how == "use" else spell_rule)(self.table, self._source(state))

    def _menu(self, placeholder: str, key: str, choices: list[Choice], most: int = 1) -> Row:
        state = self.state
        return menu(
            placeholder, key, choices, page=state.page, turn=lambda page: structs.replace(state, page=page), most=most
        )

    def _control(self, move: Move, source: str = "", how: str = "") -> Control:
        return move.control(self.stamp, character=self.hero.id, source=source, how=how)

    def _if_legal(self, move: Move, source: str = "") -> Control | None:
        control = self._control(move, source)
        return control if move.allowed(self.context, control) else None

    def _buttons(self, fight: Fight) -> list[Button]:
        throw = self._if_legal(game.ROLL_HD)
        return [
            *([game.ROLL_HD.button(throw)] if throw else []),
            *defence_buttons(self.table, fight, self.hero, self.stamp),
            *(move.button(at) for move in (game.ATTACK, game.CLEAVE) if (at := self._if_legal(move, self.weapon))),
            MY_MOVES.button(self._control(MY_MOVES), "Refresh"),
        ]

    def _targets(self, state: Control, most: int | None = None) -> list[Choice]:
        move, audience = _TARGETED[state.how], self.context.audience()
        control = self._control(move, state.source if move.name in ("attack", "cast", "gear use") else "")

        def at(target: str) -> Control:
            return structs.replace(control, target=target)

        if move is game.HELP:
            friends = [Target(reference_to(friend), friend.name) for friend in party(self.table)]
            others = (one for one in friends if one.reference != reference_to(self.hero))
            found = list(islice((one for one in others if move.allowed(self.context, at(one.reference))), most))
        else:
            if state.how in _MAGIC:
                found = spell_targets(self.table, self.hero, self._rule(state), audience)
            else:
                found = self._foes(move, with_chances=move.name == "attack" and most is None)
            # What forbids these moves is mostly about the character, so trying a target or two tells for all.
            found = found if any(move.allowed(self.context, at(one.reference)) for one in found[:2]) else []
        return [move.choice(at(target), label, about) for target, label, about in found[:most]]

    def _foes(self, move: Move, *, with_chances: bool) -> list[Target]:
        monsters = [monster for monster in self.table.monsters if present(monster) and not monster.ally]
        monsters = [monster for monster in monsters if not (move in (game.TRIP, game.GRAPPLE) and too_big(monster))]
        chances = self._chances(move, monsters) if with_chances else [None for _ in monsters]
        audience = self.context.audience()
        return [
            Target(
                reference_to(monster),
                monster.name,
                target_description(
                    monster, audience, chance, charge=with_chances and self._would_charge(move, monster)
                ),
            )
            for monster, chance in zip(monsters, chances, strict=True)
        ]

    def _would_charge(self, move: Move, monster: Monster) -> bool:
        if not (self.fight and must_charge(self.table, self.fight, self.hero, monster)):
            return False
        chosen = [w for w in usable(self.hero, self.table.settings) if w.item and mark("i", w.item.name) == self.weapon]
        weapon = chosen[0] if chosen else in_hand(self.hero, self.table.settings)
        return move is not game.THROW and not (weapon.missile and move is game.ATTACK)

    def _chances(self, move: Move, monsters: list[Monster]) -> list[float | None]:
        return attack_chances(
            self.table,
            self.hero,
            monsters,
            weapon=next((item.name for item in self.hero.gear if mark("i", item.name) == self.weapon), None),
            effect=next((effect for effect in get_args(Manoeuvre) if effect == move.how), None),
            style=next((style for style in get_args(Style) if style == move.how), None),
            cleave=move is game.CLEAVE,
        )

    def _other_moves(self) -> Iterator[Choice]:
        for friend in party(self.table):
            aid = structs.replace(self._control(game.AID), target=reference_to(friend))
            if friend.status == "dying" and game.AID.allowed(self.context, aid):
                yield game.AID.choice(aid, f"First aid for {friend.name}")
        yield from self._spells()
        for move in _UNTARGETED:
            if (control := self._if_legal(move)) and (move is not game.DISENGAGE or self.hero.stance.engaged):
                yield move.choice(control)
        if volley := self._if_legal(game.VOLLEY, self.weapon):
            yield game.VOLLEY.choice(volley)
        for how, move in _TARGETED.items():
            if move.name not in ("cast", "gear use"):
                yield from self._step(self.weapon, how, move.label)
        for name, step in self._castable(list(dict.fromkeys(spells_left(self.hero))), "maleficence"):
            yield MY_MOVES.choice(step, f"Maleficence for {name}…")

    def _spells(self) -> Iterator[Choice]:
        rules = {name: spell_rule(self.table, name) for name in spells_left(self.hero)}
        aimed = [name for name, rule in rules.items() if has_targets(self.table, self.hero, rule)]
        for name, step in self._castable(aimed, "cast"):
            yield MY_MOVES.choice(step, f"Cast {name}…", spell_summary(rules[name]))

    def _castable(self, spells: list[str], how: str) -> Iterator[tuple[str, Control]]:
        """Trying two tells for all fifty, except one that is declared, whose last copy may be set aside."""
        stance, steps = self.hero.stance, {name: self._control(MY_MOVES, mark("s", name), how) for name in spells}
        declared = {names.fold(casting.spell) for casting in (stance.casting, stance.next_casting) if casting}
        usual = [step for name, step in steps.items() if names.fold(name) not in declared]
        may_cast = any(self._targets(step, 1) for step in usual[:2])
        for name, step in steps.items():
            if not self._is_in_hand(step) and (may_cast if step in usual else self._targets(step, 1)):
                yield name, step

    def _is_in_hand(self, step: Control) -> bool:
        return (step.how, step.source) == (self.state.how, self.state.source)

    def _items(self) -> Iterator[Choice]:
        """They aren't tried one by one, since there may be fifty."""
        offered = [item for item in self.hero.gear if using.worth_offering(item)]
        fight, hero = self.fight, self.hero
        if not (hero.up and not hero.barred("act") and (fight is None or has_action(fight, hero))):
            return
        for item in offered:
            source, left = mark("u", item.name), f"{item.count:,} left" if item.count > 1 else None
            if not using.takes_targets(self.table, item.name):
                yield game.USE.choice(self._control(game.USE, source), f"Use {item.name}", left)
            elif source != self.state.source:
                yield MY_MOVES.choice(self._control(MY_MOVES, source, "use"), f"Use {item.name}…", left)

    def _step(self, source: str, how: str, label: str) -> Iterator[Choice]:
        """A choice that goes on to ask for a target, if there is any."""
        step = self._control(MY_MOVES, source, how)
        if not self._is_in_hand(step) and self._targets(step, 1):
            yield MY_MOVES.choice(step, f"{label}…")

    def _weapons(self) -> list[Choice]:
        items = [weapon.item for weapon in usable(self.hero, self.table.settings) if weapon.item]
        choices = [MY_MOVES.choice(self._control(MY_MOVES, mark("i", item.name)), item.name) for item in items]
        return choices if len(choices) > 1 else []

    def _armour(self) -> Iterator[Choice]:
        for item in self.hero.gear:
            if item.slot in WORN_SLOTS and item.state != "ruined":
                move = game.UNEQUIP if item.equipped else game.EQUIP
                yield move.choice(self._control(move, mark("i", item.name)), f"{move.label} {item.name}")

    def _habits(self) -> Iterator[Choice]:
        rank = game.TO_THE_FRONT if self.hero.at_back else game.TO_THE_BACK
        yield rank.choice(self._control(rank), description="Monsters go for the front rank first")
        for move, about in _ORDERS.items():
            if move.how != self.hero.orders:
                yield move.choice(self._control(move), description=about)

    def _characters(self) -> list[Choice]:
        own = [c for c in characters_of(self.table, self.table.actor.seat) if c.in_play]
        return (
            [MY_MOVES.choice(MY_MOVES.control(self.stamp, character=c.id), c.name) for c in own] if len(own) > 1 else []
        )
