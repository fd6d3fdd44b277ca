"""The contract, on FASERIP encounters that nobody would think to write."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from contract_checks import check_paths, check_random_play, check_twins
from fracas.systems.faserip.catalog import HOUSE_RULES
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, MENTAL
from fracas.systems.faserip.engine.tables.talents import TALENTS
from fracas.systems.faserip.rulings import SETTINGS
from staging import encounter

pytestmark = pytest.mark.slow

ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
POST = {"name": "Post", "material": 20, "long": True}
ORDERS = ["focus", "spread", "flee below 50%", "spend karma", "pull punches", "always dodge", "always block"]

rank = st.sampled_from([20, 0, 2, 6, 10, 30, 40, 50, 100, 1000])
screen = st.fixed_dictionaries({"visible": st.sampled_from([25, 50, 75]), "material": rank})
shelter = st.dictionaries(st.sampled_from(["cover", "concealment"]), screen, max_size=1)


def attack_of(type):
    keys = {
        "material": rank,
        "weapon": st.booleans(),
        "subdual": st.booleans(),
        "piercing": st.sampled_from(["armor", "field", "both"]),
    }
    if type.id in ("blunt", "edged"):
        keys["long"] = st.booleans()
    if not type.close:
        keys |= {"radius": st.integers(0, 3), "range": st.integers(0, 4)}
    return st.fixed_dictionaries({"type": st.just(type.id), "damage": rank}, optional=keys)


attack = st.one_of([attack_of(each) for each in (*ATTACK_TYPES.values(), MENTAL)])
sheet = st.fixed_dictionaries(
    {**dict.fromkeys(ABILITIES, rank), "health": st.integers(1, 90), "attacks": st.lists(attack, max_size=2)},
    optional={
        "count": st.integers(1, 3),
        "body_armor": rank,
        "force_field": rank,
        "regeneration": rank,
        "speed": st.integers(0, 5),
        "area": st.just("Roof"),
        "group": st.just("team"),
        "arrives": st.integers(1, 3),
        "ambush": st.booleans(),
        "surprised": st.booleans(),
        "orders": st.lists(st.sampled_from(ORDERS), max_size=1),
        "talents": st.lists(st.sampled_from([t for t in TALENTS if t != "Weapons Specialist"]), max_size=3),
    },
)


@st.composite
def rulebooks(draw):
    """A preset, some house rules with all that they need, and other values for some of the settings."""
    picked = draw(st.sets(st.sampled_from(HOUSE_RULES), max_size=12))
    leaves_those_out = draw(st.booleans())
    rules = [rule for rule in HOUSE_RULES if (rule in picked) != leaves_those_out]
    known = [*SETTINGS, *(setting for rule in rules for setting in rule.settings)]
    rulings = {
        each.id: draw(st.booleans() if isinstance(each.default, bool) else st.sampled_from(each.allowed))
        for each in draw(st.lists(st.sampled_from(known), max_size=8))
    }
    return draw(st.sampled_from([{}, {"preset": "classic"}])) | {
        "rules": [id for rule in rules for id in (rule.id, *rule.needs)],
        "rulings": rulings | {"max-rounds": 6},
    }


@st.composite
def encounters(draw):
    book, fighters = draw(rulebooks()), draw(st.lists(sheet, min_size=2, max_size=4))
    for number, fighter in enumerate(fighters):
        side = ["heroes", "villains"][number] if number < 2 else draw(st.sampled_from(["heroes", "police"]))
        attacks = [each | {"name": f"Attack {n}"} for n, each in enumerate(fighter["attacks"])]
        plain = "orders" not in fighter and draw(st.booleans())
        fighters[number] = fighter | {
            "name": "ABCD"[number],
            "side": side,
            "attacks": attacks,
            "tactics": "plain" if plain else "sensible",
            **draw(shelter),
        }
    areas = [
        {"name": "Yard", "distances": {"Roof": 3}, "fixtures": [POST]},
        {"name": "Roof", **draw(shelter)},
    ]
    return encounter("faserip", *fighters, areas=areas, **book)


@settings(max_examples=40 if fracas.COMPILED else 6)
@given(encounters(), st.integers(0, 1000))
def test_any_encounter_keeps_the_contract(made_up, seed):
    check_twins(made_up, seed)
    check_random_play(made_up, seed, questions=150)
    check_paths(made_up, seed, steps=20, most_paths=200)
