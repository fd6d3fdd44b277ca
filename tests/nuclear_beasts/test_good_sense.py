"""On random sheets, an advantage never makes one attack worse for its owner.

Two exceptions follow from the rules:
- A modifier belongs to its whole pool, and range dice join a defense as one pool. So a skill or shield with a
  penalty can be worse at range than no defense. Tactics take whichever is better on average.
- A fend trades safety for a blow of its own, so tactics may choose one that lets more through.
"""

import random

import pytest

import fracas
from attack_comparisons import assert_no_more_harm, assert_no_more_harm_by_defense, defenses_tried
from beasts_staging import beasts
from fracas.core.engine.holds import seize
from fracas.core.engine.participant import FULL_HOLD, PARTIAL_HOLD
from fracas.core.engine.table import Table

pytestmark = pytest.mark.slow

SEEDS = range(12)
DIE_SIZES = ["d4", "d6", "d8", "d10", "d12"]
SKILL_STEPS = ["none", *DIE_SIZES, "d12 & d4"]
STEPS = dict.fromkeys(("muscles", "guts", "speed", "perception"), DIE_SIZES) | dict.fromkeys(
    ("melee", "wrestling", "ranged", "acrobatics", "endurance", "armor", "shield"), SKILL_STEPS
)
CLOSE = [{"name": "Knife"}, {"name": "Club"}, {"name": "Coils", "type": "wrestling"}]
RANGED = [{"name": "Pistol"}, {"name": "Bow", "fires": "arrow", "dice": "d8", "range": "point-blank"}]
DEFENSES = ["none", "parry", "block", "dodge", "dodge-in-place", "fend"]


class Duel:
    """Ash attacks Bur, whose spear can fend."""

    def __init__(self, seed, attacks=CLOSE + RANGED):
        self.dice = random.Random(seed)
        self.attack = attacks[seed % len(attacks)]
        self.ash = self._sheet() | {"attacks": [self.attack]}
        self.bur = self._sheet() | {"attacks": [{"name": "Spear"}], "hit_points": self.dice.randint(1, 3)}
        self.rulings = {
            "attacker-wins-ties": self.dice.random() < 0.5,
            "risk": self.dice.randint(0, 2),
            "no-retreat-penalty": self.dice.choice([2, 6]),
        }

    def _sheet(self):
        flags = {key: self.dice.random() < 0.5 for key in ("cover", "cornered")}
        return {key: self.dice.choice(steps[:3]) for key, steps in STEPS.items()} | flags

    def raised(self, sheet, key):
        return {key: self.dice.choice(STEPS[key][STEPS[key].index(sheet[key]) + 1 :])}

    def fight(self, ash=None, bur=None):
        return beasts(self.ash | (ash or {}), self.bur | (bur or {}), {}, rulings=self.rulings).fight()

    def harms(self, fight, **terms):
        maneuver = "throw" if self.attack.get("type") == "wrestling" else None
        return defenses_tried(fight, "Ash", "Bur", DEFENSES, maneuver=maneuver, **terms)


def mean_wounds(fight):
    """Against the defense that Bur's tactics choose."""
    return fracas.attack_odds(fight, fracas.AttackQuery("Ash", "Bur"), explained=False).mean_damage


@pytest.mark.parametrize("seed", SEEDS)
def test_any_defense_is_as_good_as_none(seed):
    duel = Duel(seed)
    harms = duel.harms(duel.fight())
    for defense, found in harms.items():
        assert_no_more_harm(found, harms["none"], defense)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_close_defense_with_a_great_penalty_is_as_good_as_none(seed):
    duel = Duel(seed, CLOSE)
    harms = duel.harms(duel.fight(bur=dict.fromkeys(("melee", "acrobatics"), "d4-8")))
    for defense, found in harms.items():
        assert_no_more_harm(found, harms["none"], defense)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_defender_is_never_harmed_more(seed):
    duel = Duel(seed)
    before = duel.harms(duel.fight())
    changes = [duel.raised(duel.bur, key) for key in duel.dice.sample(sorted(STEPS), 4)]
    for change in [*changes, {"cornered": False}, {"hit_points": 4}]:
        assert_no_more_harm_by_defense(duel.harms(duel.fight(bur=change)), before, change)


@pytest.mark.parametrize("seed", SEEDS)
def test_tactics_never_do_worse_for_a_better_sheet(seed):
    duel = Duel(seed)

    unable_to_fend = {"attacks": []}
    before = mean_wounds(duel.fight(bur=unable_to_fend))
    for key in ("speed", "melee", "acrobatics", "shield"):
        assert mean_wounds(duel.fight(bur=unable_to_fend | duel.raised(duel.bur, key))) <= before, key


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_attacker_never_harms_less(seed):
    duel = Duel(seed)
    before = duel.harms(duel.fight())
    for key in duel.dice.sample(["muscles", "speed", "perception", "melee", "wrestling", "ranged"], 3):
        change = duel.raised(duel.ash, key)
        assert_no_more_harm_by_defense(before, duel.harms(duel.fight(ash=change)), change)
    assert_no_more_harm_by_defense(before, duel.harms(duel.fight(), modifier=2), "a bonus")


@pytest.mark.parametrize("seed", SEEDS)
def test_cover_and_distance_never_help_a_shooter(seed):
    duel = Duel(seed, RANGED)
    skill = {"acrobatics": duel.dice.choice(["d8", "d4-2"]), "shield": "none"}
    in_the_open, covered = (duel.fight(bur=skill | {"cover": cover}) for cover in (False, True))
    assert mean_wounds(covered) <= mean_wounds(in_the_open)
    near = duel.dice.randrange(4)
    farther, nearer = (duel.harms(covered, distance=distance) for distance in (near + 1, near))
    assert_no_more_harm_by_defense(farther, nearer, "distance")


@pytest.mark.parametrize("seed", SEEDS)
def test_being_held_never_protects(seed):
    duel = Duel(seed)
    free = duel.harms(duel.fight())
    for grip in (PARTIAL_HOLD, FULL_HOLD):
        fight = duel.fight()
        seize(fight, Table(False), fight.fighters[2], fight.fighters[1], grip)
        held = duel.harms(fight)
        assert_no_more_harm_by_defense(free, held, f"a grip of {grip}")
    for defense, found in free.items():
        assert_no_more_harm(found, held["none"], f"pinned, in place of {defense}")
