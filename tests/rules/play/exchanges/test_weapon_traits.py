"""The table of weapon traits is whole, and says truly where each rule is."""

import inspect
from importlib import import_module

import pytest

from rules.gear.catalogue import Trait
from rules.play.exchanges.weapon_traits import ONLY_PRINTED, WEAPON_TRAITS, Rule


@pytest.mark.parametrize("trait", Trait, ids=lambda trait: trait.name)
def test_a_trait_has_a_row_with_a_rule_or_says_that_it_has_none(trait):
    assert trait in WEAPON_TRAITS, "Give it a row in rules/play/exchanges/weapon_traits.py"
    rule = WEAPON_TRAITS[trait]
    assert rule is ONLY_PRINTED or rule != Rule()
    for module in rule.elsewhere:
        assert f"Trait.{trait.name} " in inspect.getsource(import_module(f"rules.{module}")).replace(",", " ")
