import pytest

from faserip_staging import does, scene
from fracas.core.engine.participant import FREE, FULL_HOLD, PARTIAL_HOLD
from fracas.systems.faserip.engine.attack.bout import Bout
from fracas.systems.faserip.engine.round.options import plan_is_possible
from fracas.systems.faserip.engine.state.fighter import GRAPPLE
from house_rules.watching import fired, odds, on_both_presets, percent, told


def easier(**keys):
    return scene(rules=["easier-grappling"], **keys)


def grapple(fight, color, brute=None, **choices):
    """Brute goes first, so that it has no turn in the hold."""
    return fight.round(first="Brute", anvil=does("Grapple", **choices), brute=brute or {}, attack=color)


@on_both_presets
@pytest.mark.parametrize(("color", "held"), [("white", FREE), ("green", PARTIAL_HOLD), ("yellow", FULL_HOLD)])
def test_green_is_a_partial_hold_and_yellow_a_full_one_with_no_damage(preset, color, held):
    fight = grapple(easier(**preset), color)
    assert (fight.brute.held, fight.lost(), fired(fight, "easier-grappling")) == (held, 0, held != FREE)
    assert ("(Easier Grappling)" in told(fight)) == (held != FREE)


@on_both_presets
@pytest.mark.parametrize(
    ("choice", "held", "lost", "gap"),
    [("squeeze", FULL_HOLD, 6, 0), ("throw", FREE, 6, 1), ("hold", FULL_HOLD, 0, 0)],
)
def test_red_may_follow_through_at_once_and_armor_counts(preset, choice, held, lost, gap):
    fight = grapple(easier(brute={"body_armor": 4}, **preset), "red", follow_through=choice)
    assert (fight.brute.held, fight.lost(), fight.gap()) == (held, lost, gap)
    assert ("follows through at once (Easier Grappling)" in told(fight)) == (choice != "hold")


def test_a_red_that_is_pulled_to_yellow_does_not_follow_through():
    fight = grapple(easier(), "red", maneuver="pull-punch", pulled_color="yellow")
    assert (fight.brute.held, fight.lost()) == (FULL_HOLD, 0)


def test_a_block_that_stops_the_hold_stops_the_follow_through():
    fight = easier().round(anvil="Grapple", brute=does(reaction="block"), block="red", attack="red")
    assert (fight.brute.held, fight.lost()) == (FREE, 0)


@pytest.mark.parametrize("more", [[], ["grapple-by-fighting"]])
@pytest.mark.parametrize(
    ("color", "choices", "lost"), [("yellow", {}, 0), ("red", {"follow_through": "squeeze"}, 40)]
)
def test_no_later_action_squeezes_in_the_turn_that_the_hold_is_taken(more, color, choices, lost):
    fight = scene(rules=["easier-grappling", *more], anvil={"fighting": "Shift X", "strength": 40})
    fight.round("Brute", anvil=does("Grapple", actions=2, **choices), attack=color)
    assert (fight.lost(), "Grapple" in fight.offered("Anvil", "action")) == (lost, False)
    assert fight.round(anvil="Grapple", escape=1).lost() == lost + 40


def test_nor_does_one_throw():
    fight = easier(anvil={"fighting": "Shift X"})
    with fight.table.rolling(attack="yellow"):
        Bout(fight.fight, fight.anvil, fight.brute, fight.anvil.attacks[GRAPPLE], None).play(fight.table)
    fight.anvil.plan.throw(fight.brute)
    assert (fight.brute.held, plan_is_possible(fight.fight, fight.anvil)) == (FULL_HOLD, False)


def test_the_odds_of_an_easier_grapple():
    found = odds(easier(), attack="Grapple")
    assert (found.effects["partly_held"], found.effects["held"]) == (percent(30), percent(25))
    assert found.damage == {0: percent(97), 10: percent(3)}


def by_fighting(strength="Incredible", more=(), **keys):
    """At Incredible, Anvil keeps hold of Brute without a roll."""
    anvil = {"fighting": "Typical", "strength": strength}
    return scene(rules=["grapple-by-fighting", *more], anvil=anvil, **keys)


