"""Random legal and illegal commands, presses and waits, under random settings, through the real cogs and service.

Long form: NOTCHKEEPER_GAMES=2000 pytest tests/combinations. NOTCHKEEPER_SEED plays other games.
"""

import asyncio
import itertools
import os
from collections import Counter
from contextlib import AsyncExitStack
from copy import deepcopy
from dataclasses import replace
from functools import partial
from inspect import iscoroutinefunction
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test
from msgspec import structs

from bot.admin.export_file import read_export
from bot.buttons.controls import read_control
from bot.caller import ChannelRef
from bot.message import Button
from bot.render.secrecy import for_players
from bot.service.context import CommandContext
from bot.storage.documents import all_within, close_state, decode_events, encode_events, open_state
from rules.actions.settling import settle
from rules.consistency import first_problem
from rules.dice.source import EnteredDice, RandomDice, Roll
from rules.events.bookkeeping import TimerExpired, Undone
from rules.events.combat import RoundBegan
from rules.events.delving import CharacterRolled
from rules.house_rules import SETTINGS
from rules.reading.faces import read_faces
from tests.bot.fits import assert_fits
from tests.bot.game import controls_of, open_game, text_of
from tests.combinations import random_commands
from tests.combinations.between_fights import REACHED, play_between_fights
from tests.combinations.card_checks import CardWatch
from tests.combinations.secret_checks import check_secrets, decoded
from tests.combinations.state_checks import check_conditions, check_damage, check_delving, check_fights_end
from tests.measure.card_reading import dice_in

GAMES = int(os.environ.get("NOTCHKEEPER_GAMES", "25"))
SEED = int(os.environ.get("NOTCHKEEPER_SEED", "1"))
ANY_SETTINGS = st.fixed_dictionaries({name: st.sampled_from(list(values)) for name, values in SETTINGS.items()})
SEEDS = st.integers(0, 2**32)
MOVES_A_STEP = 5
MOVES_BETWEEN_CAMPS = 30  # So that fights have time to get somewhere.
WAITS = (60, 300, 2700, 3600, 48 * 3600)  # Whole minutes, so that no timer is left near enough to fire by itself.
EFFECTS = (
    *("auto", "by-hand", "d6", "printed", "PowerActed", "timed conditions", "helpless", "fights with the hidden"),
    *(f"/ref {command} {option}" for command in ("condition", "save") for option in ("rounds", "turns", "bonus")),
    *("/monster power", "/monster cast", "/monster add hidden", "/monster edit powers", "/monster edit note"),
    *("/act turn", "/cast", "/spellbook add", "/spellbook remove"),
)


def plain(documents):
    return {kind: dict(bodies) for kind, bodies in documents.items()}


