"""What a test can see of a house rule: its narration, its count and its odds."""

from fractions import Fraction

import pytest

import fracas

on_both_presets = pytest.mark.parametrize("preset", [{}, {"preset": "classic"}], ids=["default", "classic"])


def told(scene):
    """The last round's narration."""
    return "\n".join(event.tell() for event in scene.table.events[scene.start :])


def fired(scene, id):
    (rule,) = [rule for rule in scene.fight.house_rules if rule.id == id]
    return rule.fired


def odds(scene, attacker="Anvil", target="Brute", **terms):
    return fracas.attack_odds(scene.fight, fracas.AttackQuery(attacker, target, **terms))


def percent(number):
    return Fraction(number, 100)
