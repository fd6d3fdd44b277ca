import pytest

from faserip_staging import armed, does, scene

SPEEDS = {2: 1, 4: 2, 6: 3, 10: 4, 20: 5, 30: 6, 40: 7, 50: 8, 75: 9, 100: 10, 150: 12, 200: 14, 500: 16}


def stun(fight, rounds, **script):
    return fight.round(anvil="Fists", attack="red", stun_check="white", rounds_stunned=rounds, **script)


@pytest.mark.parametrize(
    ("color", "result", "areas"),
    [("white", "Grand Slam", 4), ("green", "1 Area", 1), ("yellow", "Stagger", 0), ("red", "No effect", 0)],
)
def test_a_slam_check_on_endurance_sets_how_far_you_fly(color, result, areas):
    fight = scene(brute={"endurance": "Amazing"}, comet={})
    fight.round(anvil="Fists", attack="yellow", slam_check=color)
    assert (fight.column("Slam check"), fight.result("Slam check")) == ("Amazing", result)
    assert (fight.gap(), fight.gap("Comet"), fight.lost()) == (areas, areas, 10)


@pytest.mark.parametrize(("strength", "areas"), [*SPEEDS.items(), (1000, 16)])
def test_a_grand_slam_goes_by_the_attackers_strength(strength, areas):
    fight = scene(anvil={"strength": strength}, brute={"health": 2000})
    assert fight.round(anvil="Fists", attack="yellow", slam_check="white").gap() == areas


def test_a_slammed_fighter_keeps_its_turn_and_can_come_back():
    fight = scene().round(anvil="Fists", brute="Fists", attack=["yellow", "green"], slam_check="green")
    assert (fight.gap(), fight.lost("Anvil")) == (0, 10)


def test_a_slammed_fighter_can_be_followed():
    fight = scene(comet={}).round(anvil="Fists", attack="yellow", slam_check="green")
    fight.round(anvil="Fists", attack="green")
    assert (fight.gap(), fight.gap("Anvil", "Comet"), fight.lost()) == (0, 1, 20)


def test_two_slammed_fighters_fly_different_ways():
    fight = scene(comet={}, dirk={})
    fight.round(anvil="Fists", comet=does("Fists", target="Dirk"), attack=[80, 80], slam_check=[50, 50])
    assert fight.gap("Brute", "Dirk") == 2


def test_the_gm_may_say_that_a_slammed_fighter_hits_something():
    fight = scene(brute={"body_armor": 4})
    fight.round(anvil="Fists", brute=does(collision=30), attack="yellow", slam_check="green")
    assert fight.lost() == 6 + 26


@pytest.mark.parametrize(("color", "turns"), [("white", 7), ("green", 1), ("yellow", 0), ("red", 0)])
def test_a_stun_check_sets_how_many_turns_you_lose(color, turns):
    dice = {"rounds_stunned": 7} if color == "white" else {}
    fight = scene().round(first="Brute", anvil="Fists", attack="red", stun_check=color, **dice)
    lost = ["loses a turn" in fight.round().happened("Brute") for _ in range(8)]
    assert lost == [True] * turns + [False] * (8 - turns)


def test_a_turn_still_to_come_this_round_is_the_first_one_lost():
    fight = stun(scene(), 1, brute="Fists")
    assert fight.attackers() == ["Anvil"]
    assert fight.round(brute="Fists", attack=1).attackers() == ["Brute"]


def test_a_stunned_fighter_neither_dodges_nor_reacts_until_its_lost_turns_have_passed():
    fight = stun(scene(), 3).round(anvil="Fists", attack=1)
    assert fight.offered("Brute", "dodging") is fight.offered("Brute", "reaction") is None
    assert fight.round(first="Brute", anvil="Fists", attack=1).offered("Brute", "reaction")


def test_a_stun_ends_a_dodge():
    fight = scene(comet=armed("shooting"))
    fight.round(
        first="Brute", brute=does(dodging="yes"), anvil="Fists", comet="Weapon",
        dodge="red", attack=["red", 1], stun_check="white", rounds_stunned=2,
    )  # fmt: skip
    assert fight.columns() == ["Good", "Good"]


@pytest.mark.parametrize(("second", "left"), [(2, 4), (9, 9)])
def test_of_two_stuns_the_longer_stands(second, left):
    fight = stun(stun(scene(), 5, first="Brute"), second, first="Brute")
    assert fight.brute.stunned_turns == left


@pytest.mark.parametrize(
    ("type", "color", "check"), [("blunt", 80, "Slam"), ("blunt", 99, "Stun"), ("edged", 99, "Kill")]
)
@pytest.mark.parametrize(("armor", "checks"), [(20, 1), (21, 0)])
def test_a_check_needs_damage_at_least_equal_to_the_armor(type, color, check, armor, checks):
    fight = scene(anvil=armed(type), brute={"body_armor": armor})
    fight.round(anvil="Weapon", attack=color, **{f"{check} check": ["red"] * checks})
    assert (len(fight.columns(f"{check} check")), fight.lost()) == (checks, 0)
