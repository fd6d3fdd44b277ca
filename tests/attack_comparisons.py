"""Comparing the exact odds of one attack before and after a change that should favor one fighter."""

from fractions import Fraction

import fracas


def harm(fight, attacker, target, **terms):
    """What the target has to fear: the chance of a hit, of each amount of damage or more, and of falling."""
    odds = fracas.attack_odds(fight, fracas.AttackQuery(attacker, target, **terms), explained=False)
    found = {"hit": odds.hit}
    so_far = Fraction(0)
    for amount in range(max(odds.damage), 0, -1):
        so_far += odds.damage.get(amount, 0)
        found[f"{amount} damage or more"] = so_far
    return found | {name: odds.effects.get(name, 0) for name in ("down", "out", "knocked_out", "dead")}


def assert_no_more_harm(milder, harsher, because=""):
    worse = {
        measure: f"{float(chance):.4f} > {float(harsher.get(measure, 0)):.4f}"
        for measure, chance in milder.items()
        if chance > harsher.get(measure, 0)
    }
    assert not worse, f"{because}: {worse}"


def assert_no_more_harm_by_defense(milder, harsher, because):
    assert "none" in milder.keys() & harsher.keys()
    for defense in milder.keys() & harsher.keys():
        assert_no_more_harm(milder[defense], harsher[defense], f"{because}, with {defense}")


def defenses_tried(fight, attacker, target, defenses, **terms):
    """The harm against each of these defenses that the rules allow."""
    found = {}
    for defense in defenses:
        try:
            found[defense] = harm(fight, attacker, target, defense=defense, **terms)
        except fracas.Illegal:
            continue
    return found
