"""Whether a message is within Discord's limits, as it would go on the wire."""

import re

from bot.message import Button
from bot.render.markup import size
from tests.fakediscord import limits


def _component(item):
    if isinstance(item, Button):
        return {"type": 2, "label": item.label, "custom_id": item.control, "disabled": item.disabled}
    options = [{"label": c.label, "value": c.value, "description": c.description} for c in item.choices]
    assert all(choice.label.strip() for choice in item.choices)
    menu = {"placeholder": item.placeholder, "custom_id": item.control, "max_values": item.most}
    return {"type": 3, "options": options, **menu}


def assert_fits(message):
    wire = {
        "content": message.text,
        "embeds": [{"title": e.title, "description": e.text, "color": e.colour} for e in message.embeds],
        "components": [{"type": 1, "components": [_component(item) for item in row]} for row in message.rows],
    }
    assert list(limits.message(wire)) == []
    assert message.whole_text.strip() and all(embed.text.strip() for embed in message.embeds)
    # Again as Discord's clients count, where an emoji may be two.
    assert size(message.text) <= 2000 and all(size(embed.text) <= 4096 for embed in message.embeds)
    assert sum(size(embed.title + embed.text) for embed in message.embeds) <= 6000
    assert not re.search("@everyone|<@1>|://", message.whole_text)
    assert all(f"<@{user}>" in message.text for user in message.pings)
