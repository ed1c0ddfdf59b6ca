import pytest

from tests.bot.fits import assert_fits
from tests.bot.game import SKIRMISH, text_of


async def test_the_tracker_shows_order_actions_engagements_gear_and_waiting_attacks(game):
    await game.play(
        SKIRMISH
        + """
        bob> /rollhd hd:1 dice:3
        ref> /round next dice:"20 1"
        ann> /attack target:"Orc 1" dice:"3 6"
        ref> /ref condition who:bob name:prone
        ref> /monster attack attacker:"Orc 2" target:bob
        """
    )
    assert game.pinned.text.splitlines() == [
        "⚔️ **Round 1** · ✅ has acted",
        "⚠️ **bob** must defend: Orc 2 (melee)",
        "__Before the monsters__",
        "✅ **Brona** [4 1]",
        "-# engaged with Orc 1 · short sword 1/6 · chain 1/6 · helmet",
        "__Monsters__",
        "✅ **Orc 1** unhurt",
        "✅ **Orc 2** unhurt",
        "-# HD 1 · TN 11 · armour 1",
        "__After the monsters__",
        "**bob** [3] · prone",
    ]


async def test_a_horde_is_told_in_runs(game):
    await game.play(SKIRMISH + 'ref> /monster add 98 Skeleton HD 1 HP 4\n ref> /ref kill "Skeleton 3-40"')
    lines = game.pinned.text.splitlines()
    assert lines[-4:-1] == ["**Skeleton 1–2** unhurt", "💀 **Skeleton 3–40** dead", "**Skeleton 41–98** unhurt"]


@pytest.mark.parametrize("letter", ["x", "*", "💀"])
async def test_the_largest_fight_fits_discords_messages(game, letter):
    def name(number):
        return f"{number:03}{letter * 36}z"

    await game.play("ref> /campaign rules name:secrets value:none\n /fight start")
    for number in range(30):
        gear = ", ".join(f"{name(n)} ({kind})" for n, kind in enumerate(("plate", "shield", "helmet", "axe")))
        await game.play(f'p{number}> /character new name:"{name(number)}" hd:30+20 gear:"{gear}"\n /rollhd')
    await game.play("ref> /monster add 100 Rat HD 100 HP 1000")
    for number in range(100):
        await game.play(f'/monster edit who:"Rat {number + 1}" name:"{name(100 + number)}"')
    for line in (
        "/round next",
        "/ref condition who:monsters name:bewildered",
        "/monster attack attacker:monsters target:party separately:true",
        "/status",
        "p0> /status",
        "ref> /ref save who:party,monsters damage:1000",
        "/fight end",
        "/time rest nights:3650",
        "/character list",
        "/log",
    ):
        said = await game.play(line)
        for message in (*said.reply.messages, *said.public, game.pinned):
            assert_fits(message)
        if "status" in line:
            assert all(f"{number:03}" in text_of(said.reply.messages) for number in (*range(30), *range(100, 200)))
