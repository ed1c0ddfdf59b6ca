"""Whether a message is within Discord's limits, as it would go on the wire."""

import re

from bot.message import Button
from bot.render.markup import size
from tests.fakediscord import limits


def _component(item):
    if isinstance(item, Button):
        return {"type": 2, "label": item.label, "custom_id": item.control}
    options = [{"label": c.label, "value": c.value, "description": c.description} for c in item.choices]
    assert len({choice.value for choice in item.choices}) == len(options) and all(c.label.strip() for c in item.choices)
    return {"type": 3, "placeholder": item.placeholder, "custom_id": item.control, "options": options}


def assert_fits(message):
    wire = {
        "content": message.text,
        "embeds": [{"description": text} for text in message.embeds],
        "components": [{"type": 1, "components": [_component(item) for item in row]} for row in message.rows],
    }
    assert list(limits.message(wire)) == []
    assert message.text.strip() and size(message.text) <= 2000
    assert not re.search("@everyone|<@1>|://", "".join((message.text, *message.embeds)))
