import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULE = "color-shift"


def shooter(penalty, anvil=None, rules=(RULE,), **keys):
    """Anvil has Good Agility, four columns above Shift 0, and loses these to range."""
    return scene(
        apart=penalty + 1, anvil=armed("shooting") | {"speed": 0} | (anvil or {}), rules=[*rules], **keys
    )


def results(penalty, faces, **keys):
    tough = {"brute": {"body_armor": 50}}
    return [shooter(penalty, **tough, **keys).round(anvil="Weapon", attack=face).result() for face in faces]


FACES = [65, 66, 94, 95, 99, 100]


@on_both_presets
@pytest.mark.parametrize(
    ("penalty", "expected"),
    [
        (4, "Miss Hit Hit Bullseye Bullseye Kill"),
        (5, "Miss Miss Miss Hit Hit Bullseye"),
        (6, "Miss Miss Miss Miss Miss Hit"),
        (9, "Miss Miss Miss Miss Miss Hit"),
    ],
)
def test_each_column_below_shift_0_costs_a_color_up_to_two(preset, penalty, expected):
    assert results(penalty, FACES, **preset) == expected.split()


def test_without_the_rule_penalties_stop_at_shift_0():
    assert results(6, [66, 100], rules=[]) == ["Hit", "Kill"]


def test_the_most_colors_lost_is_a_setting():
    assert results(6, [94, 95, 100], rulings={"most-colors-lost": 1}) == ["Miss", "Hit", "Bullseye"]


def test_a_color_that_the_gm_gives_is_final():
    assert results(6, ["white", "green", "yellow", "red"]) == ["Miss", "Hit", "Bullseye", "Kill"]


def test_karma_cannot_buy_back_a_lost_color():
    fight = shooter(6, {"karma": 50}).round(anvil=does("Weapon", karma_for_attack="yes"), attack=99)
    assert fight.result() == "Hit"


def test_it_falls_on_checks_too():
    fight = scene(anvil=armed("edged"), brute={"endurance": "Feeble"}, rules=[RULE])
    fight.round(anvil="Weapon", brute=does(dodging="yes"), dodge=1, attack="yellow", stun_check=99)
    assert fight.result("Stun check") == "1"


def test_class_1000_never_shifts():
    assert results(20, [2], anvil={"agility": "Class 1000"}) == ["Hit"]


def test_a_100_that_is_lowered_earns_no_extra_damage():
    assert shooter(5, rules=[RULE, "variable-damage"]).round(anvil="Weapon", attack=100).lost() == 20


@pytest.mark.parametrize(("penalty", "times"), [(4, 0), (6, 1)])
def test_it_is_named_and_counted_when_it_bites(penalty, times):
    fight = shooter(penalty).round(anvil="Weapon", attack=1)
    assert told(fight).count("= Shift 0, 2 colors lower by Color Shift Penalties (100/-/-)") == times
    assert fired(fight, RULE) == times


@on_both_presets
@pytest.mark.parametrize(("modifier", "hit"), [(-4, 35), (-5, 6), (-6, 1)])
def test_the_odds_below_shift_0(preset, modifier, hit):
    assert odds(scene(rules=[RULE], **preset), modifier=modifier).hit == percent(hit)
