import discord

from bot.terminal import fakes
from tests.bot.game import SKIRMISH


async def test_a_thread_shares_the_campaign_and_holds_its_own_fight(game):
    await game.play(SKIRMISH + "bob> /character new name:Wick")
    game.go("cellar", parent="table")
    await game.refused("ann> /rollhd", "in a fight elsewhere")
    await game.play("bob> /rollhd")
    assert "Wick" in game.pinned.whole_text and "Orc" not in game.pinned.whole_text
    assert [fight["channel"] for fight in (await game.export())["encounters"]] == [
        str(game.id("table")),
        str(game.id("cellar")),
    ]
    assert "Orc" not in (await game.play("bob> /log")).text


async def test_a_campaign_begun_in_a_thread_is_its_channels(game):
    game.go("post", parent="forum")
    await game.play("ann> /character new name:Brona")
    game.go("other post", parent="forum")
    assert "Brona" in (await game.play("ann> /character list")).text


async def test_nothing_crosses_between_channels_or_servers(game):
    await game.play(SKIRMISH)
    for channel, guild in (("lounge", 1), ("table", 2)):
        game.go(channel, guild=guild)
        assert "0 characters" in (await game.play("ann> /character list")).text


async def test_a_linked_channel_acts_on_the_games_fight_and_results_go_there(game):
    await game.play(SKIRMISH + "ref> /campaign link channel:screen")
    game.go("screen")
    said = await game.play('ref> /ref damage who:"Orc 1" amount:2')
    assert said.reply.private and "4/6 HP" in said.text
    assert [channel for channel, _ in said.posts] == [game.id("table")] and "4/6" not in said.posted
    game.go("table")
    assert "Undid /ref damage" in (await game.play("ref> /undo")).text
    await game.play("ref> /campaign link channel:screen remove:true")
    game.go("screen")
    assert await game.stored() is None


async def test_a_link_needs_a_free_channel_that_the_caller_can_write_in(game):
    game.go("lounge")
    await game.play("bob> /rollhd hd:1")
    game.go("table")
    await game.play(SKIRMISH)
    await game.refused("ref> /campaign link channel:lounge", "of its own")
    await game.refused(game.call("ref", "campaign link", channel=game.thread("nook", "lounge")), "of its own")
    await game.refused("ref> /campaign link channel:table", "name the other one")
    await game.refused("ann> /campaign link channel:screen", "Only a referee")
    locked = fakes.Channel(game.id("news"), permissions=discord.Permissions(view_channel=True))
    for command in ("campaign link", "campaign posts"):
        await game.refused(game.call("ref", command, channel=locked), "can't send messages")


async def test_wound_posts_are_copied_without_a_ping_but_never_out_of_a_private_thread(game):
    said = await game.play(SKIRMISH + "ref> /campaign posts channel:annals\n ref> /ref kill Brona")
    assert [(channel, message.pings) for channel, message in sorted(said.posts, key=lambda post: post[1].pings)] == [
        (game.id("annals"), ()),
        (game.id("table"), (game.id("ann"),)),
    ]
    game.go("secret", parent="table", private=True)
    assert {channel for channel, _ in (await game.play("ref> /ref revive Brona")).posts} == {game.id("secret")}
    await game.refused("ref> /campaign link channel:screen", "private thread")


async def test_manage_server_changes_referees_without_being_one(game):
    await game.play(SKIRMISH)
    await game.refused("ann> /campaign referee member:ann", "Only a referee")
    game.terminal.traits = {"manages_server": True}
    await game.refused("boss> /ref kill Brona", "Only a referee")
    await game.play("boss> /campaign referee member:ann\n boss> /campaign referee member:ref remove:true")
    await game.refused("ref> /ref kill Brona", "Only a referee")
    await game.refused(game.call("boss", "campaign referee", member=fakes.User(9, bot=True)), "A bot")


async def test_an_abandoned_fight_is_ended_from_elsewhere(game):
    await game.play("ref> /campaign referee member:ref")
    for thread in ("one", "two"):
        game.go(thread, parent="table")
        await game.play("ref> /fight start")
    game.go("table")
    said = await game.call("ref", "fight end", channel=game.thread("one", "table"))
    tracker, summary = game.cards[game.id("one")].values()
    assert said.reply.private and said.added == [summary] and "The fight is over" in summary.whole_text
    assert "over" in tracker.whole_text and not tracker.rows
    await game.refused("ref> /fight end elsewhere:true dice:1", "no other option")
    await game.play("ref> /fight end elsewhere:true")
    assert (await game.export())["encounters"] == []


async def test_fights_ended_all_at_once_are_each_told_and_logged_in_their_own_place(game):
    await game.play("ref> /campaign referee member:ref\n /campaign posts channel:annals")
    game.go("secret", parent="table", private=True)
    await game.play("ann> /rollhd hd:1\n ref> /injury roll:wound character:ann dice:1")
    game.go("table")
    said = await game.play("ref> /fight end elsewhere:true")
    assert [(channel, post.pings) for channel, post in said.posts] == [(game.id("secret"), (game.id("ann"),))]
    assert said.new_cards == [*game.cards[game.id("secret")].values()][1:] and "The fight is over" in said.logged
    assert "wakes" not in (await game.play("bob> /log")).text
    game.go("secret", parent="table", private=True)
    assert "Undid /fight end" in (await game.play("ref> /undo")).text
