import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.markup import BREAK, escape, pages, size
from bot.render.text import duration

QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("D'Arcy (the Bold), 2nd", "D'Arcy (the Bold), 2nd"),
        ("**x_ ~~`||\\", r"\*\*x\_ \~\~\`\|\|\\"),
        ("own_dice _a_ b__c", r"own_dice \_a\_ b\_\_c"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        ("> quoted", r"\> quoted"),
        ("1. listed", r"1\. listed"),
        ("one\n# two", "one # two"),
        ("@everyone <@1> <t:0>", "@·everyone <·@·1> <·t:0>"),
        ("[a](https://b.c) discord.gg/x :skull:", "[a]·(https:·//b.c) discord·.gg/x :·skull:"),
    ],
)
def test_users_text_stays_text(typed, shown):
    assert escape(typed).replace(BREAK, "·") == shown


@QUICK
@given(st.lists(st.text("a \\💀", max_size=150)), st.integers(20, 100))
def test_pages_fit_and_lose_nothing(lines, most):
    made = pages(lines, most)
    assert all(0 < size(page) <= most for page in made)
    assert re.sub(rf"[\s{BREAK}]", "", "".join(made)) == "".join(lines).replace(" ", "")


@pytest.mark.parametrize(
    ("minutes", "told"),
    [(10, "1 turn"), (7 * 1440, "7 days"), (28 * 1440, "4 weeks"), (1570, "1 day, 2 hours, 1 turn")],
)
def test_durations(minutes, told):
    assert duration(minutes) == told


@pytest.mark.parametrize("most", [1, 2, 3, 4, 5, 8])
def test_a_line_is_broken_up_however_little_room_there_is(most):
    assert "".join(pages(["abcdefghijkl"], most)).replace(BREAK, "").replace("\n", "") == "abcdefghijkl"
