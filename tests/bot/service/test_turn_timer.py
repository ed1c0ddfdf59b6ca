"""Play by post. The clock is the test's own."""

import asyncio
import re
from functools import partial

import pytest

from tests.bot.game import ROUND_ONE, STURDY, open_game

NOW, HOUR = 4_000_000_000, 3600  # Far enough ahead that a restarted bot, on the real clock, finds nothing due.


def stop_the_clock(game):
    game.terminal.service.clock = partial(float, NOW)


async def begin(game, timer, script=ROUND_ONE):
    stop_the_clock(game)
    await game.play(f"ref> /campaign rules name:turn_timer value:{timer}\n{script}")


def deadline(card):
    """In seconds from the start."""
    shown = re.search(r"<t:(\d+):R>", card.whole_text)
    return int(shown[1]) - NOW if shown else None


@pytest.mark.parametrize(
    ("timer", "seconds"),
    [("1m", 60), ("5m", 300), ("1h", HOUR), ("12h", 12 * HOUR), ("24h", 24 * HOUR), ("48h", 48 * HOUR)],
)
async def test_the_deadline_is_shown_and_kept_to_the_second(game, timer, seconds):
    await begin(game, timer)
    assert deadline(game.bottom) == deadline(game.pinned) == seconds
    assert not (await game.wait(seconds - 1)).logged
    said = await game.wait(1)
    assert "Time is up" in said.logged and "Brona passes" in said.logged and "Wick" not in said.logged
    assert deadline(game.bottom) is None


async def test_it_is_off_unless_it_is_set(game):
    stop_the_clock(game)
    await game.play(ROUND_ONE)
    assert deadline(game.bottom) is None and not (await game.wait(100 * HOUR)).logged


async def test_a_short_timer_defends_and_passes_without_a_message(game):
    await begin(game, "5m", ROUND_ONE + "/round monsters")
    assert not (await game.wait(299)).added
    said = await game.wait(1)
    assert not said.added and "Wick passes" in said.logged
    assert (await game.export())["encounters"][0]["waiting"] == []


async def test_stragglers_get_one_reminder(game):
    await begin(game, "1h", STURDY + 'ref> /round next dice:"20 20"')
    await game.tap("ann", "Attack")
    assert not (await game.wait(2699)).added
    said = await game.wait(1)
    assert said.pings == game.ids("bob") and deadline(*said.added) == HOUR and "your turn" in said.posted
    await game.play("ann> /character orders defend")
    assert not (await game.wait(899)).added


@pytest.mark.parametrize(("timer", "pinged"), [("5m", []), ("1h", ["ref"])])
async def test_from_an_hour_up_the_referee_is_pinged_once_when_the_table_waits(game, timer, pinged):
    await begin(game, timer)
    assert (await game.tap("ann", "Attack")).pings == game.ids(*pinged)
    assert not (await game.play("ann> /character orders defend")).pings


async def test_the_referee_is_pinged_when_time_runs_out_but_not_for_their_own_press(game):
    await begin(game, "1h")
    said = await game.wait(HOUR)
    assert said.pings == game.ids("ref") and "the monsters' turn" in said.posted
    await game.tap("ref", "Monsters act")
    assert not (await game.tap("ref", "Roll for the rest")).pings


async def test_it_never_starts_a_round_or_moves_the_monsters(game):
    await begin(game, "1m")
    for _ in range(2):
        await game.wait(60)
        before = await game.stored()
        assert not (await game.wait(100 * HOUR)).added and await game.stored() == before
        await game.tap("ref", "Monsters act" if "monsters' turn" in game.bottom.whole_text else "Referee")
    assert "Round 1 · everyone has acted" in game.bottom.whole_text


async def test_it_runs_from_the_last_call_and_not_from_the_last_move(game):
    await begin(game, "5m", STURDY + 'ref> /round next dice:"20 20"')
    await game.wait(100)
    await game.tap("ann", "Attack")
    await game.play("/fight card")
    assert deadline(game.bottom) == 300
    await game.play('ref> /monster attack attacker:"Orc 4" target:Wick')
    assert deadline(game.bottom) == 400 and not (await game.wait(299)).logged


async def test_a_defender_whose_turn_then_comes_gets_the_whole_time_for_it(game):
    await begin(game, "5m", ROUND_ONE + 'ann> /act pass\n ref> /monster attack attacker:"Orc 1" target:Wick')
    await game.wait(299)
    await game.play('/ref kill "Orc 2-4"')
    assert "To act: **Wick**" in game.bottom.whole_text and deadline(game.bottom) == 599


async def test_it_survives_a_restart_and_so_does_having_reminded(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await begin(game, "1h")
    async with open_game(tmp_path / "game.db") as game:
        stop_the_clock(game)
        assert [post.pings for _, post in (await game.wait(2700)).posts] == [(game.id("ann"),)]
    async with open_game(tmp_path / "game.db") as game:
        stop_the_clock(game)
        assert not (await game.wait(HOUR - 1)).posts
        assert "Brona passes" in (await game.wait(1)).logged


async def test_an_undo_gives_the_whole_time_again(game):
    await begin(game, "5m")
    before = await game.stored()
    await game.wait(300)
    await game.refused("ann> /undo", "someone else's")
    await game.play("ref> /undo")
    assert await game.stored() == before and deadline(game.bottom) == 600 and "~~⏰" in game.record


@pytest.mark.parametrize("line", ["/undo", "/fight end", "/campaign rules name:turn_timer value:off", "/round resolve"])
async def test_it_stops_when_nobody_is_awaited_any_more(game, line):
    await begin(game, "1h", ROUND_ONE + line)
    said = await game.wait(HOUR)
    assert deadline(game.bottom) is None and not said.logged and not said.added


async def test_a_new_setting_counts_from_now_in_every_fight(game):
    await begin(game, "1h")
    await game.wait(100)
    game.go("side", parent="table")
    await game.play("ref> /campaign rules name:turn_timer value:1m")
    game.go("table")
    assert deadline(game.bottom) == 160 and "Brona passes" in (await game.wait(60)).logged


async def test_a_press_that_comes_first_leaves_the_timer_nothing_to_do(game):
    await begin(game, "1m")
    service = game.terminal.service
    service.clock = partial(float, NOW + 60)
    await asyncio.gather(game.tap("ann", "Attack"), service.scheduler.run_due())
    await game.terminal.settle()
    assert "Time is up" not in game.record and "Orc 1" in game.record


async def test_a_deleted_campaigns_timer_does_nothing(game):
    await begin(game, "1h")
    await game.choose("ref", await game.type("ref> /campaign delete"), "Delete")
    assert not (await game.wait(HOUR)).added and await game.stored() is None


async def test_what_it_rolls_in_a_private_thread_is_not_copied_out(game):
    await game.play("ref> /campaign referee member:ref\n /campaign posts channel:annals")
    game.go("secret", parent="table", private=True)
    await begin(game, "1m", '/fight start monsters:"Orc HD 1"\n /rollhd hd:1 dice:1\n /round monsters')
    game.load_dice(1, 6)
    assert {channel for channel, _ in (await game.wait(60)).posts} == {game.id("secret")}
