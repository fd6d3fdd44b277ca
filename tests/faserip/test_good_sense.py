"""An advantage never makes one attack go worse for its owner, unless a text says so.

Every driver runs the same rules, so their agreement cannot show this.
"""

from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

import fracas
from faserip.random_bouts import CLOSE, NUMBERS, OTHER_DEFENSES, RANGED, number, random_bout

pytestmark = pytest.mark.slow

SEEDS = range(80 if fracas.COMPILED else 12)
HELPED_BY = {
    "fighting": ["blunt", "edged", "grappling"],
    "agility": RANGED,
    "strength": ["blunt", "edged", "grappling", "throwing-blunt", "throwing-edged"],
    "endurance": ["charging"],
    "body_armor": ["charging"],
}


def harms(bout):
    """The chance of each thing that the target would rather avoid."""
    odds = bout.odds()
    held, partly_held = (odds.effects.get(each, 0) for each in ("held", "partly_held"))
    failed_check = sum(odds.effects.get(each, 0) for each in ("slammed", "stunned", "dying"))
    chances = {
        "hit": odds.hit,
        "full hold": held,
        "any hold": held + partly_held,
        "failed check": failed_check,
    }
    return chances, odds.damage


def assert_no_safer(exposed, safe, but=()):
    """The target of the first bout runs every risk that the target of the second does."""
    (chances, damage), (safe_chances, safe_damage) = harms(exposed), harms(safe)
    # Soak's price is ranks of Endurance, on which the check is then made.
    but = {*but, *["failed check"] * ("soak" in safe.defenses or "soak" in exposed.defenses)}
    for harm in chances.keys() - but:
        assert safe_chances[harm] <= chances[harm], (harm, exposed, safe)
    for least in damage.keys() | safe_damage.keys():
        risk, safe_risk = (sum(p for n, p in each.items() if n >= least) for each in (damage, safe_damage))
        assert safe_risk <= risk, (f"{least} damage or more", exposed, safe)


def raised(sheet, key, seed):
    higher = [each for each in NUMBERS if each > sheet.get(key, 0)] or [sheet[key]]
    return sheet | {key: Random(seed).choice(higher[:4])}


@pytest.mark.parametrize("key", ["body_armor", "force_field"])
def test_more_protection_is_never_worse(key):
    for seed in SEEDS:
        bout = random_bout(f"{key} {seed}")
        assert_no_safer(bout, replace(bout, target=raised(bout.target, key, seed)))


@pytest.mark.parametrize("key", ["fighting", "agility", "strength", "endurance"])
def test_a_higher_ability_is_never_worse_for_the_target(key):
    for seed in SEEDS:
        bout = random_bout(f"target's {key} {seed}")
        assert_no_safer(bout, replace(bout, target=raised(bout.target, key, seed)))


@pytest.mark.parametrize("key", HELPED_BY)
def test_a_higher_ability_is_never_worse_for_the_attacker(key):
    for seed in SEEDS:
        bout = random_bout(f"attacker's {key} {seed}", HELPED_BY[key])
        assert_no_safer(replace(bout, attacker=raised(bout.attacker, key, seed)), bout)


def sheltered(bout, kind=None, **shelter):
    bare = {key: value for key, value in bout.target.items() if key not in ("cover", "concealment")}
    return replace(bout, target=bare | ({kind: shelter} if kind else {}))


@pytest.mark.parametrize("more", ["any", "hardness", "size", "material"])
def test_more_cover_is_never_worse(more):
    for seed in SEEDS:
        bout, random = random_bout(f"{more} {seed}", RANGED, ["cover-and-concealment"]), Random(seed)
        kind, visible = random.choice(["cover", "concealment"]), random.choice([50, 75])
        shelter = {"visible": visible, "material": max(number(random) // 5, 1)}
        less, better = {
            "any": (sheltered(bout), sheltered(bout, kind, **shelter)),
            "hardness": (sheltered(bout, "concealment", **shelter), sheltered(bout, "cover", **shelter)),
            "size": (
                sheltered(bout, kind, **shelter),
                sheltered(bout, kind, **shelter | {"visible": visible - 25}),
            ),
            "material": (
                sheltered(bout, kind, **shelter),
                sheltered(bout, kind, **raised(shelter, "material", seed)),
            ),
        }[more]
        assert_no_safer(less, better)


def has_a_price(defense, bout):
    """The defenses that a text lets go wrong in this bout."""
    return {
        # As published, a white evade makes the attack at least green.
        "evade": bout.preset == "classic",
        # The dodger's -2CS falls on its other defenses.
        "dodge": len(bout.defenses) > 1,
        # A hit may be rolled with only once, and rolling with the punch may have been the better way.
        "roll-with-the-blow": "rolling-with-a-punch" in bout.defenses,
    }.get(defense, False)


# A catch is left out: by its Autohit and its Miss, a botched one helps the attack.
@pytest.mark.parametrize("defense", ["evade", "block", *OTHER_DEFENSES])
def test_a_defense_is_never_worse_than_none(defense):
    types = {"evade": CLOSE, "dodge": [*RANGED, "charging"], "dive-for-cover": ["force"]}.get(
        defense, CLOSE + RANGED
    )
    bouts = (random_bout(f"{defense} {seed}", types, defenses=[defense]) for seed in count())
    fair = (bout for bout in bouts if defense in bout.defenses and not has_a_price(defense, bout))
    for bout in islice(fair, len(SEEDS)):
        without = replace(bout, defenses=tuple(each for each in bout.defenses if each != defense))
        # The dodger's -2CS falls on its checks too.
        assert_no_safer(without, bout, but=["failed check"] * (defense == "dodge"))
