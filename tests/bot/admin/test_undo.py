from bot.storage.journal import UNDO_REACH
from rules import limits
from tests.bot.game import SKIRMISH, open_game


async def test_undo_walks_back_through_every_export_and_survives_a_restart(tmp_path):
    lines = [
        'ann> /attack target:"Orc 1" dice:"3 6"',
        "ref> /round next",
        "ref> /monster attack attacker:Orc target:Brona",
        "ref> /ref assign who:Brona player:bob",
        "ref> /ref damage who:Brona amount:30",
        "ref> /fight end",
        "ref> /time pass days:3",
        "ref> /campaign preset partholon",
        "ref> /character delete Brona",
    ]
    exports = []
    async with open_game(tmp_path / "game.db") as game:
        await game.play(SKIRMISH)
        for line in lines:
            exports.append(await game.export())
            await game.play(line)
    async with open_game(tmp_path / "game.db") as game:
        for export in reversed(exports):
            await game.play("ref> /undo")
            assert await game.export() == export
        assert "Brona** [5 4]" in game.pinned.whole_text


async def test_it_says_what_it_took_back_and_what_that_had_rolled(game):
    said = await game.play(SKIRMISH + 'ann> /attack target:"Orc 1" dice:"8 4"\n ref> /undo')
    assert "Undid /attack" in said.text and "Brona, Orc 1" in said.text
    assert "attack d20 (8✍) · damage d6 (4✍)" in said.text


async def test_a_player_undoes_only_their_own_latest_and_never_a_roll(game):
    await game.play(SKIRMISH)
    await game.refused("ann> /undo", "rolled dice")
    await game.play("ann> /gear add rope")
    await game.refused("bob> /undo", "someone else's")
    await game.play("ann> /undo")
    assert len((await game.character("Brona"))["gear"]) == 3


async def test_it_passes_over_plain_rolls_and_never_touches_referees(game):
    await game.play(SKIRMISH + "ref> /ref kill Brona\n ann> /roll d20\n ref> /campaign referee member:bob\n bob> /undo")
    assert (await game.character("Brona"))["status"] == "up"
    await game.play("bob> /undo\n" * 4)
    await game.refused("bob> /undo", "nothing to undo")
    assert (await game.export("bob"))["characters"] == []


async def test_a_miss_that_changed_nothing_is_still_a_step(game):
    await game.play("ref> /campaign preset partholon\n ref> /rollhd hd:1\n ref> /attack threat:1 dice:1")
    assert "Undid /attack" in (await game.play("ref> /undo")).text


async def test_it_names_what_came_between(game):
    await game.play(SKIRMISH + "ref> /ref damage who:Brona amount:1")
    game.go("side", parent="table")
    await game.play("ann> /gear add rope")
    game.go("table")
    await game.refused("ref> /undo", "/gear add in another channel")


async def test_it_will_not_put_a_fight_under_other_rules(game):
    await game.play(SKIRMISH + "ref> /fight end")
    game.go("side", parent="table")
    await game.play("ref> /campaign rules name:hit_dice value:fixed")
    game.go("table")
    await game.refused("ref> /undo", "/campaign rules in another channel.*other hit dice")


async def test_it_reaches_back_a_hundred_steps(game):
    await game.play("ref> /campaign referee member:ref\n" + "/time pass turns:1\n" * (UNDO_REACH + 1))
    await game.play("/undo\n" * UNDO_REACH)
    await game.refused("/undo", "100 steps")
    assert (await game.export())["clock"] == 10


async def test_a_save_is_a_step_so_undoing_it_spares_the_attack_before(game):
    await game.play(SKIRMISH + "ann> /attack\n /save")
    await game.refused("ann> /undo", "rolled dice")
    assert "Undid /save" in (await game.play("ref> /undo")).text


async def test_it_will_not_bring_back_an_encounter_over_the_limit(game, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED", 1)
    await game.play(
        "ref> /campaign referee member:ref\n /encounter save name:Den monsters:wolf\n /encounter remove Den"
    )
    game.go("side", parent="table")
    await game.play("ref> /encounter save name:Crypt monsters:ghoul")
    game.go("table")
    await game.refused("ref> /undo", "limit is 1 prepared")
