import pytest

from faserip_staging import armed, does, scene
from fracas.core.engine.participant import FREE, FULL_HOLD, PARTIAL_HOLD


def holding(color="red", **keys):
    """Anvil has hold of Brute."""
    return scene(**keys).round(first="Brute", anvil="Grapple", attack=color)


@pytest.mark.parametrize(("color", "held"), [("green", FREE), ("yellow", PARTIAL_HOLD), ("red", FULL_HOLD)])
def test_a_hold_lasts_from_round_to_round(color, held):
    dice = {"escape": 1} if color == "red" else {}
    assert holding(color).round(**dice).brute.held == held


def test_a_partial_hold_hampers_attacks_and_defenses_but_not_checks_or_escapes():
    fight = holding("yellow")
    fight.round(anvil="Fists", brute=does("Fists", reaction="evade"), evade=1, attack=[80, 1], slam_check=99)
    assert (fight.columns()[1], fight.column("evade"), fight.column("Slam check")) == ("Poor", "Poor", "Good")
    assert fight.round(brute="escape", escape=1).column("escape") == "Good"


@pytest.mark.parametrize(("strength", "can_move"), [(10, False), (11, True)])
def test_a_partial_hold_pins_anyone_who_is_no_stronger(strength, can_move):
    fight = holding("yellow", brute={"strength": strength}).round()
    assert ("flee" in fight.offered("Brute", "action")) == can_move


def test_a_fully_held_fighter_can_only_try_to_escape():
    fight = holding().round(anvil="Fists", attack=1, escape=1)
    assert [fight.offered("Brute", choice) for choice in ("action", "dodging", "reaction")] == [None] * 3
    assert fight.result("escape") == "Miss"


def test_a_fighter_seized_before_its_turn_switches_to_escaping_with_no_roll():
    fight = scene().round(anvil="Grapple", brute="Fists", attack="red", escape="yellow")
    assert (fight.attackers(), fight.brute.held) == (["Anvil"], FREE)


@pytest.mark.parametrize(
    ("color", "result", "held"),
    [
        ("white", "Miss", FULL_HOLD),
        ("green", "Miss", FULL_HOLD),
        ("yellow", "Escape", FREE),
        ("red", "Reverse", FREE),
    ],
)
def test_escaping_is_rolled_on_strength(color, result, held):
    fight = holding(brute={"strength": "Amazing"}).round(escape=color)
    assert (fight.column("escape"), fight.result("escape"), fight.brute.held) == ("Amazing", result, held)


@pytest.mark.parametrize(("action", "column"), [("Grapple", "Good"), ("Fists", "Poor")])
def test_a_reverse_allows_a_grapple_at_once_or_anything_else_at_two_columns_less(action, column):
    assert holding().round(brute=action, escape="red", attack=1).column() == column


def test_tearing_a_fixture_loose_after_a_reverse_is_two_columns_worse():
    fight = holding(areas=[{"name": "Yard", "fixtures": [{"name": "Post", "material": 6}]}])
    assert fight.round(brute="Grab", escape="red", attack=1).column() == "Poor"


def test_one_escape_breaks_every_hold():
    fight = scene(comet={}).round(first="Brute", anvil="Grapple", comet="Grapple", attack=["yellow", "red"])
    fight.round(escape="yellow")
    assert (fight.brute.held, fight.anvil.grip, fight.comet.grip) == (FREE, FREE, FREE)


@pytest.mark.parametrize(("how", "dealt"), [({}, 26), ({"maneuver": "pull-punch", "pulled_damage": 9}, 5)])
def test_a_squeeze_deals_up_to_strength_less_armor_with_no_roll(how, dealt):
    fight = holding(anvil={"strength": 30}, brute={"body_armor": 4})
    assert fight.round(anvil=does("Grapple", **how), escape=1).lost() == dealt


def test_a_throw_deals_strength_less_armor_and_ends_the_hold_one_area_away():
    fight = holding(anvil={"strength": 30}, brute={"body_armor": 4}).round(
        first="Brute", anvil="throw", escape=1
    )
    assert (fight.lost(), fight.gap(), fight.brute.held) == (26, 1, FREE)


def test_a_holder_may_let_go():
    assert holding().round(first="Brute", anvil=does(release="yes"), escape=1).brute.held == FREE


def test_a_holder_who_walks_away_lets_go():
    fight = holding("yellow", apart=1, brute={"area": "Yard"}).round(anvil="move")
    assert (fight.gap(), fight.brute.held) == (1, FREE)


@pytest.mark.parametrize(
    ("health", "dice", "held"),
    [
        (200, {"attack": "green"}, PARTIAL_HOLD),
        (200, {"attack": "yellow", "slam_check": "yellow"}, PARTIAL_HOLD),
        (200, {"attack": "yellow", "slam_check": "green"}, FREE),
        (200, {"attack": "red", "stun_check": "green"}, FREE),
        (10, {"attack": "green", "kill_check": "red"}, FREE),
    ],
)
def test_a_hold_ends_when_the_holder_is_slammed_stunned_or_down(health, dice, held):
    assert holding("yellow", anvil={"health": health}, dirk={}).round(dirk="Fists", **dice).brute.held == held


def test_a_hold_ends_when_the_held_fighter_falls():
    fight = holding(brute={"health": 10}, dirk={}).round(anvil="Grapple", kill_check="red")
    assert fight.anvil.grip == FREE


def test_plain_fighters_squeeze_and_struggle():
    fight = scene(anvil=armed("grappling", None)).round(plain=True, attack="red", escape=1)
    assert (fight.round(plain=True, escape=1).lost(), fight.happened("Brute")) == (10, ["struggles"])


@pytest.mark.parametrize(("rulings", "squeezes"), [({}, 1), ({"one-squeeze-a-round": False}, 2)])
def test_a_hold_deals_its_damage_once_a_round(rulings, squeezes):
    fight = scene(anvil={"fighting": "Shift X"}, rulings=rulings).round(
        "Brute", anvil="Grapple", attack="red"
    )
    fight.round(anvil=does(["Grapple"] * squeezes, actions=2), escape=1)
    assert (fight.lost(), "Grapple" in fight.offered("Anvil", "action")) == (10 * squeezes, squeezes == 2)