@on_both_presets
def test_getting_hold_is_rolled_on_fighting(preset):
    fight = grapple(by_fighting(**preset), 81)
    assert (fight.column(), fight.brute.held, fired(fight, "grapple-by-fighting")) == (
        "Typical",
        PARTIAL_HOLD,
        1,
    )
    assert "Anvil rolls Fighting to get hold (Grapple by Fighting)." in told(fight)


@on_both_presets
@pytest.mark.parametrize(
    ("strength", "rolls", "held"),
    [
        ("Incredible", [], PARTIAL_HOLD),
        ("Excellent", ["green"], PARTIAL_HOLD),
        ("Good", ["yellow"], PARTIAL_HOLD),
        ("Good", ["green"], FREE),
        ("Typical", ["yellow"], FREE),
        ("Poor", [], FREE),
    ],
)
def test_keeping_hold_pits_strength_against_strength(preset, strength, rolls, held):
    fight = grapple(by_fighting(strength, **preset), "yellow").round(roll_to_keep_hold=rolls)
    assert fight.brute.held == held
    assert "Anvil pits Strength against Brute to keep hold (Grapple by Fighting)." in told(fight)


def test_a_holder_who_blocks_in_place_of_attacking_must_still_keep_hold():
    fight = grapple(by_fighting("Good", preset="classic"), "yellow")
    assert fight.round(anvil="block", roll_to_keep_hold="white").brute.held == FREE


def wrestle(choice, grip="yellow", fight=None, **script):
    fight = grapple(fight or by_fighting(), grip)
    return fight.round(anvil=does("Grapple", wrestle=choice), **script)


def test_even_a_partial_hold_can_squeeze():
    fight = wrestle("squeeze")
    assert (fight.lost(), fight.brute.held, fight.offered("Brute", "reaction")) == (40, PARTIAL_HOLD, None)
    assert "Anvil uses the hold to squeeze (Grapple by Fighting)." in told(fight)


def test_even_a_partial_hold_can_throw():
    fight = wrestle("throw")
    assert (fight.lost(), fight.brute.held, fight.gap()) == (40, FREE, 1)


@pytest.mark.parametrize(("color", "held"), [("white", PARTIAL_HOLD), ("red", FULL_HOLD)])
def test_a_partial_hold_is_tightened_on_strength(color, held):
    fight = wrestle("hold", first="Brute", attack=color)
    assert (fight.column(), fight.brute.held, fight.lost()) == ("Incredible", held, 0)


def test_a_full_hold_can_simply_be_kept():
    fight = wrestle("hold", "red", escape="white")
    assert (fight.brute.held, fight.lost()) == (FULL_HOLD, 0)
    assert "Anvil uses the hold to pin its foe (Grapple by Fighting)." in told(fight)


def test_the_holder_can_take_what_the_foe_carries():
    fight = grapple(by_fighting(brute={"items": [{"name": "Map"}, {"name": "Key"}]}), "yellow")
    fight.round(anvil=does("Grapple", wrestle="take away", item="Key"), attack="yellow")
    assert "Anvil takes Key." in told(fight)
    assert (fight.column(), fight.brute.held, fight.offered("Brute", "reaction")) == (
        "Incredible",
        PARTIAL_HOLD,
        None,
    )


def test_there_is_nothing_to_take_from_empty_hands():
    assert wrestle("squeeze").offered("Anvil", "wrestle") == ("squeeze", "hold", "throw")


def test_the_two_rules_combine():
    fight = grapple(by_fighting(more=["easier-grappling"]), 98, follow_through="squeeze")
    assert (fight.column(), fight.brute.held, fight.lost()) == ("Typical", FULL_HOLD, 40)


def test_the_odds_of_a_grapple_by_fighting():
    found = odds(by_fighting(), attack="Grapple")
    assert (found.effects["partly_held"], found.effects["held"]) == (percent(17), percent(3))


def test_no_throw_is_offered_in_the_turn_that_an_easier_hold_is_taken():
    fight = grapple(easier(anvil={"fighting": "Shift X"}), "yellow", actions=2)
    assert "throw" not in fight.offered("Anvil", "action")
