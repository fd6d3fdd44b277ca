import pytest

from faserip_staging import armed, does, scene


def shooter(anvil=None, **keys):
    """Anvil has a force blast of 30."""
    return scene(anvil=armed("force", 30) | (anvil or {}), rules=["variable-damage"], **keys)


@pytest.mark.parametrize(
    ("rank", "graze", "light_hit", "full"),
    [
        ("Shift 0", 66, 71, 76),
        ("Good", 46, 51, 56),
        ("Unearthly", 16, 21, 26),
        ("Shift Y", 7, 11, 16),
        ("Shift Z", 4, 7, 11),
        ("Class 1000", 2, 4, 7),
    ],
)
def test_the_first_green_box_deals_half_and_the_second_three_quarters(rank, graze, light_hit, full):
    faces = [graze - 1, graze, light_hit - 1, light_hit, full - 1, full]
    dealt = [shooter({"agility": rank}).round(anvil="Weapon", attack=face).lost() for face in faces]
    assert dealt == [0, 15, 15, 22, 22, 30]


def test_the_boxes_are_those_of_the_shifted_column():
    assert shooter({"ambush": True}).round(anvil="Weapon", attack=36).lost() == 15


def test_a_graze_is_halved_before_armor():
    assert shooter(brute={"body_armor": 10}).round(anvil="Weapon", attack=46).lost() == 5


def test_yellow_deals_ordinary_damage():
    assert shooter().round(anvil="Weapon", attack=97).lost() == 30


@pytest.mark.parametrize(("face", "dice"), [(98, "3d6"), (99, "3d6"), (100, "3d10")])
def test_red_adds_3d6_and_a_100_adds_3d10_in_its_place(face, dice):
    fight = shooter().round(anvil="Weapon", attack=face, extra_damage=(2, 3, 6), stun_check="red")
    assert ([event.dice for event in fight.lately("dice")], fight.lost()) == ([dice], 41)


def test_a_100_can_be_bought_with_karma():
    fight, buys = shooter({"karma": 40}), does("Weapon", karma_for_attack="yes", karma_paid_for_attack=40)
    assert fight.round(anvil=buys, attack=60, extra_damage=(10, 10, 10), stun_check="red").lost() == 60


def test_karma_lifts_a_roll_out_of_the_grazing_box():
    assert shooter({"karma": 10}).round(anvil=does("Weapon", karma_for_attack="yes"), attack=46).lost() == 30


def test_a_100_that_is_no_longer_red_adds_nothing():
    pulls = does("Fists", maneuver="pull-punch", pulled_color="green")
    assert shooter().round(anvil=pulls, attack=100).lost() == 10


def test_an_autohit_on_a_white_roll_deals_ordinary_damage():
    fight = shooter(armed("throwing-blunt", 30), brute={"agility": 30})
    assert fight.round(anvil="Weapon", brute=does(reaction="catch"), catch=1, attack=1).lost() == 30


def test_a_grazing_charge_halves_its_momentum_too():
    assert shooter(apart=2).round(anvil="Charge", attack=36).lost() == 7


def test_the_shares_are_settings():
    fight = shooter(rulings={"graze-percent": 10, "light-hit-percent": 90})
    assert [fight.round(anvil="Weapon", attack=face).lost() for face in (46, 51)] == [3, 3 + 27]


def test_without_the_rule_every_hit_is_alike():
    fight = scene(anvil=armed("force", 30)).round(anvil="Weapon", attack=46)
    assert fight.round(anvil="Weapon", attack=100, stun_check="red").lost() == 60
