import pytest

from faserip_staging import armed, does, scene
from fracas.core.errors import Illegal
from house_rules.watching import fired, odds, on_both_presets, percent, told

WEAPONS, THROUGH = "charging-with-weapons", "charge-through-or-by"
LEADS = does("Weapon", maneuver=WEAPONS)
GOES_BY = does("Charge", maneuver="charge-by")


def lancer(weapon=None, anvil=None, rules=(), **keys):
    """Two areas off, with Remarkable Endurance and a blade of 25."""
    anvil = {"endurance": 30} | (weapon or armed("edged", 25)) | (anvil or {})
    return scene(apart=2, anvil=anvil, rules=[WEAPONS, *rules], **keys)


def runner(endurance, areas, anvil=None, brute=None, **keys):
    """Against Remarkable Body Armor."""
    anvil = {"endurance": endurance, "speed": 10} | (anvil or {})
    return scene(apart=areas, anvil=anvil, brute={"body_armor": 30} | (brute or {}), rules=[THROUGH], **keys)


def dealt(fight):
    return [event.damage for event in fight.lately("wound")]


@on_both_presets
@pytest.mark.parametrize(
    ("weapon", "damage"), [(armed("edged", 25), 25), (armed("blunt", None, material=50), 16)]
)
def test_a_weapon_charge_is_rolled_as_a_charge_and_deals_the_weapon_plus_speed(preset, weapon, damage):
    fight = lancer(weapon, {"talents": ["Weapons Master"]}, **preset).round(anvil=LEADS, attack=26)
    assert (fight.column(), fight.lost(), fight.gap()) == ("Amazing", damage + 4, 0)


@pytest.mark.parametrize(("color", "check"), [("yellow", "slam_check"), ("red", "stun_check")])
def test_its_results_are_those_of_a_charge(color, check):
    fight = lancer().round(anvil=LEADS, attack=color, **{check: "red"})
    assert fight.result() == {"yellow": "Slam", "red": "Stun"}[color]


def test_a_miss_carries_the_charger_on():
    assert lancer().round(anvil=LEADS, attack=25).gap() == 1


@pytest.mark.parametrize("rules", [[], [THROUGH]])
def test_nothing_rebounds_from_a_weapon(rules):
    fight = lancer(brute={"body_armor": 20}, rules=rules).round(anvil=LEADS, attack="green")
    assert (fight.lost(), fight.lost("Anvil")) == (9, 0)


def test_a_blade_is_still_a_blade():
    fight = lancer(
        armed("edged", 25, material=50), brute={"body_armor": 20, "health": 29}, rules=["edged-vs-armor"]
    )
    fight.round(anvil=LEADS, attack="green", roll_to_cut_through="green", kill_check="green")
    assert (fight.lost(), fight.brute.ranks_lost) == (29, 1)


def test_it_needs_a_run_up():
    fight = scene(anvil=armed("edged"), rules=[WEAPONS]).round(anvil="Weapon", attack=1)
    assert fight.offered("Anvil", "maneuver") is None


@pytest.mark.parametrize("attack", ["Fists", "Weapon", "Charge"])
def test_it_needs_a_close_weapon(attack):
    with pytest.raises(Illegal, match="cannot be used with"):
        odds(lancer(armed("throwing-edged")), attack=attack, maneuver=WEAPONS)


def test_a_weapon_charge_is_named_and_counted():
    fight = lancer().round(anvil=LEADS, attack="green")
    assert "with Weapon (charging, charging-with-weapons)" in told(fight)
    assert "Damage 25 (Weapon), 29 with the distance." in told(fight)
    assert fired(fight, WEAPONS) == 1


@on_both_presets
def test_the_odds_of_a_weapon_charge(preset):
    # Three areas take Remarkable to Monstrous, which hits from 21.
    assert odds(lancer(**preset), maneuver=WEAPONS, distance=3).damage == {0: percent(20), 31: percent(80)}


@on_both_presets
def test_amazing_endurance_through_ten_areas_deals_70_and_25_comes_back(preset):
    fight = runner("Amazing", 10, {"body_armor": 30}, **preset).round(anvil="Charge", attack="green")
    assert (dealt(fight), fight.lost(), fight.lost("Anvil")) == ([70, 25], 40, 0)


@on_both_presets
def test_incredible_endurance_by_six_areas_deals_32_and_11_comes_back(preset):
    fight = runner("Incredible", 6, **preset).round(anvil=GOES_BY, attack="green")
    assert (dealt(fight), fight.lost(), fight.lost("Anvil")) == ([32, 11], 2, 11)
    assert "32 as a charge by (Charge Through or Charge By)" in told(fight)
    assert "(rebound), 11 as a charge by (Charge Through or Charge By)" in told(fight)
    assert fired(fight, THROUGH) == 1


def test_what_comes_back_is_rounded_up_and_the_half_dealt_is_rounded_down():
    assert dealt(runner(10, 1, brute={"body_armor": 5}).round(anvil="Charge", attack="green")) == [12, 4]
    assert dealt(runner(15, 1, brute={"body_armor": 3}).round(anvil=GOES_BY, attack="green")) == [9, 2]


def test_a_charge_by_halves_body_armor_if_that_is_higher():
    assert dealt(runner(10, 1, {"body_armor": 50}).round(anvil=GOES_BY, attack="green")) == [27, 8]


def test_speed_comes_back_even_from_an_unarmored_target():
    assert runner(10, 5, brute={"body_armor": 0}).round(anvil="Charge", attack="green").lost("Anvil") == 5


def test_a_field_that_meets_the_charge_counts_as_the_armor():
    assert runner(10, 1, brute={"force_field": 50}).round(anvil="Charge", attack="green").lost("Anvil") == 21


def test_nothing_comes_back_from_a_miss():
    fight = runner(10, 2).round(anvil="Charge", attack="white")
    assert (fight.lost("Anvil"), fired(fight, THROUGH)) == (0, 0)


def test_a_charger_can_knock_itself_out():
    fight = runner(10, 1, {"health": 16}).round(anvil="Charge", attack="green", kill_check="yellow")
    assert fight.fight.winning_side() == "villains"


@on_both_presets
def test_the_odds_of_a_charge_by(preset):
    # Incredible goes up three columns to Unearthly, which hits from 16.
    found = odds(runner(40, 6, **preset), attack="Charge", maneuver=THROUGH)
    assert (found.damage, found.effects["attacker_hurt"]) == ({0: percent(15), 2: percent(85)}, percent(85))
