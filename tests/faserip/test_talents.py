import pytest

from faserip_staging import armed, does, scene

ATTACKS = {
    "Club": {"type": "blunt", "material": 10},
    "Sword": {"type": "edged"},
    "Pistol": {"type": "shooting"},
    "Longbow": {"type": "shooting"},
    "Rock": {"type": "throwing-blunt"},
    "Dart": {"type": "throwing-edged"},
    "Bolt": {"type": "energy"},
}
ARSENAL = {"attacks": [{"name": name, "damage": 10, **keys} for name, keys in ATTACKS.items()]}
BONUS = {"Good": 0, "Excellent": 1, "Remarkable": 2, "Incredible": 3}


@pytest.mark.parametrize(
    ("talents", "helped"),
    [
        ("Martial Arts A", {}),
        ("Martial Arts B", {"Fists": 1}),
        ("Martial Arts C", {"Grapple": 1}),
        ("Wrestling", {"Grapple": 2}),
        ("Guns", {"Pistol": 1}),
        ("Bows", {"Longbow": 1}),
        ("Blunt Weapons", {"Club": 1}),
        ("Sharp Weapons", {"Sword": 1}),
        ("Thrown Weapons", {"Rock": 1, "Dart": 1}),
        ("Thrown Objects", {"Rock": 1, "Dart": 1}),
        ("Weapons Master", {"Club": 1, "Sword": 1}),
        ("Marksman", {"Pistol": 1, "Longbow": 1}),
        ("Weapons Specialist (Sword)", {"Sword": 2}),
        ("Wrestling, Martial Arts C", {"Grapple": 3}),
        ("Weapons Master, Sharp Weapons, Weapons Specialist (Sword)", {"Club": 1, "Sword": 2}),
    ],
)
def test_a_talent_helps_its_own_attacks_and_no_others(talents, helped):
    fight = scene(anvil=ARSENAL | {"talents": talents})
    bonuses = {
        name: BONUS[fight.round(anvil=name, attack=1).column()] for name in [*ATTACKS, "Fists", "Grapple"]
    }
    assert {name: bonus for name, bonus in bonuses.items() if bonus} == helped


@pytest.mark.parametrize(
    ("talent", "helped"),
    [
        ("Martial Arts C", ["dodge", "escape"]),
        ("Acrobatics", ["dodge", "evade", "escape"]),
        ("Thrown Objects", ["catch"]),
        ("Wrestling", []),
    ],
)
def test_a_talent_helps_its_own_defenses_and_no_others(talent, helped):
    defender = {"fighting": 30, "agility": 30, "strength": 30, "talents": [talent]}
    fight = scene(anvil=ARSENAL, brute=defender)
    rounds = {
        "dodge": {"brute": does(dodging="yes")},
        "evade": {"anvil": "Fists", "brute": does(reaction="evade")},
        "block": {"anvil": "Fists", "brute": does(reaction="block"), "attack": 1},
        "catch": {"anvil": "Rock", "brute": does(reaction="catch")},
        "escape": {"anvil": "Grapple", "attack": "red"},
    }
    columns = {
        roll: fight.round(**script, **{roll: "yellow"}).column(roll) for roll, script in rounds.items()
    }
    assert columns == {roll: "Incredible" if roll in helped else "Remarkable" for roll in rounds}


def test_a_marksman_has_no_range_penalty():
    fight = scene(apart=5, anvil={"talents": ["Marksman"]} | armed("shooting"))
    assert fight.round(anvil="Weapon", attack=1).column() == "Excellent"


@pytest.mark.parametrize(
    ("talent", "attack", "first"),
    [
        ("Martial Arts E", "Fists", "Anvil"),
        ("Martial Arts E", "Sword", "Brute"),
        ("Weapons Specialist (Sword)", "Sword", "Anvil"),
        ("Weapons Specialist (Sword)", "Fists", "Brute"),
    ],
)
def test_a_quick_talent_adds_one_to_initiative_with_its_own_attack(talent, attack, first):
    fight = scene(anvil=ARSENAL | {"talents": [talent], "intuition": 11})
    assert fight.round(anvil=attack, initiative=[50, 52], attack=1).order()[0] == first


@pytest.mark.parametrize(("color", "check"), [("yellow", "Slam check"), ("red", "Stun check")])
@pytest.mark.parametrize("arrives", [1, 2])
def test_martial_arts_d_gets_past_armor_after_two_rounds_of_study(color, check, arrives):
    fight = scene(anvil={"talents": ["Martial Arts D"]}, brute={"body_armor": 50, "arrives": arrives})
    fight.wait(arrives).round(anvil="Fists", attack=color)
    fight.round(anvil="Fists", attack=color, **{check: "red"})
    assert (fight.columns(check), fight.lost()) == (["Good"], 0)
