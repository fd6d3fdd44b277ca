import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told


def piercer(pierces, brute, type="force", more=(), **keys):
    """Anvil's attack deals 50."""
    return scene(rules=["piercing", *more], anvil=armed(type, 50, piercing=pierces), brute=brute, **keys)


def hit(fight):
    return fight.round(anvil="Weapon", attack="green")


@on_both_presets
def test_armor_counts_20_less(preset):
    fight = hit(piercer("armor", {"body_armor": 30}, **preset))
    assert "Brute takes 40 (50 - 30 armor + 20 Piercing)" in told(fight)
    assert fired(fight, "piercing") == 1


@pytest.mark.parametrize(
    ("pierces", "past_armor", "past_field"),
    [(None, 20, 20), ("armor", 40, 20), ("field", 20, 40), ("both", 40, 40)],
)
def test_an_attack_pierces_only_what_it_names(pierces, past_armor, past_field):
    assert hit(piercer(pierces, {"body_armor": 30})).lost() == past_armor
    assert hit(piercer(pierces, {"force_field": 40})).lost() == past_field


def test_protection_never_goes_below_0():
    assert hit(piercer("armor", {"body_armor": 6})).lost() == 50
    assert fired(hit(piercer("both", {})), "piercing") == 0


def test_it_adds_to_what_energy_ignores():
    assert hit(piercer("armor", {"body_armor": 50}, "energy")).lost() == 40


def test_the_better_protection_is_chosen_after_piercing():
    fight = hit(piercer("field", {"body_armor": 20, "force_field": 40}))
    assert (fight.lost(), fight.brute.mark("field_is_up")) == (30, True)


def test_a_field_pierced_to_nothing_goes_down():
    assert not hit(piercer("field", {"force_field": 30})).brute.mark("field_is_up")


def test_a_block_is_pierced_as_armor():
    fight = piercer("armor", {"strength": 20})
    assert fight.round(anvil="Weapon", brute=does(reaction="block"), block="red", attack=46).lost() == 40


def test_rolling_with_a_punch_is_pierced_as_armor():
    fight = piercer("armor", {"agility": 20}, more=["rolling-with-a-punch"])
    fight.round(anvil="Weapon", brute=does(rolling_with_a_punch="yes"), attack=46, roll_with_the_punch="red")
    assert fight.lost() == 40


def test_the_points_are_a_setting():
    assert hit(piercer("armor", {"body_armor": 30}, rulings={"piercing-points": 5})).lost() == 25


def test_without_the_rule_the_key_does_nothing():
    assert hit(scene(anvil=armed("force", 50, piercing="both"), brute={"body_armor": 30})).lost() == 20


def test_the_odds():
    found = odds(piercer("armor", {"body_armor": 60}))
    assert (found.damage, found.rules) == ({0: percent(45), 10: percent(55)}, {"piercing": percent(55)})
