"""The commands are a promise. To record additions to them: python -m tests.cogs.test_interface"""

import json
import sys
from copy import deepcopy
from pathlib import Path

import pytest
from discord import app_commands

from bot.frontend import load_commands

SNAPSHOT = Path(__file__).with_name("interface.json")


def interface():
    commands = [c for top in load_commands() for c in getattr(top, "walk_commands", lambda top=top: [top])()]
    return {
        command.qualified_name: {option.display_name: described(option) for option in command.parameters}
        for command in sorted(commands, key=lambda command: command.qualified_name)
        if isinstance(command, app_commands.Command)
    }


def described(option):
    return {"type": option.type.name, "required": option.required, "choices": [c.value for c in option.choices]}


def recorded():
    return json.loads(SNAPSHOT.read_text("utf-8"))


def breaks(old, new):
    """Every way in which something that could be typed no longer can."""
    for command, options in old.items():
        if command not in new:
            yield f"/{command} is gone"
            continue
        for name in options.keys() - new[command].keys():
            yield f"/{command} {name} is gone"
        for name, now in new[command].items():
            was = options.get(name, now | {"required": False})
            if now["required"] and not was["required"]:
                yield f"/{command} {name} is newly required"
            if now["type"] != was["type"]:
                yield f"/{command} {name} has another type"
            if now["choices"] and not (was["choices"] and set(was["choices"]) <= set(now["choices"])):
                yield f"/{command} {name} takes fewer values"


def record():
    if problems := list(breaks(recorded(), interface())):
        sys.exit("Not recorded, since it would break the interface:\n" + "\n".join(problems))
    # An option to a line, so that a diff shows just what was added.
    commands = (
        f" {json.dumps(command)}: {{"
        + ",".join(f"\n  {json.dumps(name)}: {json.dumps(option)}" for name, option in options.items())
        + "\n }"
        for command, options in interface().items()
    )
    SNAPSHOT.write_text("{\n" + ",\n".join(commands) + "\n}\n", "utf-8")


def test_nothing_that_could_be_typed_has_stopped_working():
    assert list(breaks(recorded(), interface())) == []


def test_every_addition_is_recorded():
    assert interface() == recorded(), "Record additions with: python -m tests.cogs.test_interface"


OPTIONAL = {"type": "string", "required": False, "choices": []}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda tree: tree.pop("attack"), "/attack is gone"),
        (lambda tree: tree["attack"].pop("target"), "/attack target is gone"),
        (lambda tree: tree["attack"]["target"].update(required=True), "/attack target is newly required"),
        (lambda tree: tree["attack"].update(mood=OPTIONAL | {"required": True}), "/attack mood is newly required"),
        (lambda tree: tree["attack"]["threat"].update(type="string"), "/attack threat has another type"),
        (lambda tree: tree["attack"]["effect"]["choices"].pop(), "/attack effect takes fewer values"),
        (lambda tree: tree["attack"]["target"].update(choices=["orc"]), "/attack target takes fewer values"),
        (lambda tree: tree["attack"].update(mood=OPTIONAL), None),
        (lambda tree: tree["attack"]["effect"]["choices"].append("disarm"), None),
        (lambda tree: tree["roll"]["expression"].update(required=False), None),
        (lambda tree: tree.update(dance={"step": OPTIONAL | {"required": True}}), None),
    ],
)
def test_breaks_are_told_from_additions(change, problem):
    changed = deepcopy(recorded())
    change(changed)
    assert list(breaks(recorded(), changed)) == ([problem] if problem else [])


if __name__ == "__main__":
    record()
