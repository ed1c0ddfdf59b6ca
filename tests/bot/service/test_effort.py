"""One table never stalls another: the work done is counted here, and timed in the benchmark."""

import threading

import pytest

from bot import queries
from bot.buttons import listings, player_panel
from bot.service import context, outcome, service
from bot.storage import documents
from bot.storage.journal import Journal
from rules import limits
from rules.actions import attacking
from rules.monsters.built_in import by_any_name
from rules.words.names import names_in
from tests.bot.game import SKIRMISH, STURDY, open_game
from tests.measure.lag.campaigns import GEAR, SPELLS

FULL_SHEET = f'ann> /character new name:Mage level:9 hp:99 gear:"{", ".join(GEAR)}" spells:"{", ".join(SPELLS)}"'


@pytest.fixture
def spy(monkeypatch):
    """Returns a list that gains the thread and the arguments of each call."""

    def on(owner, name):
        real, calls = getattr(owner, name), []

        def noted(*arguments, **options):
            calls.append((threading.current_thread(), *arguments))
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, noted)
        return calls

    return on


def on_the_loop(calls):
    assert calls
    return {thread is threading.main_thread() for thread, *_ in calls}


@pytest.mark.parametrize(("more", "small"), [("", True), ('ref> /monster add line:"96 Rat HD 1"', False)])
async def test_only_a_large_fight_is_played_and_drawn_in_a_thread(game, spy, more, small):
    await game.play(STURDY + more)
    calls = [
        spy(attacking, "make_attack"),
        spy(outcome, "plan_messages"),
        spy(context, "open_state"),
        spy(service, "draw_card"),
        spy(player_panel, "choice_lines"),
        spy(listings, "fight_messages"),
    ]
    await game.play('ann> /attack target:"Orc 1"\nann> /status')
    await game.choose("ann", await game.tap("ann", "My moves"), "Attack")
    assert [on_the_loop(some) for some in calls] == [{small}] * len(calls)


async def test_a_few_monsters_with_many_attacks_act_in_a_thread(game, spy):
    await game.play(STURDY + f"ref> /monster edit who:Orc attacks:{limits.ATTACKS}")
    calls = spy(outcome, "plan_messages")
    await game.play("ref> /round monsters")
    assert on_the_loop(calls) == {False}


@pytest.mark.parametrize("line", ["ref> /time pass days:3650", 'ref> /bestiary add line:"Rat HD 1"', FULL_SHEET])
async def test_what_may_be_long_in_any_campaign_is_done_in_a_thread(game, spy, line):
    calls = spy(outcome, "plan_messages")
    await game.play(line)
    assert on_the_loop(calls) == {False}


async def test_the_tally_is_counted_in_a_thread(game, spy):
    calls = spy(queries, "tally_lines")
    await game.play(SKIRMISH + "ann> /log tally:true")
    assert on_the_loop(calls) == {False}


async def test_the_built_in_bestiary_is_read_before_any_command(tmp_path):
    by_any_name.cache_clear()
    async with open_game(tmp_path / "game.db"):
        assert by_any_name.cache_info().currsize == 1


async def test_my_moves_tries_no_more_for_fifty_spells_than_for_two(game, spy):
    await game.play(STURDY + FULL_SHEET + '\nbob> /character new name:Novice hp:9 spells:"sleep, web"')
    await game.play("ann> /rollhd\nbob> /rollhd")
    copies = spy(context, "open_state")
    await game.tap("bob", "My moves")
    few = len(copies)
    panel = await game.tap("ann", "My moves")
    assert "Cast fireball…" in panel.controls
    assert len(copies) - few <= few < 30


async def test_a_spell_whose_last_copy_is_declared_does_not_speak_for_the_others(game):
    await game.play(STURDY + 'ref> /character edit character:Brona spells:"bless, web, fireball, shield"')
    await game.play("ref> /round next\nref> /round end")
    await game.play("ann> /cast spell:bless\nref> /round next")
    offered = {label for label in (await game.tap("ann", "My moves")).controls if label.startswith("Cast")}
    assert offered == {"Cast web…", "Cast fireball…", "Cast shield…"}


async def test_a_log_that_is_too_long_is_refused_before_the_rest_is_read(game, spy, monkeypatch):
    await game.play(SKIRMISH + "ann> /roll expression:3d6\n" * 40)
    monkeypatch.setattr(listings, "LOG_PAGE", 5)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 600)
    pages = spy(Journal, "recent")
    said = await game.refused("ann> /log count:10000", "would fit")
    fit = int(said.text.split("the last ")[1].split()[0])
    assert len(pages) == fit // 5 + 1 < 4
    assert not (await game.type(f"ann> /log count:{fit}")).reply.refused


async def test_a_log_is_the_same_whatever_its_pages(game, monkeypatch):
    await game.play(SKIRMISH + "".join(f"ann> /roll expression:{count}d6\n" for count in range(1, 71)))
    whole = await game.type("ann> /log count:72")
    monkeypatch.setattr(listings, "LOG_PAGE", 7)
    assert (await game.type("ann> /log count:72")).file == whole.file
    assert whole.file.count(b"/roll by") == 70
    assert whole.file.index(b"/fight start") < whole.file.index(b"69d6") < whole.file.index(b"70d6")


async def test_the_bestiary_and_encounters_are_not_written_again_for_being_read(game, spy):
    await game.play('ref> /bestiary add line:"Mire Hound HD 2"\nref> /encounter save name:Den monsters:"3 mire"')
    written = spy(documents, "encode")
    await game.play("ref> /fight start monsters:Den\nref> /monster add line:mire")
    assert {type(value).__name__ for _, value in written} == {"Campaign", "Fight"}


async def test_names_are_listed_without_decoding_their_documents(game, spy):
    await game.play('ref> /encounter save name:"Dén, the first" monsters:wolf')
    await game.call("ref", "encounter save", name='The "pit"', monsters="wolf")
    state, decoded = documents.open_state(await game.stored()), spy(documents, "decode")
    assert names_in(state.prepared) == ["Dén, the first", 'The "pit"']
    assert len(decoded) == 1  # The one with quotes.
    assert names_in(dict(state.prepared)) == ["Dén, the first", 'The "pit"']


async def test_a_shortened_name_decodes_only_what_it_means(game, spy):
    for name in "Mire Hound", "Fen Wight", "Bog Crone":
        await game.play(f'ref> /bestiary add line:"{name} HD 2"\nref> /encounter save name:"Lair {name}" monsters:wolf')
    decoded = spy(documents, "decode")
    await game.play(
        'ref> /fight start monsters:"lair bog"\nref> /monster add line:fen\nref> /encounter remove name:mire'
    )
    assert sorted(kind for _, kind, _ in decoded if kind in ("beast", "encounter")) == ["beast", "encounter"]


async def test_only_a_campaign_from_before_effects_is_converted(game, spy):
    await game.play(SKIRMISH)
    body, converted = (await game.stored())["campaign"][documents.ONLY], spy(documents, "as_it_was_played")
    assert (documents.decode("campaign", body).settings.effects, converted) == ("auto", [])
    assert documents.decode("campaign", body.replace(b'"effects":"auto",', b"")).settings.effects == "by-hand"