class RandomGame(RuleBasedStateMachine):
    """One campaign. Beside the stored one runs a shadow, which gets the same moves and is never saved or loaded."""

    channels = itertools.count()

    def __init__(self, run, game, seen):
        super().__init__()
        self.run, self.game, self.seen = run, game, seen
        self.commands = random_commands.weighted(game.terminal.commands)
        self.controls, self.history, self.work, self.moves, self.camped = [], [], None, 0, 0
        game.terminal.channel = ChannelRef(game.id(f"table{next(self.channels)}"))
        self.cards = CardWatch(game.cards[game.terminal.channel.id], seen)
        service = game.terminal.service
        service.clock = partial(float, service.clock())

        async def change(caller, work, faces=None, *rest, **more):
            self.work = caller, work, faces
            return await type(service).change(service, caller, work, faces, *rest, **more)

        service.change = change

    @initialize(chosen=ANY_SETTINGS, number=SEEDS)
    def seated(self, chosen, number):
        random, self.dice = Random(number), Random(number)
        self.game.terminal.service.dice = RandomDice(self.dice)
        self.run(self.game.play(random_commands.opening(random, chosen)))
        self.shadow = decoded(self.context().table.state)
        self.cards.look(self.context().stored)
        self.seen.update(chosen[name] for name in ("effects", "monster_damage"))

    def teardown(self):
        """Else its timer would fire in a later game."""
        self.game.terminal.service.scheduler.schedule(self.context().stored.id, self.game.terminal.channel.id, None)

    def context(self, speaker="ref"):
        return self.run(self.game.terminal.service.load_context(self.game.terminal._interaction("", speaker).caller))

    def random(self, number):
        # Hypothesis repeats small numbers, which would repeat the same few commands.
        self.moves += 1
        return Random(f"{number} {self.moves}")

    @rule(number=SEEDS)
    def type_commands(self, number):
        self.type_some(number, self.commands, MOVES_A_STEP)

    def type_some(self, number, commands, count):
        for random in (self.random(number) for _ in range(count)):
            command, table = random.choice(commands), self.context().table
            options = random_commands.options_for(random, self.game, command, table)
            speaker = random_commands.speaker_for(random, command, options, table)
            self.follow_up(random, speaker, self.call(speaker, command.qualified_name, **options))

    def call(self, speaker, name, /, **options):
        said = self.attempt(self.game.call(speaker, name, **options), f"{speaker}: {name} {options}")
        if not said.reply.refused:
            self.seen.update([f"/{name}", *(f"/{name} {option}" for option, value in options.items() if value)])
        return said

    def follow_up(self, random, speaker, said):
        if (offered := [*controls_of(said.reply.private_followups).values()]) and random.random() < 0.6:
            said = self.press(speaker, random.choice(offered))
            self.seen["follow-ups"] += not self.fill_in(random, speaker, said).reply.refused

    @precondition(lambda self: self.moves >= self.camped + MOVES_BETWEEN_CAMPS)
    @rule(number=SEEDS)
    def camp(self, number):
        play_between_fights(self, number)
        self.camped = self.moves

    @rule(number=SEEDS)
    def press_controls(self, number):
        self.type_commands(number)
        self.open_a_panel(self.random(number).choice(random_commands.PLAYERS))
        for random in (self.random(number) for _ in range(3 if self.controls else 0)):
            speaker, control = random.choice(self.controls[-25:] if random.random() < 0.8 else self.controls)
            speaker = speaker if random.random() < 0.7 else random.choice(("ref", *random_commands.PLAYERS))
            self.press(speaker, control)

    @rule(number=SEEDS)
    def press_the_card(self, number):
        self.tap_some(number, MOVES_A_STEP)

    def tap_some(self, number, count):
        for random in (self.random(number) for _ in range(count)):
            rows = self.game.bottom.rows if self.cards.live else ()
            if buttons := [button for row in rows for button in row if not button.disabled]:
                button = random.choice(buttons)
                speaker = random_commands.presser_for(random, button.label)
                said = self.press(speaker, button.control)
                assert "That button" not in said.text, f"{button.label} is stale on the newest card: {said.text}"
                self.seen["card presses"] += not said.reply.refused
                self.follow_up(random, speaker, said)

    @rule(number=SEEDS, speaker=st.sampled_from(("ref", "ref", "ref", *random_commands.PLAYERS)))
    def use_a_panel(self, number, speaker):
        self.explore(number, speaker, self.press(speaker, "referee" if speaker == "ref" else "panel"))

    def explore(self, number, speaker, said):
        for random in (self.random(number) for _ in range(3)):
            rows = [row for message in said.reply.messages for row in message.rows]
            if not rows:
                return
            menus = [row for row in rows if not isinstance(row[0], Button)]
            item = random.choice(random.choice(menus if menus and random.random() < 0.8 else rows))
            if isinstance(item, Button):
                said = self.press(speaker, item.control)
            else:
                chosen = random.sample(item.choices, random.randint(1, min(3, item.most)))
                said = self.press(speaker, *(choice.value for choice in chosen))
                self.seen["several chosen"] += len(chosen) > 1 and not said.reply.refused
            said = self.fill_in(random, speaker, said)

    def fill_in(self, random, speaker, said):
        if form := said.reply.form:
            answers = random_commands.answers_for(random, form)
            # A typed command's form has only that command's name for its id, and keeps its own reply.
            pressed, submitting = "|" in form.control, self.game.submit(speaker, form, **answers)
            said = self.attempt(submitting, f"{speaker}: {form.control} {answers}", pressed=pressed)
            self.seen["forms"] += not said.reply.refused
            self.count_press(form.control, said)
        return said

    @rule(seconds=st.sampled_from(WAITS))
    def wait(self, seconds):
        step, deadline = self.context().stored.step, self.cards.deadline
        self.attempt(self.game.wait(seconds), f"waiting {seconds} s", pressed=True)
        due = deadline is not None and deadline <= self.game.terminal.service.clock()
        assert self.context().stored.step == step + due, "the timer didn't keep to the deadline on the card"

    def press(self, speaker, *controls):
        said = self.attempt(self.game.press(speaker, *controls), f"{speaker}: {controls}", pressed=True)
        self.count_press(controls[0], said)
        return said

    def count_press(self, text, said):
        control = read_control(text)
        self.seen[f"[{f'{control.name} {control.how}'.strip()}]"] += not (said.reply.refused or said.reply.form)

    def attempt(self, doing, described, *, pressed=False):
        before, dice, self.work = self.context().stored, self.dice.getstate(), None
        try:
            said = self.run(doing)  # It asserts that nothing but a refusal was raised.
            after = self.context()
            changed, logged = self.cards.look(after.stored)
            shown = [*said.reply.messages, *said.reply.private_followups, *(m for _, m in said.posts), *changed]
            for message in shown:
                assert_fits(message)
            self.controls += [(self.game.terminal.speaker, control) for control in controls_of(shown).values()]
            self.seen["refused" if said.reply.refused else "accepted"] += 1
            if said.reply.refused:
                assert said.reply.private and not said.posts and not changed and after.stored is before
            elif after.stored.step == before.step:  # At most a fresh card, or a reminder.
                assert plain(after.stored.documents) == plain(before.documents)
            else:
                self.check_change(before, after, dice, logged if pressed else None, said.public)
            self.cards.check_strikes()
        except AssertionError as error:
            error.add_note(described[:500])
            raise
        return said

    def check_change(self, before, after, dice, logged, public):
        """`logged` is None for a typed command, and else has the lines that the cards' logs gained."""
        [entry] = self.run(after.store.journal.recent(after.stored.id, after.place, 1))
        events = decode_events(entry.events)
        assert events and encode_events(events) == entry.events
        self.seen.update(type(event).__name__ for event in events)
        assert first_problem(after.table.state) is None
        if any(isinstance(event, CharacterRolled) for event in events):  # Those dice are on the sheet, not in a log.
            assert dice_in(text_of(public)).total() >= 21
            logged = None
        if not self.cards.live:
            logged = None
        if logged is not None:
            told = [event.rolls if isinstance(event, Undone) else event for event in for_players(events)]
            rolls = (roll for roll in all_within(told, Roll) if not roll.secret)
            missing = Counter((roll.sides, face) for roll in rolls for face in roll.faces) - dice_in("\n".join(logged))
            assert not missing, f"{missing} are not in {logged}"
        self.check_undo(before, after, entry)
        if isinstance(events[0], TimerExpired):
            assert not any(isinstance(event, RoundBegan) for event in events)
        self.check_shadow(before, after, entry, events, dice)
        check_damage(after.table, events)
        check_conditions(after.table, events, self.seen)
        check_fights_end(open_state(before.documents), after.table, events)
        check_delving(open_state(before.documents), replace(after.table, state=self.shadow), events, self.seen)
        self.check_orders(after.table)
        check_secrets(self, after, events, logged)

    def check_orders(self, table):
        for attack in table.fight.waiting if table.fight else ():
            assert table.state.characters[attack.target].orders == "ask", "an attack waits on someone under orders"
            self.seen["attacks waiting"] += 1

    def check_undo(self, before, after, entry):
        if entry.turn == "undo" and self.history:
            step, documents = self.history.pop()
            assert plain(after.stored.documents) == plain(documents)
            self.cards.undone.add(step)
        elif entry.turn == "aside":
            assert plain(after.stored.documents) == plain(before.documents)
        elif entry.turn != "undo":
            self.history.append((entry.step, before.documents))

    def check_shadow(self, before, after, entry, events, dice_state):
        caller, work, faces = self.work or (None, None, None)
        if isinstance(events[0], TimerExpired) or iscoroutinefunction(work):
            self.shadow = decoded(open_state(after.stored.documents))
            return
        generator = Random()
        generator.setstate(dice_state)
        dice = EnteredDice(read_faces(faces) if faces else (), RandomDice(generator))
        shadow = CommandContext(caller, before, after.store, dice)
        shadow.replace_state(self.shadow)
        work(shadow)
        settle(shadow.table)
        assert plain(close_state(self.shadow)) == plain(after.stored.documents)
        assert encode_events(shadow.table.events) == entry.events
        assert {roll for roll in dice.rolls if roll.faces} <= set(all_within(events, Roll))  # No die goes untold.

    def open_a_panel(self, player):
        self.press("ref", "referee")
        self.press(player, "panel")

    @rule(number=SEEDS)
    def export_and_read_back(self, number):
        self.type_commands(number)
        state = read_export(self.run(self.game.type("ref> /campaign export")).file).state
        expected = deepcopy(self.shadow)
        expected.characters = {n: structs.replace(c, player=None) for n, c in expected.characters.items()}
        assert state == expected


MOST_BATCHES = 3


def test_any_commands_under_any_settings(tmp_path):
    seen = Counter()
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        game = runner.run(stack.enter_async_context(open_game(tmp_path / "game.db")))
        chosen = settings(
            max_examples=GAMES,
            stateful_step_count=30,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        try:
            # Any change to the code deals other games, so a rare part may take a further batch to reach.
            for batch in range(MOST_BATCHES):
                machine = seed(SEED + batch)(lambda: RandomGame(runner.run, game, seen))
                run_state_machine_as_test(machine, settings=chosen)
                if all(seen[what] for what in (*EFFECTS, *REACHED)):
                    break
        finally:
            runner.run(stack.aclose())
    print(dict(seen))
    # The games must reach the interesting parts, or the checks above would hold for want of anything to check.
    assert seen["refused"] > GAMES and seen["accepted"] > GAMES
    assert all(seen[event] for event in ("Hurt", "MonsterHurt", "Fell", "Worn", "RoundBegan", "Undone", "FightEnded"))
    reached = ("TimerExpired", "card presses", "several chosen", "forms", "struck lines", "attacks waiting")
    assert all(seen[what] for what in reached)
    assert [what for what in (*EFFECTS, *REACHED) if not seen[what]] == []
