"""The contract, on FASERIP encounters that nobody would think to write."""

from hypothesis import given, settings
from hypothesis import strategies as st

from contract_checks import check_random_play, check_twins
from fracas.systems.faserip.engine.attack_types import ATTACK_TYPES
from fracas.systems.faserip.engine.talents import TALENTS
from staging import encounter

ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
AREAS = [
    {"name": "Yard", "distances": {"Roof": 3}, "fixtures": [{"name": "Post", "material": 20}]},
    {"name": "Roof"},
]
ORDERS = ["focus", "spread", "flee below 50%", "spend karma", "pull punches", "always dodge", "always block"]

rank = st.sampled_from([0, 2, 6, 10, 20, 30, 40, 50, 100, 1000])
attack = st.fixed_dictionaries(
    {"type": st.sampled_from([*ATTACK_TYPES, "mental"]), "damage": rank},
    optional={"material": rank, "weapon": st.booleans()},
)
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
        "orders": st.lists(st.sampled_from(ORDERS), max_size=1),
        "talents": st.lists(st.sampled_from([t for t in TALENTS if t != "Weapons Specialist"]), max_size=3),
    },
)
switches = ["waking", "dying-fighters-act", "free-retarget", "recovery-in-fight"]


@st.composite
def encounters(draw):
    fighters = draw(st.lists(sheet, min_size=2, max_size=4))
    for number, fighter in enumerate(fighters):
        side = ["heroes", "villains"][number] if number < 2 else draw(st.sampled_from(["heroes", "police"]))
        attacks = [each | {"name": f"Attack {n}"} for n, each in enumerate(fighter["attacks"])]
        plain = "orders" not in fighter and draw(st.booleans())
        fighters[number] = fighter | {
            "name": "ABCD"[number],
            "side": side,
            "attacks": attacks,
            "tactics": "plain" if plain else "sensible",
        }
    rulings = draw(st.dictionaries(st.sampled_from(switches), st.booleans())) | {"max-rounds": 6}
    rules = draw(st.sampled_from([[], ["variable-damage"]]))
    return encounter("faserip", *fighters, areas=AREAS, rulings=rulings, rules=rules)


@settings(max_examples=25)
@given(encounters(), st.integers(0, 1000))
def test_any_encounter_keeps_the_contract(made_up, seed):
    check_twins(made_up, seed)
    check_random_play(made_up, seed, questions=150)
