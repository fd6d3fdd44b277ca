import re

import pytest

from faserip_staging import armed, does, scene
from fracas.core.engine.participant import DOWN
from fracas.core.errors import Illegal
from fracas.systems.faserip.referee import FaseripReferee
from house_rules.reloading import reloaded
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULE = "subdual-damage"
GENTLY = does("Weapon", maneuver=RULE)


def duel(type="blunt", health=200, anvil=None, brute=None, **keys):
    anvil = armed(type) | (anvil or {})
    return scene(anvil=anvil, brute={"health": health} | (brute or {}), rules=[RULE], **keys)


@on_both_presets
@pytest.mark.parametrize("anvil", [armed("blunt"), armed("force"), armed("energy", subdual=True)])
def test_a_subduing_blow_knocks_out_with_no_kill_check(preset, anvil):
    sleep = {"rounds_unconscious": 1} if preset else {}
    fight = duel(health=20, anvil=anvil, **preset).round(anvil=GENTLY, attack="green", **sleep)
    assert (fight.brute.status, fight.brute.health, fight.columns("Kill check")) == (DOWN, 0, [])


@pytest.mark.parametrize("type", ["edged", "shooting", "energy", "throwing-blunt", "grappling"])
def test_other_attacks_cannot_subdue(type):
    with pytest.raises(Illegal, match="cannot be used with"):
        odds(duel(type), maneuver=RULE)


def test_the_blow_that_reaches_0_decides():
    real_last = duel(health=21).round(anvil=GENTLY, attack="green")
    assert real_last.round(anvil="Fists", attack="green", kill_check="white").brute.ranks_lost == 1
    real_first = duel("edged", 21).round(anvil="Weapon", attack="green")
    assert real_first.round(anvil=does("Fists", maneuver=RULE), attack="green").brute.ranks_lost == 0


def test_it_is_tallied_apart_and_kept_in_a_saved_fight():
    fight = duel().round(anvil=GENTLY, attack="green").round(anvil="Fists", attack="green")
    assert "Health 170 of 200, 20 of its damage subdual" in reloaded(fight, duel()).brute.condition()


def test_healing_mends_real_damage_last():
    fight = duel(brute={"regeneration": 50}).round(anvil="Weapon", attack="green")
    fight.round(anvil=does("Fists", maneuver=RULE), attack="green")
    assert "Health 180 of 200, 5 of its damage subdual" in fight.brute.condition()
    assert "subdual" not in fight.wait(3).brute.condition()
    fight.round(anvil=GENTLY, attack="green")
    assert "Health 180 of 200, 15 of its damage subdual" in fight.brute.condition()


@pytest.mark.parametrize(
    ("carries", "subdual"), [({}, None), ({"real_damage": 10}, "20"), ({"was_subdued": 1}, "30")]
)
def test_wounds_that_are_brought_to_the_fight_are_real_unless_they_were_tallied(carries, subdual):
    found = re.search(
        r"(\d+) of its damage", duel(brute={"carries": {"health": -30} | carries}).brute.condition()
    )
    assert (found and found[1]) == subdual


def test_the_gap_left_by_raising_full_health_is_not_subdual():
    fight = reloaded(duel().round(anvil=GENTLY, attack="green"), duel(health=300))
    assert "Health 180 of 300, 20 of its damage subdual" in fight.brute.condition()
    assert "Health 160 of 300, 40 of its" in fight.round(anvil=GENTLY, attack="green").brute.condition()


def test_a_tally_that_was_saved_in_format_1_is_restored():
    saved = duel().round(anvil=GENTLY, attack="green").fight.fields()
    for key in ("was_subdued", "full_health_when_tallied", "hold_maneuvers", "may_squeeze", "may_throw"):
        del saved["Brute"][key]
    fight = duel()
    fight.fight.restore_fields(saved)
    assert "Health 180 of 200, 20 of its damage subdual" in fight.brute.condition()


def test_a_kill_counts_as_a_stun_and_no_karma_is_asked_to_lower_it():
    fight = duel(anvil=armed("energy", subdual=True) | {"karma": 50})
    fight.round("Brute", anvil=GENTLY, attack="red", stun_check="green")
    assert (fight.brute.stunned_turns, fight.offered("Anvil", "lower color")) == (1, None)


def test_a_subduing_shock_does_not_make_a_later_knockout_lethal():
    fight = duel(health=21, anvil=armed("energy", subdual=True)).round(anvil=GENTLY, attack="green")
    assert fight.round(anvil="Fists", attack="green", kill_check="green").brute.ranks_lost == 0


def test_a_crowd_can_be_subdued_with_one_roll():
    all_gently = does("Weapon", maneuver="strike-all", another_maneuver=RULE)
    fight = duel(health=20, dirk={"health": 20}).round(anvil=all_gently, attack=66)
    assert (fight.brute.status, fight.dirk.status, fight.fight.finished) == (DOWN, DOWN, True)


def test_the_narration_names_the_rule_only_when_it_is_used():
    fight = duel().round(anvil="Weapon", attack="green").round(anvil=GENTLY, attack="green")
    assert "Anvil attacks Brute with Weapon (blunt, subdual-damage)." in told(fight)
    assert fired(fight, RULE) == 1


@on_both_presets
def test_the_odds_of_a_knockout_are_the_same_but_nobody_is_left_dying(preset):
    usual, gentle = [odds(duel(health=20, **preset), maneuver=each).effects for each in ("none", RULE)]
    assert (usual["knocked_out"], usual["dying"]) == (percent(55), percent(55) * percent(45))
    assert (gentle["knocked_out"], gentle.get("dying", 0)) == (percent(55), 0)


def test_health_that_the_gm_takes_away_is_real_damage():
    fight = duel().round(anvil=GENTLY, attack="green")
    FaseripReferee(fight.fight).write(fight.brute, health=150)
    assert "Health 150 of 200, 20 of its damage subdual" in fight.brute.condition()
