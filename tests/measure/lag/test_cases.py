"""The benchmark's lag part leaves nothing out. Nothing is timed here."""

from bot.buttons.presses import MOVES
from tests.measure.lag.cases import CASES, CONFIRMATIONS
from tests.measure.lag.run import commands

EVERY_CASE = [case for cases in CASES.values() for case in cases if case.refusal is None]


def test_every_command_has_a_case():
    assert {case.name for case in EVERY_CASE if case.how is None} == {one.qualified_name for one in commands()}


def test_every_move_has_a_case():
    pressed = {(case.name, case.how) for case in EVERY_CASE if case.how is not None}
    confirmed = {CONFIRMATIONS.get((case.name, case.confirmed_by)) for case in EVERY_CASE} - {None}
    assert pressed | confirmed == set(MOVES)
