import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told


def agile(agility="Monstrous", brute=None, more=(), **keys):
    return scene(rules=["agile-characters", *more], brute={"agility": agility} | (brute or {}), **keys)


def column(fight, action="Fists", **script):
    return fight.round(anvil=action, attack=1, **script).column()


@on_both_presets
@pytest.mark.parametrize(
    ("agility", "expected"),
    [(45, "Good"), (46, "Typical"), ("Monstrous", "Poor"), ("Unearthly", "Feeble"), ("Shift Z", "Feeble")],
)
def test_each_rank_from_amazing_to_unearthly_costs_a_column(preset, agility, expected):
    fight = agile(agility, **preset)
    assert (column(fight), fired(fight, "agile-characters")) == (expected, expected != "Good")


@pytest.mark.parametrize("type", ["edged", "shooting", "energy", "throwing-blunt", "grappling"])
def test_it_works_against_every_physical_attack(type):
    fight = agile(anvil=armed(type))
    assert column(fight, "Weapon") == "Poor"
    assert "-2CS Agile Characters" in told(fight)


def test_it_does_not_work_against_the_mind():
    fight = agile(anvil=armed("mental"), more=["mental-health", "mental-attacks"])
    assert column(fight, "Weapon") == "Good"


def test_it_is_lost_until_a_surprised_fighter_has_missed_its_turn():
    fight = agile(brute={"surprised": True})
    assert [column(fight), column(fight)] == ["Good", "Poor"]


def test_it_is_lost_when_blindsided():
    assert column(agile(anvil={"ambush": True})) == "Remarkable"


def test_it_is_lost_while_stunned():
    fight = agile().round(first="Brute", anvil="Fists", attack="red", stun_check="green")
    assert [column(fight), column(fight)] == ["Good", "Poor"]


@pytest.mark.parametrize(
    ("grip", "rulings", "hit"),
    [("yellow", {}, 45), ("yellow", {"agile-in-a-partial-hold": False}, 55), ("red", {}, 55)],
)
def test_it_is_lost_in_a_full_hold_and_by_a_setting_in_a_partial_one(grip, rulings, hit):
    fight = agile(rulings=rulings).round(first="Brute", anvil="Grapple", attack=grip)
    assert odds(fight).hit == percent(hit)


@pytest.mark.parametrize("rank", ["Amazing", "Monstrous", "Unearthly"])
def test_each_shift_is_a_setting(rank):
    assert column(agile(rank, rulings={f"{rank.lower()}-agility-shift": -4})) == "Shift 0"


def test_the_odds():
    found = odds(agile())
    assert (found.hit, found.rules) == (percent(45), {"agile-characters": 1})
    assert odds(agile(), maneuver="blindside").hit == percent(65)


def test_a_card_gives_the_heros_own_shift():
    fight = agile()
    (rule,) = fight.fight.house_rules
    assert (rule.card_notes(fight.brute), rule.card_notes(fight.anvil)) == (
        ["Attacks on you are at -2CS."],
        [],
    )


@pytest.mark.parametrize(("color", "lost"), [("white", 0), ("green", 20)])
def test_a_color_that_the_gm_gives_holds_for_every_victim_whatever_its_column(color, lost):
    fight = agile(anvil=armed("force", 20, radius=0), dirk={})
    fight.round(anvil=does("Weapon", target="Brute"), attack=color)
    assert (fight.lost(), fight.lost("Dirk")) == (lost, lost)
