"""30 against 100, with the longest and most awkward names, within Discord's limits and with no roll dropped."""

import pytest

from tests.bot.fits import assert_fits
from tests.bot.game import text_of
from tests.bot.rolled import Rolled, dice_in


async def muster(game, letter, combat):
    def name(number):
        return f"{number:03}{letter * 36}z"

    await game.play(f"ref> /campaign rules name:secrets value:none\n /campaign rules name:combat value:{combat}")
    await game.play("/campaign rules name:turn_timer value:1h\n /fight start")
    for number in range(30):
        gear = ", ".join(f"{name(n)} ({kind})" for n, kind in enumerate(("plate", "shield", "helmet", "axe")))
        await game.play(f'p{number}> /character new name:"{name(number)}" hd:30+20 gear:"{gear}"\n /rollhd')
    await game.play("ref> /monster add 100 Rat HD 100 HP 1000")
    for number in range(100):
        await game.play(f'/monster edit who:"Rat {number + 1}" name:"{name(100 + number)}"')


def assert_all_fit(game, said):
    assert not said.reply.refused, said.text
    for message in (*said.reply.messages, *said.added, *game.cards[game.id("table")].values()):
        assert_fits(message)


@pytest.mark.parametrize(
    ("letter", "combat", "lacks"),
    [
        ("x", "monologic", ()),
        ("*", "monologic", ()),
        ("💀", "monologic", ()),
        ("*", "classic", ()),
        ("💀", "monologic", ("Embed Links",)),
        ("*", "classic", ("Embed Links",)),
    ],
)
async def test_every_stage_fits_and_every_die_is_in_a_log(game, letter, combat, lacks):
    game.terminal.traits = {"lacks": lacks}
    await muster(game, letter, combat)
    assert_all_fit(game, await game.type("ref> /ref condition who:monsters name:bewildered"))
    rolled = Rolled(game)
    for label in ("Next round", "Monsters act", "Roll for the rest", "Next round", "Monsters act"):
        assert_all_fit(game, await game.tap("ref", label))
        assert_all_fit(game, await game.tap("ref", "Referee"))
        assert_all_fit(game, await game.tap("p0", "My moves"))
    for seconds in (2700, 900):
        assert_all_fit(game, await game.wait(seconds))
    assert rolled.faces.total() > 150 and dice_in(text_of(game.cards[game.id("table")].values())) == rolled.faces
    for line in (
        "ref> /undo",
        "/round next",
        "/monster attack attacker:monsters target:party separately:true",
        "/status",
        "p0> /status",
        "/fight card",
        "ref> /ref save who:party,monsters damage:1000",
        "/fight end",
        "/status ",
        "/time rest nights:3650",
        "/character list",
        "/log",
    ):
        said = await game.type(line)
        assert_all_fit(game, said)
        if line.endswith("/status"):
            assert all(f"{number:03}" in text_of(said.reply.messages) for number in (*range(30), *range(100, 200)))
