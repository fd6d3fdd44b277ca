import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told
from staging import Stage

# Both rolls need yellow.
NIMBLE = {"agility": "Incredible", "fighting": "Remarkable"}
BOTH = does("Fists", dodging="yes")
PASSES = {"agility_to_dodge_and_attack": "yellow", "fighting_to_dodge_and_attack": "yellow"}
FAILS = {"agility_to_dodge_and_attack": "green"}
SHOOTER = armed("force", 30) | {"agility": "Remarkable"}


def both(anvil=None, **keys):
    return scene(rules=["dodge-and-attack"], anvil=NIMBLE | (anvil or {}), brute=armed("force"), **keys)


@on_both_presets
def test_passing_both_rolls_gives_the_dodge_and_an_attack_at_minus_2(preset):
    fight = both(**preset).round(anvil=BOTH, brute="Weapon", dodge="green", attack=[1, 1], **PASSES)
    assert (fight.columns(), fired(fight, "dodge-and-attack")) == (["Good", "Poor"], 1)
    assert "Anvil tries to dodge and attack in one round (Dodging and Attacking)." in told(fight)


@on_both_presets
@pytest.mark.parametrize("rolls", [FAILS, PASSES | {"fighting_to_dodge_and_attack": "green"}])
def test_failing_either_loses_the_dodge_and_attacks_at_minus_3(preset, rolls):
    fight = both(**preset).round(anvil=BOTH, brute="Weapon", attack=[1, 1], **rolls)
    assert fight.columns() == ["Typical", "Good"]
    assert "-3CS Dodging and Attacking" in told(fight)
    assert fight.round(anvil="Fists", attack=1).column() == "Remarkable"


def test_the_penalty_is_a_setting():
    fight = both(rulings={"botched-dodge-shift": -1})
    assert fight.round(anvil=BOTH, attack=1, **FAILS).column() == "Excellent"


def test_excellent_agility_cannot_succeed():
    assert both({"agility": "Excellent"}).round(anvil=BOTH, attack=1).column() == "Typical"


def test_far_higher_abilities_need_no_roll():
    fight = both({"agility": "Unearthly", "fighting": "Monstrous"})
    assert fight.round(anvil=BOTH, dodge="green", attack=1).column() == "Incredible"


def test_a_dodge_alone_or_an_attack_alone_needs_no_roll():
    fight = both().round(anvil=does(dodging="yes"), dodge="green").round(anvil="Fists", attack=1)
    assert fired(fight, "dodge-and-attack") == 0


@pytest.mark.parametrize("rolls", [FAILS, PASSES | {"dodge": "green"}])
def test_multiple_actions_come_down_to_one_attack(rolls):
    fight = both().round(
        plain=True, anvil=BOTH | {"actions": 2}, brute="nothing", multiple_actions="red", attack=1, **rolls
    )
    assert fight.attackers() == ["Anvil"]


def test_a_dodger_who_changes_to_an_attack_owes_the_rolls():
    changes = does(["nothing", "Fists"], dodging="yes", change="yes")
    fight = both().round(
        anvil=changes, brute="Weapon", dodge="red", changing_an_action="yellow", attack=[1, 1], **FAILS
    )
    assert fight.columns() == ["Poor", "Good"]


def test_a_dodger_who_is_enlisted_for_a_fastball_special_owes_the_rolls():
    fight = both(comet={}, apart=1)
    throws = does("fastball", fastball_roll="Anvil's Fighting")
    fight.round(anvil=does(dodging="yes"), comet=throws, dodge="red", attack=1, **FAILS)
    assert "-3CS Dodging and Attacking" in told(fight)


@pytest.mark.parametrize("roll", ["Anvil's Agility", "Comet's Fighting"])
def test_in_a_fastball_special_the_penalty_falls_on_whoever_failed_and_rolls(roll):
    throws = does("fastball", dodging="yes", fastball_roll=roll)
    fight = both(comet={}, apart=1).round(anvil=throws, attack=1, **FAILS)
    assert ("-3CS Dodging and Attacking" in told(fight)) == (roll == "Anvil's Agility")


def test_the_odds_of_an_attack_after_failing():
    fight = Stage(both().fight.encounter)
    fight.play(lambda: fight.fight.declared == 2, dodging=["no", "yes"], **FAILS)
    found = odds(fight)
    assert (found.hit, found.rules) == (percent(50), {"dodge-and-attack": 1})


def glancing(anvil=SHOOTER, **keys):
    return scene(rules=["dodge-reduces-damage"], anvil=anvil, **keys)


def shot(fight, dodge, action="Weapon"):
    return fight.round(anvil=action, brute=does(dodging="yes"), dodge=dodge, attack="green")


@on_both_presets
@pytest.mark.parametrize(
    ("dodge", "column", "damage"),
    [("white", "Remarkable", 30), ("green", "Good", 10), ("yellow", "Poor", 4), ("red", "Shift 0", 0)],
)
def test_the_dodge_lowers_the_roll_and_the_damage(preset, dodge, column, damage):
    fight = shot(glancing(**preset), dodge)
    assert (fight.column(), fight.lost()) == (column, damage)
    assert fired(fight, "dodge-reduces-damage") == (dodge != "white")


def test_the_lower_damage_names_the_rule_and_then_meets_armor():
    fight = shot(glancing(brute={"body_armor": 4}), "green")
    assert ("10 at -2CS Dodging Reduces Damage" in told(fight), fight.lost()) == (True, 6)


def test_a_setting_leaves_the_attack_roll_alone():
    fight = shot(glancing(rulings={"dodge-only-reduces-damage": True}), "green")
    assert (fight.column(), fight.lost()) == ("Remarkable", 10)


def test_what_cannot_be_dodged_deals_all_its_damage():
    assert shot(glancing(), "red", "Fists").lost() == 10
    assert shot(glancing(SHOOTER | {"ambush": True}), "red").lost() == 30
    assert shot(glancing(armed("force", 30, radius=0)), "red").lost() == 30


def test_a_charge_glances_only_where_it_can_be_dodged():
    assert shot(glancing(apart=1), "green", "Charge").lost() == 12
    assert shot(glancing(apart=1, preset="classic"), "green", "Charge").lost() == 4


def test_the_dodge_and_a_maneuver_are_summed_before_the_damage_is_shifted():
    fight = scene(rules=["dodge-reduces-damage", "devastating-blow"], anvil=armed("force", 33))
    assert shot(fight, "green", does("Weapon", maneuver="devastating-blow")).lost() == 33


def test_the_odds_of_a_glancing_hit():
    damage = odds(glancing(), defense="dodge").damage
    assert [damage[each] for each in (30, 10, 4)] == [
        percent(45) * percent(65),
        percent(30) * percent(55),
        percent(22) * percent(45),
    ]
