import pytest

from faserip_staging import armed, does, scene
from fracas.core.errors import Illegal
from fracas.play.stepping.questions import Dice
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.strikes import squeeze
from fracas.systems.faserip.engine.state.fighter import GRAPPLE
from house_rules.reloading import reloaded
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULES = ["critical-attack", "critical-blow", "devastating-blow", "flailing-attack"]
# For Amazing skill and damage 30: the column, the chance to hit on it, and the damage.
TRADES = [
    ("critical-attack", "critical-attack-1", "Remarkable", 65, 40),
    ("critical-attack", "critical-attack-2", "Good", 55, 50),
    ("critical-attack", "critical-attack-3", "Poor", 45, 75),
    ("critical-blow", "critical-blow", "Remarkable", 65, 40),
    ("devastating-blow", "devastating-blow", "Good", 55, 50),
    ("flailing-attack", "flailing-attack", "Monstrous", 80, 10),
]


def skilled(type="blunt", rules=RULES, **keys):
    return scene(rules=rules, anvil=armed(type, 30) | {"fighting": 50, "agility": 50}, **keys)


def hit(fight, maneuver, action="Weapon", attack="green", **choices):
    return fight.round(anvil=does(action, maneuver=maneuver, **choices), attack=attack)


@on_both_presets
@pytest.mark.parametrize(("rule", "maneuver", "column", "chance", "damage"), TRADES)
def test_each_trade(preset, rule, maneuver, column, chance, damage):
    found = odds(skilled(rules=[rule], **preset), maneuver=maneuver)
    assert (found.damage[damage], found.hit, found.rules) == (percent(chance), percent(chance), {rule: 1})
    fight = hit(skilled(**preset), maneuver)
    assert (fight.column(), fight.lost()) == (column, damage)
    assert {each: fired(fight, each) for each in RULES} == dict.fromkeys(RULES, 0) | {rule: 1}
    assert told(fight).count(f"CS {maneuver.replace('-', ' ').title()}") == 2


@pytest.mark.parametrize("type", ["edged", "shooting", "energy", "force", "throwing-blunt"])
def test_any_attack_that_deals_damage_can_take_one(type):
    assert hit(skilled(type), "critical-blow").lost() == 40


def test_a_charge_is_shifted_with_its_momentum():
    fight = scene(rules=RULES, apart=3, anvil={"speed": 3})
    assert hit(fight, "critical-blow", "Charge").lost() == 30


def wrestler(rules=RULES, **keys):
    return scene(rules=rules, anvil={"strength": 30}, **keys)


def takes_hold(fight, maneuver, attack="red", **choices):
    return fight.round(first="Brute", anvil=does("Grapple", maneuver=maneuver, **choices), attack=attack)


@on_both_presets
@pytest.mark.parametrize(
    ("maneuver", "column", "damage"),
    [
        ("flailing-attack", "Incredible", 10),
        ("critical-blow", "Good", 40),
        ("devastating-blow", "Poor", 50),
        ("critical-attack-3", "Shift 0", 75),
    ],
)
def test_on_a_grapple_the_shift_to_damage_stays_on_the_squeezes_and_throw(preset, maneuver, column, damage):
    fight = takes_hold(wrestler(**preset), maneuver)
    assert fight.column() == column
    assert fight.round(anvil="Grapple", escape=1).lost() == damage
    assert (
        reloaded(fight, wrestler(**preset)).round(anvil="throw", brute=does(change="no")).lost() == 2 * damage
    )


def test_a_squeeze_has_no_roll_to_trade_for_damage():
    fight = takes_hold(wrestler(), "none")
    blow = Blow(fight.anvil, fight.brute, fight.anvil.attacks[GRAPPLE], True)
    blow.maneuvers = sum(each.bit for each in fight.fight.rules.maneuvers if each.id == "devastating-blow")
    squeeze(fight.fight, fight.table, blow)
    assert fight.lost() == 30


def test_the_next_hold_has_its_own_shift():
    fight = takes_hold(wrestler(), "critical-blow").round(first="Brute", escape="yellow")
    assert takes_hold(fight, "none").round(anvil="Grapple", escape=1).lost() == 30


