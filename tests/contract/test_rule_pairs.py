"""The contract, on every pair of FASERIP's house rules."""

from itertools import combinations

import pytest

import fracas
from contract_checks import check_paths, check_random_play, check_twins
from fracas.systems.faserip.catalog import HOUSE_RULES
from staging import encounter

pytestmark = pytest.mark.slow

PAIRS = [pair for pair in combinations(HOUSE_RULES, 2) if pair[0].id not in pair[1].conflicts]
PAIRS = [pair for pair in PAIRS if pair[1].id not in pair[0].conflicts]
PRESETS = ["default", "classic"]
ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
AREAS = [{"name": "Yard"}, {"name": "Roof", "cover": {"visible": 75, "material": 10}}]
GLAIVE = {"name": "Glaive", "type": "edged", "damage": 30, "material": 30, "long": True}
BOMB = {"name": "Bomb", "type": "force", "damage": 30, "radius": 0, "piercing": "both"}
GLARE = {"name": "Glare", "type": "mental", "damage": 20}


def sheet(name, side, **keys):
    return {"name": name, "side": side, **dict.fromkeys(ABILITIES, 20), "karma": 0, **keys}


# Between them they give the rules something to act on. One is plain, as each sensible fighter costs time.
ACE = {"fighting": 100, "agility": 50, "body_armor": 6, "attacks": [GLAIVE, GLARE]}
THUG = {"count": 2, "area": "Roof", "body_armor": 10, "attacks": [BOMB], "tactics": "plain"}
CAST = [sheet("Ace", "heroes", **ACE), sheet("Thug", "villains", **THUG)]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "seed", range(0, len(PAIRS), 1 if fracas.COMPILED else 31), ids=lambda n: "+".join(r.id for r in PAIRS[n])
)
def test_any_two_rules_keep_the_contract(seed, preset):
    rules = [id for rule in PAIRS[seed] for id in (rule.id, *rule.needs)]
    made = encounter("faserip", *CAST, areas=AREAS, rules=rules, preset=preset, rulings={"max-rounds": 2})
    check_twins(made, seed)
    check_paths(made, seed, steps=6, most_paths=100)
    # Live play is slow, so the presets take turns at it.
    if preset == PRESETS[seed % 2]:
        check_random_play(made, seed, questions=30)
