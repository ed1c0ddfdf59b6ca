"""A menu can always be used for the same choice again."""

from tests.fakediscord.limits import walk
from tests.fakediscord.model import EPHEMERAL
from tests.measure.party import refusal

FORM = 9


async def choose(party, panel, label):
    for menu in walk(panel["components"]):
        for option in menu.get("options", ()):
            if option["label"] == label:
                return await party.discord.click(party.referee, panel, menu["custom_id"], option["value"])
    raise AssertionError(f"nothing offers {label}")


async def test_a_form_that_was_dismissed_can_be_opened_again(process, party):
    panel = (await party.press(party.referee, "Referee")).message
    await choose(party, panel, "Orc 1")
    for _ in range(2):
        opened = await choose(party, panel, "Damage…")
        assert opened.callback == FORM
        await process.discord.until(lambda: not process.discord.selected, 30)
    await process.discord.submit(opened, {"amount": "7"})
    assert "993" in panel["embeds"][0]["description"]
    assert not process.discord.rejected


async def test_a_choice_that_is_refused_can_be_made_again(process, party):
    panel = (await party.press(party.referee, "Referee")).message
    await choose(party, panel, "Orc 1")
    await party.do(party.referee, "fight end")
    for _ in range(2):
        refused = await choose(party, panel, "Damage…")
        await process.discord.until(lambda refused=refused: refusal(refused), 30)
    assert all(message["flags"] & EPHEMERAL for message in refused.followups)
