import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told

DIVES = does(dive_for_cover="yes")
BLASTS = does("Weapon", target="Brute")


def blast(radius=0, anvil=None, **keys):
    return scene(rules=["dive-for-cover"], anvil=armed("force", 20, radius=radius) | (anvil or {}), **keys)


def is_offered(fight, **script):
    return fight.round(anvil="Weapon", attack=1, **script).offered("Brute", "dive for cover") is not None


@on_both_presets
def test_green_gets_the_diver_clear_before_the_roll(preset):
    fight = blast(**preset).round(anvil="Weapon", brute=DIVES, dive="green")
    assert (fight.lost(), fight.gap(), fight.column("dive"), fired(fight, "dive-for-cover")) == (
        0,
        1,
        "Good",
        1,
    )
    assert "Brute dives 1 area to get clear (Dive for Cover)." in told(fight)


def test_white_leaves_it_in_the_blast_with_its_reaction_spent():
    fight = blast().round(anvil="Weapon", brute=DIVES, dive="white", attack="green")
    assert (fight.lost(), fight.gap(), fight.offered("Brute", "reaction")) == (20, 0, None)


def test_each_area_after_the_first_costs_a_column():
    fight = blast(2, brute={"speed": 6}).round(anvil="Weapon", brute=DIVES, dive="green")
    assert (fight.column("dive"), fight.gap()) == ("Poor", 3)
    assert "-2CS Dive for Cover" in told(fight)


@pytest.mark.parametrize(
    ("radius", "speed", "can"), [(1, 4, True), (2, 4, False), (1, 3, False), (0, 1, False)]
)
def test_a_dive_covers_half_the_speed_rounded_down(radius, speed, can):
    assert is_offered(blast(radius, brute={"speed": speed})) == can


def test_a_setting_rounds_it_up():
    assert is_offered(blast(1, brute={"speed": 3}, rulings={"dive-rounds-down": False}))


def test_one_at_the_edge_has_less_far_to_go_and_the_blast_stays_where_it_was_aimed():
    fight = blast(1, apart=1, brute={"speed": 4}, comet={})
    fight.round(anvil=BLASTS, brute=DIVES, comet=DIVES, dive=["green", "green"])
    assert (fight.columns("dive"), fight.gap("Anvil", "Comet")) == (["Typical", "Good"], 1)


def test_those_who_stay_are_still_struck():
    fight = blast(dirk={}).round(anvil=BLASTS, brute=DIVES, dive="green", attack="green")
    assert (fight.lost(), fight.lost("Dirk")) == (0, 20)


def test_the_diver_can_pick_an_area_that_is_clear_and_within_reach():
    fight = blast(apart=2, brute={"speed": 4})
    fight.round(anvil="Weapon", brute=DIVES | {"dive_to": "Yard"}, dive="green")
    assert (fight.column("dive"), fight.gap()) == ("Typical", 0)


@pytest.mark.parametrize(("radius", "apart"), [(1, 1), (0, 3)])
def test_an_area_in_the_blast_or_out_of_reach_is_not_offered(radius, apart):
    fight = blast(radius, apart=apart, brute={"speed": 4}).round(anvil="Weapon", brute=DIVES, dive="green")
    assert fight.offered("Brute", "dive to") is None


def test_it_needs_an_area_attack_and_a_fighter_who_can_defend():
    assert not is_offered(blast(None))
    assert not is_offered(blast(anvil={"ambush": True}))
    assert not is_offered(blast(brute={"surprised": True}))


def test_a_pinned_fighter_cannot_dive():
    assert not is_offered(blast().round(anvil="Grapple", attack="yellow"))


def test_a_reaction_that_is_spent_cannot_be_a_dive():
    fight = blast(comet={})
    punches = does("Fists", target="Brute")
    fight.round(
        first="Comet", comet=punches, anvil=BLASTS, brute=does(reaction="evade"), evade="green", attack=1
    )
    assert fight.offered("Brute", "dive for cover") is None


def test_the_odds():
    fight = blast(1, brute={"speed": 4})
    found = odds(fight, defense="dive-for-cover")
    assert (found.hit, found.rules) == (percent(50) * percent(55), {"dive-for-cover": 1})
    assert (odds(fight, defense="none").hit, fight.gap()) == (percent(55), 0)
