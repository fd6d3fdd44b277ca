import pytest

from faserip_staging import does, scene
from fracas.core.errors import Illegal
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULES = ["pressing-the-attack", "laying-back"]
each_stance = pytest.mark.parametrize(
    ("rule", "name", "column"),
    [("pressing-the-attack", "Pressing the Attack", "Excellent"), ("laying-back", "Laying Back", "Typical")],
)


def stances(**keys):
    return scene(rules=RULES, **keys)


def trade_blows(fight, rule):
    return fight.round(anvil=does("Fists", **{rule: "yes"}), brute="Fists", attack=[1, 1])


def who_may_press(fight):
    return [name for name, purpose in fight.table.offered if purpose == "pressing the attack"]


@on_both_presets
@each_stance
def test_a_stance_shifts_attacks_both_ways_for_one_round(preset, rule, name, column):
    fight = trade_blows(stances(**preset), rule)
    assert fight.columns() == [column] * 2
    assert f"Anvil takes a stance for the round ({name})." in told(fight)
    assert f"CS {name} = " in told(fight) and f"CS target's {name} = " in told(fight)
    # Once when it is taken, and once for each attack.
    assert fired(fight, rule) == 3
    assert fight.round(anvil="Fists", brute="Fists", attack=[1, 1]).columns() == ["Good"] * 2


@pytest.mark.parametrize(
    ("rule", "prefix"), [("pressing-the-attack", "pressing"), ("laying-back", "laying-back")]
)
def test_both_shifts_are_settings(rule, prefix):
    fight = stances(rulings={f"{prefix}-to-hit": 2, f"{prefix}-to-be-hit": -3})
    assert trade_blows(fight, rule).columns() == ["Remarkable", "Feeble"]


def test_only_the_first_in_the_order_may():
    assert who_may_press(stances(comet={}).round(first="Brute")) == ["Brute"]


def test_all_who_shared_the_winning_roll_may():
    pack = {"group": "pack"}
    assert who_may_press(stances(anvil=pack, comet=pack).round()) == ["Anvil", "Comet"]
    assert who_may_press(stances(comet={}, preset="classic").round()) == ["Anvil", "Comet"]


def test_a_winner_who_cannot_act_does_not_pass_the_right_on():
    assert who_may_press(stances(anvil={"surprised": True}).round()) == []


def test_nobody_both_presses_and_lays_back():
    fight = trade_blows(stances(), "pressing-the-attack")
    assert fight.offered("Anvil", "laying back") is None
    with pytest.raises(Illegal, match="only one of"):
        odds(fight, defense="pressing-the-attack, laying-back")


def test_a_stance_is_no_maneuver_for_one_attack():
    assert stances().round(anvil="Fists", attack=1).offered("Anvil", "maneuver") == (
        "none",
        "pull-punch",
        "strike-all",
    )


@pytest.mark.parametrize(("helps", "column"), [(False, "Good"), (True, "Excellent")])
def test_a_setting_gives_the_pressing_bonus_to_every_feat_but_only_once_to_attacks(helps, column):
    fight = stances(rulings={"pressing-helps-every-feat": helps})
    presses = does("Fists", pressing_the_attack="yes", reaction="evade")
    fight.round(anvil=presses, brute="Fists", attack=1, evade="green")
    assert (fight.column("evade"), fight.column()) == (column, "Excellent")


@pytest.mark.parametrize(("rule", "chance"), [("pressing-the-attack", 60), ("laying-back", 50)])
def test_the_odds_for_the_attacker_and_for_the_target(rule, chance):
    fight = stances()
    assert [odds(fight, maneuver=rule).hit, odds(fight, defense=rule).hit] == [percent(chance)] * 2
    assert odds(fight).hit == percent(55)
