"""House rules are slots: only one table knows the systems by name, and no system knows another."""

import ast
import sys
from pathlib import Path

import pytest

from rules.house_rules import AT_ZERO, COMBAT, HIT_DICE, WEAR

ROOT = Path(__file__).parents[2]
SLOTS = {"hit_dice": HIT_DICE, "combat": COMBAT, "wear": WEAR}
NAMES = {name for systems in SLOTS.values() for name in systems}
SYSTEM_MODULES = {type(system).__module__ for systems in (*SLOTS.values(), AT_ZERO) for system in systems.values()}


def sources():
    paths = (path for package in ("rules", "bot", "cogs") for path in sorted((ROOT / package).rglob("*.py")))
    chosen = (path for path in paths if path not in (ROOT / "rules/house_rules.py", ROOT / "rules/settings.py"))
    return {str(path.relative_to(ROOT)): ast.parse(path.read_text(encoding="utf-8")) for path in chosen}


def is_slot(node):
    """`settings.combat`, but not `systems.combat`, which is the system itself."""
    return isinstance(node, ast.Attribute) and node.attr in SLOTS and "settings" in ast.unparse(node.value).lower()


def comparisons(tree):
    """The lines that compare or match one of those settings, or anything called after one with a system's name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.Match):
            parts = [node.left, *node.comparators] if isinstance(node, ast.Compare) else [node.subject]
            called = any(getattr(part, "attr", getattr(part, "id", None)) in SLOTS for part in parts)
            named = any(isinstance(n, ast.Constant) and n.value in NAMES for n in ast.walk(node))
            if any(map(is_slot, parts)) or (called and named):
                yield node.lineno


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


@pytest.mark.parametrize(
    "code", ["table.settings.combat == CLASSIC", "wear in ('off', 'simple')", "match settings.hit_dice:\n case _: pass"]
)
def test_the_search_finds_a_comparison(code):
    assert list(comparisons(ast.parse(code))) == [1]


def test_nothing_else_compares_a_system_with_a_name():
    assert [f"{path}:{line}" for path, tree in sources().items() for line in comparisons(tree)] == []


@pytest.mark.parametrize("module", sorted(SYSTEM_MODULES))
def test_a_system_imports_no_other_nor_the_table_of_them(module):
    tree = ast.parse(Path(sys.modules[module].__file__).read_text(encoding="utf-8"))
    assert not {*SYSTEM_MODULES, "rules.house_rules"} & set(imports(tree))
