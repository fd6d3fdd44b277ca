import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULE = "edged-vs-armor"


def blade(material, armor=30, type="edged", brute=None, rules=(), anvil=None, **keys):
    """It deals 40."""
    anvil = armed(type, 40, material=material) | (anvil or {})
    return scene(anvil=anvil, brute={"body_armor": armor} | (brute or {}), rules=[RULE, *rules], **keys)


def cuts(fight, roll, **script):
    return fight.round(**{"anvil": "Weapon", "attack": "green"} | script, roll_to_cut_through=roll)


@on_both_presets
@pytest.mark.parametrize(("face", "lost"), [(1, 0), (2, 40)])
def test_class_1000_claws_cut_a_monstrous_hide_on_anything_but_white(preset, face, lost):
    assert cuts(blade("Class 1000", "Monstrous", **preset), face).lost() == lost


@pytest.mark.parametrize(
    ("material", "fails", "passes"), [(40, "white", "green"), (30, "green", "yellow"), (20, "yellow", "red")]
)
def test_the_armor_is_the_intensity(material, fails, passes):
    strain = {"roll_to_break_the_weapon": "white"} if material < 30 else {}
    assert [cuts(blade(material), color, **strain).lost() for color in (fails, passes)] == [10, 40]


def test_two_ranks_short_cannot_cut_and_the_weapon_may_break():
    fight = cuts(blade(10), [], roll_to_break_the_weapon="yellow")
    assert (fight.lost(), fired(fight, RULE), fight.happened("Anvil")) == (10, 0, ["breaks"])


def test_a_weapon_that_cuts_harder_armor_may_break_too():
    fight = cuts(blade(20), "red", roll_to_break_the_weapon="red")
    assert (fight.lost(), "breaks" in fight.happened("Anvil")) == (40, True)


def test_a_thrown_blade_cuts():
    assert cuts(blade(40, type="throwing-edged"), "green").lost() == 40


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({"material": None}, 10),
        ({"material": 40, "type": "blunt"}, 10),
        ({"material": 40, "armor": 0}, 40),
        ({"material": 40, "brute": {"force_field": 45}}, 5),
    ],
)
def test_there_is_no_roll_without_a_material_an_edge_or_armor_in_use(keys, lost):
    assert cuts(blade(**keys), []).lost() == lost


def test_a_weaker_field_still_meets_a_blade_that_has_cut_the_armor():
    fight = cuts(blade(40, brute={"force_field": 25}), "green")
    assert (fight.lost(), fight.brute.mark("field_is_up")) == (25, False)


def test_a_block_is_not_cut():
    fight = blade(40, type="throwing-edged")
    assert cuts(fight, "green", brute=does(reaction="block"), block="red").lost() == 20


def test_armor_that_is_cut_no_longer_spares_the_check():
    fight = cuts(blade(75, 50), "green", attack="red", kill_check="white")
    assert fight.brute.ranks_lost == 1


def test_the_wielders_penalties_and_karma_do_not_touch_the_roll():
    fight = cuts(blade(40, anvil={"karma": 50}), "green", anvil=does("Weapon", dodging="yes"), dodge=1)
    assert fight.column("roll to cut through") == "Incredible"
    assert fight.offered("Anvil", "karma for roll to cut through") is None


def test_the_narration_names_the_rule_and_the_color_needed():
    fight = cuts(blade(30), "yellow")
    assert "Anvil needs yellow to cut through Brute's armor (Edged Weapons vs Body Armor)." in told(fight)
    assert "takes 40 (40 - 30 armor + 30 Edged Weapons vs Body Armor)" in told(fight)
    assert fired(fight, RULE) == 1


@on_both_presets
def test_the_odds_of_cutting(preset):
    # Remarkable is yellow or better 35 times in 100.
    found = odds(blade(30, **preset))
    assert found.damage == {0: percent(45), 10: percent(55) * percent(65), 40: percent(55) * percent(35)}
    assert found.rules == {RULE: percent(55)}
