import pytest

from faserip_staging import armed, does, scene


@pytest.mark.parametrize(
    ("areas", "column"), [(1, "Excellent"), (2, "Remarkable"), (3, "Incredible"), (5, "Incredible")]
)
def test_each_area_of_a_charge_adds_two_damage_and_up_to_three_columns(areas, column):
    fight = scene(apart=areas, anvil={"speed": 5}).round(anvil="Charge", attack="green")
    assert (fight.column(), fight.lost(), fight.gap()) == (column, 10 + 2 * areas, 0)


@pytest.mark.parametrize(("armor", "dealt"), [(6, 12), (30, 32)])
def test_a_charger_hits_with_the_greater_of_endurance_and_armor(armor, dealt):
    assert scene(apart=1, anvil={"body_armor": armor}).round(anvil="Charge", attack="green").lost() == dealt


def test_a_charge_needs_a_run_up():
    assert "Charge" not in scene().round().offered("Anvil", "action")


def test_a_charge_from_too_far_is_only_a_run():
    fight = scene(apart=3).round(anvil="Charge")
    assert (fight.attackers(), fight.gap()) == ([], 1)


@pytest.mark.parametrize(
    ("theirs", "own", "dealt", "taken"), [(20, 0, 12, 20), (20, 6, 12, 14), (50, 6, 0, 26)]
)
def test_what_armor_absorbs_comes_back_on_the_charger(theirs, own, dealt, taken):
    fight = scene(apart=1, anvil={"endurance": 30, "body_armor": own}, brute={"body_armor": theirs})
    fight.round(anvil="Charge", attack="green")
    assert (fight.lost(), fight.lost("Anvil")) == (dealt, taken)


@pytest.mark.parametrize(("areas", "past"), [(1, 1), (2, 1), (3, 2)])
def test_a_missed_charge_carries_on_half_as_far(areas, past):
    assert scene(apart=areas, anvil={"speed": 3}).round(anvil="Charge", attack=1).gap() == past


def test_an_evaded_charge_carries_on_too():
    assert scene(apart=2).round(anvil="Charge", brute=does(reaction="evade"), evade="green").gap() == 1


def test_a_charge_that_fells_both_fighters_is_a_draw():
    fight = scene(apart=1, anvil={"health": 6}, brute={"health": 6, "body_armor": 6})
    fight.round(anvil="Charge", attack="green", kill_check=["red", "red"])
    assert (fight.fight.finished, fight.fight.winning_side()) == (True, None)


def battery(apart=2, anvil=None, comet=None, **keys):
    """Anvil can throw Comet 4 areas."""
    thrower = {"strength": "Remarkable", "agility": "Typical"} | (anvil or {})
    return scene(
        apart=apart, anvil=thrower, comet={"fighting": "Excellent", "endurance": 20} | (comet or {}), **keys
    )


@pytest.mark.parametrize(
    ("whose", "column"), [("Anvil's Agility", "Excellent"), ("Comet's Fighting", "Incredible")]
)
def test_a_fastball_is_rolled_as_a_charge_on_either_fighter(whose, column):
    fight = battery().round(anvil=does("fastball", fastball_roll=whose), attack="yellow", slam_check="red")
    assert (fight.column(), fight.result(), fight.gap("Comet"), fight.gap()) == (column, "Slam", 0, 2)


@pytest.mark.parametrize(("blow", "base"), [("Charge", 20), ("Fists", 10), ("Weapon", 15)])
def test_a_fastball_adds_two_for_each_area_covered_and_each_area_of_range(blow, base):
    fight = battery(comet=armed("edged", 15))
    assert (
        fight.round(anvil="fastball", comet=does(fastball_blow=blow), attack="green").lost() == base + 4 + 8
    )


@pytest.mark.parametrize("first", ["Anvil", "Comet"])
def test_a_fastball_takes_both_fighters_attacks(first):
    fight = battery().round(first=first, anvil="fastball", attack="green")
    assert (fight.attackers(), fight.offered("Comet", "action")) == (["Comet"], None)


@pytest.mark.parametrize(
    ("keys", "can_throw"),
    [
        ({"apart": 4}, True),
        ({"apart": 5}, False),
        ({"apart": 0}, False),
        ({"apart": 1, "anvil": {"strength": "Good"}}, True),
        ({"apart": 1, "anvil": {"strength": "Typical"}}, False),
        ({"comet": {"strength_to_lift": "Incredible"}}, False),
        ({"comet": {"area": "Dock"}}, False),
    ],
)
def test_a_fastball_needs_a_friend_at_hand_who_can_be_lifted_and_a_foe_in_range(keys, can_throw):
    assert ("fastball" in battery(**keys).round().offered("Anvil", "action")) == can_throw


def test_a_fighter_stunned_after_being_thrown_still_has_a_turn_to_lose():
    fight = battery(brute=armed("force"))
    fight.round(
        anvil="fastball", brute=does("Weapon", target="Comet"), attack=["green", "red"], stun_check="green"
    )
    assert "loses a turn" in fight.round().happened("Comet")


def test_a_fighter_stunned_while_waiting_to_be_thrown_loses_only_that_turn():
    fight = battery(brute=armed("force"))
    fight.round(
        initiative=[10, 50, 90], anvil=does("fastball", change="no"), brute=does("Weapon", target="Comet"),
        attack="red", stun_check="green",
    )  # fmt: skip
    assert fight.attackers() == ["Brute"]
    assert fight.round(comet="Charge", attack=1).attackers() == ["Comet"]


def test_a_friend_whose_thrower_falls_may_still_change_its_action():
    fight = battery(anvil={"health": 20}, brute=armed("force"))
    fight.round(
        initiative=[10, 50, 90], anvil="fastball", brute="Weapon", comet="Charge",
        attack=["green", 1], kill_check="red", changing_an_action="yellow",
    )  # fmt: skip
    assert fight.attackers() == ["Brute", "Comet"]


def test_a_fastball_can_be_held_to_the_end_of_the_round():
    fight = battery(brute=armed("force"))
    fight.round(first="Comet", anvil=does("fastball", hold="yes"), brute="Weapon", attack=[1, 1])
    assert fight.attackers() == ["Brute", "Comet"]


def test_a_fastball_can_be_pulled_like_any_charge():
    pulling = does(
        fastball_blow="Charge", fastball_maneuver="pull-punch", pulled_color="green", pulled_damage=5
    )
    fight = battery().round(anvil="fastball", comet=pulling, attack="red")
    assert (fight.result(), fight.lost()) == ("Hit", 5)


def test_a_fastball_can_be_a_critical_blow():
    fight = battery(rules=["critical-blow"])
    fight.round(anvil="fastball", comet=does(fastball_maneuver="critical-blow"), attack="green")
    # 20 + 4 + 8 is Remarkable, and the charge's +2CS cancels the -2CS.
    assert (fight.column(), fight.lost()) == ("Excellent", 40)


@pytest.mark.parametrize(("blow", "offered"), [("Fists", ("none", "pull-punch")), ("Weapon", None)])
def test_a_fastball_strikes_one_foe_and_a_blade_cannot_be_pulled(blow, offered):
    fight = battery(comet=armed("edged"), rules=["charging-with-weapons"])
    fight.round(anvil="fastball", comet=does(fastball_blow=blow), attack=1)
    assert fight.offered("Comet", "fastball maneuver") == offered


def test_throwing_a_friend_gives_an_ambusher_away():
    assert not battery(anvil={"ambush": True}).round(anvil="fastball", attack=1).anvil.is_hidden