def test_a_red_easier_grapple_follows_through_with_the_shift():
    fight = takes_hold(wrestler([*RULES, "easier-grappling"]), "critical-blow", follow_through="squeeze")
    assert fight.lost() == 40


def test_a_grab_can_flail():
    fight = wrestler(brute=armed("shooting"))
    assert odds(fight, attack="Grab", maneuver="flailing-attack").hit == percent(70)


def test_by_a_setting_a_grapple_can_take_none():
    fight = skilled(rulings={f"{rule}-on-any-attack": False for rule in RULES})
    fight.round(anvil="Grapple", attack=1)
    assert fight.offered("Anvil", "maneuver") == ("none", "pull-punch")
    with pytest.raises(Illegal, match="cannot be used with Grapple"):
        odds(fight, attack="Grapple", maneuver="critical-blow")


def test_a_critical_attack_gets_through_armor_that_stops_a_plain_one():
    fight = skilled(brute={"body_armor": 40})
    assert [hit(fight, each).lost() for each in ("none", "critical-attack-2")] == [0, 10]


@pytest.mark.parametrize("rule", RULES[1:])
def test_both_shifts_are_settings(rule):
    fight = hit(skilled(rulings={f"{rule}-to-hit": -1, f"{rule}-to-damage": 4}), rule)
    assert (fight.column(), fight.lost()) == ("Incredible", 100)


def test_the_cost_and_the_most_of_a_critical_attack_are_settings():
    fight = skilled(rules=RULES[:1], rulings={"critical-attack-cost": -1, "critical-attack-most": 4})
    hit(fight, "critical-attack-4")
    assert (fight.column(), fight.lost(), fight.offered("Anvil", "maneuver")[-1]) == (
        "Good",
        100,
        "critical-attack-4",
    )


def test_damage_that_the_gm_gives_is_not_shifted():
    assert hit(skilled(), "devastating-blow", attack=Dice(damage=12)).lost() == 12


def test_an_attack_takes_only_one_of_them():
    fight = hit(skilled(), "critical-blow")
    assert fight.offered("Anvil", "another maneuver") == ("none", "pull-punch", "strike-all")
    with pytest.raises(Illegal, match="cannot be used together"):
        odds(fight, maneuver="critical-blow, flailing-attack")


def test_maneuvers_of_different_families_combine():
    fight = skilled(dirk={})
    hit(fight, "flailing-attack", another_maneuver=["strike-all", "pull-punch"], pulled_damage=[7, 10])
    assert (fight.columns(), fight.lost(), fight.lost("Dirk")) == (["Excellent"] * 2, 7, 10)
    assert "with Weapon (blunt, pull-punch, strike-all, flailing-attack)" in told(fight)
    assert odds(fight, maneuver="flailing-attack + strike-all").damage == {0: percent(40), 10: percent(60)}


def test_each_of_two_attacks_has_its_own_maneuver():
    twice = does(["Weapon"] * 2, actions=2, maneuver=["critical-blow", "none"])
    fight = skilled().round(anvil=twice, multiple_actions="green", attack=["green"] * 2)
    assert (fight.columns(), fight.lost()) == (["Excellent", "Incredible"], 70)


def test_the_odds_say_when_the_rule_is_off():
    with pytest.raises(Illegal, match='"critical-blow" is off'):
        odds(skilled(rules=[]), maneuver="critical-blow")


def test_a_shift_upward_never_lowers_damage_that_is_past_the_standard_number():
    assert (
        hit(
            scene(rules=RULES, anvil={"strength": 600}, brute={"health": 900}), "critical-blow", "Fists"
        ).lost()
        == 600
    )


def test_a_grab_is_offered_them_and_a_squeeze_is_not():
    fight = wrestler(brute=armed("shooting")).round(anvil=does("Grab", maneuver="flailing-attack"), attack=1)
    assert fight.column() == "Incredible"
    takes_hold(fight, "none").round(anvil="Grapple", escape=1)
    assert fight.offered("Anvil", "maneuver") == ("none", "pull-punch")
