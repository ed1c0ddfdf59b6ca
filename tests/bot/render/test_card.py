"""The card as a player reads it."""

import pytest

from bot.render.card.drawing import parts_of
from bot.render.emoji import NAMES
from tests.bot.game import ROUND_ONE, SKIRMISH, STURDY

EMOJI = {name: f"<:{name}:{10**18 + number}>" for number, name in enumerate(NAMES)}


def fight_of(card):
    return parts_of(card)[0]


async def test_it_shows_who_is_awaited_then_the_party_then_the_monsters(game):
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
    assert game.pinned.whole_text.splitlines() == [
        "**Round 1 · the monsters attack**",
        "🛡️ To defend: **bob**",
        "⚔️ To act: **bob**",
        "",
        "**Brona** [4 1]",
        "-# fighting Orc 1 · short sword ✕ · chain ✕",
        "**bob** [3] ← Orc 2 · prone",
        "",
        "**Orc 1–2** unhurt",
        "-# HD 1 · TN 11 · armour 1",
    ]
    assert fight_of(game.bottom) == fight_of(game.pinned)


async def test_like_monsters_share_a_line_and_the_dead_are_only_counted(game):
    await game.play(SKIRMISH + 'ref> /monster add 98 Skeleton HD 1 HP 4\n /ref kill "Skeleton 3-40"')
    await game.play('/ref damage who:"Skeleton 50" amount:3')
    assert fight_of(game.pinned).text.splitlines()[-4:] == [
        "**Skeleton 1–2, 41–49, 51–98** unhurt",
        "**Skeleton 50** badly hurt",
        "-# HD 1 · TN 11",
        "-# 💀 dead: Skeleton ×38",
    ]


@pytest.mark.parametrize(
    ("script", "title", "waiting"),
    [
        ("ref> /fight start", "Fight · roll your hit dice", "Press **Roll HD**"),
        ("ann> /rollhd hd:1", "Fight · no monsters yet", "Add some"),
        (STURDY, "Fight · no rounds yet", "Attack when you like"),
        (ROUND_ONE, "Round 1 · the party acts", "To act: **Brona**\n-# After the monsters: Wick"),
        (ROUND_ONE + "ann> /act pass", "Round 1 · the monsters' turn", "**Monsters act**"),
        (ROUND_ONE + "/round monsters", "Round 1 · the monsters attack", "To defend: **Brona, Wick**"),
        (ROUND_ONE + "/round monsters\n /round resolve", "Round 1 · everyone has acted", "**Next round**"),
        (ROUND_ONE + "/round end", "Before round 2 · declare spells", "**Next round**"),
        (ROUND_ONE + "/ref kill Orc", "Round 1 · no foe is standing", "End the fight"),
        (ROUND_ONE + "/ref kill party", "Round 1 · the party has fallen", "End the fight"),
    ],
)
async def test_each_stage_is_told_in_words(game, script, title, waiting):
    await game.play(script)
    fight = fight_of(game.bottom)
    assert fight.title == title and waiting in fight.text.partition("\n\n")[0]


async def test_six_against_twelve_is_one_screen_of_a_phone(game):
    await game.play('ref> /fight start monsters:"10 Goblin HD 1 HP 4; 2 Ogre HD 4 HP 19"')
    for number in range(6):
        await game.play(f'p{number}> /character new name:Hero{number} hd:3 gear:"sword, chain, helmet"\n /rollhd')
    await game.play("ref> /round next\n /round monsters")
    lines = fight_of(game.bottom).text.splitlines()
    assert sum(-(-len(line) // 45) or 1 for line in lines) <= 26  # As they wrap at 45 characters.


async def test_dice_are_drawn_whole_dented_and_lost(game):
    game.terminal.service.emoji.update(EMOJI)
    thrown = await game.play('ref> /fight start\n /rollhd hd:3 dice:"6 4 2"')
    assert EMOJI["d6"] + EMOJI["d4"] + EMOJI["d2"] in thrown.text
    await game.play("/ref damage who:ref amount:7")
    assert f"**ref** {EMOJI['d3x']}{EMOJI['d2']}{EMOJI['d0']}" in game.bottom.whole_text


@pytest.mark.parametrize(
    ("known", "script", "shown"),
    [
        ((), '/rollhd hd:2 dice:"6 4"', "[6 4]"),
        (("d6",), '/rollhd hd:2 dice:"6 4"', "[6 4]"),
        (NAMES, '/campaign rules name:hit_dice value:carcosa\n /rollhd hd:2 dice:"18 5 2"', "[5 2] d12"),
        (NAMES, '/campaign rules name:hit_dice value:fixed\n /rollhd hd:2 dice:"6 4"', "10/10 HP"),
        (NAMES, f'/rollhd hd:13 dice:"{"1 " * 13}"', f"[{'1 ' * 12}1]"),
    ],
)
async def test_dice_are_figures_where_there_is_no_picture_for_them(game, known, script, shown):
    game.terminal.service.emoji.update({name: EMOJI[name] for name in known})
    said = await game.play("ref> /campaign referee member:ref\n" + script)
    for text in (said.text, game.bottom.whole_text):
        assert shown in text and "<:" not in text


async def test_pictures_give_way_before_anything_else_when_space_runs_short(game):
    game.terminal.service.emoji.update(EMOJI)
    await game.play('ref> /fight start monsters:"Orc HD 1"\n p0> /rollhd hd:12')
    assert "<:" in game.bottom.whole_text
    for number in range(1, 16):
        await game.play(f"p{number}> /rollhd hd:12")
    text = game.bottom.whole_text
    assert "<:" not in text and "**p15** [" in text and "-# HD 1 · TN 11" in text


@pytest.mark.parametrize("line", ["/log", "/log 99", "/privacy export"])
async def test_a_record_has_figures_since_it_may_be_read_outside_discord(game, line):
    game.terminal.service.emoji.update(EMOJI)
    await game.play('ref> /fight start\n /rollhd hd:2 dice:"6 4"\n' + "/roll d20\n" * (90 if "99" in line else 0))
    [message] = (await game.play(line)).reply.messages
    text = message.whole_text + "".join(file.data.decode() for file in message.files)
    assert "[6 4]" in text and "<:" not in text
