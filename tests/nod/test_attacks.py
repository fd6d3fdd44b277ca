from fractions import Fraction

import pytest

import fracas
from fracas import AttackQuery
from fracas.play.stepping.questions import Dice
from nod_staging import FUMBLE, HEX, HIGH, HIT, LOW, MIDDLING, cast, scene

TOUGH = {"physical_toughness": 50}


def odds(made=None, **terms):
    return fracas.attack_odds(made or cast(), AttackQuery("Anvil", "Brute", **terms))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("score", "dice", "total"), [(3, "1d6", 3), (8, "2d6+2", 8), (10, "3d6+1", 10), (66, "22d6", 66)]
)
def test_a_score_rolls_a_die_for_every_three_points(score, dice, total):
    played = scene(anvil={"hit": score}, brute={"dodge": 66})
    played.turn("Anvil", "unarmed", attack=(3,) * (score // 3), dodge=(6,) * 22)
    assert (played.dice("attack"), played.events("roll")[0].total) == (dice, total)


def test_the_higher_roll_hits_and_a_tie_misses():
    assert scene().turn("Anvil", attack=MIDDLING, dodge=(4, 4, 2)).told[-1] == "Anvil misses."
    played = scene().turn("Anvil", attack=MIDDLING, dodge=(3, 3, 3), damage=(4, 4, 4), soak=(3, 3))
    assert played.lost() == (5, 0)


def test_a_hit_that_only_equals_crit_is_ordinary():
    assert scene().turn("Anvil", **HIT, damage=(3, 3, 3), soak=(1, 1)).lost() == (6, 0)


def test_a_hit_above_crit_rolls_damage_twice_and_soak_once():
    played = scene(brute=TOUGH).turn("Anvil", attack=(5, 5, 6), dodge=LOW, damage=(3,) * 6, soak=(1, 1))
    assert played.lost() == (16, 0)
    assert "17 is above Anvil's crit of 16." in played.told


def test_a_roll_above_crit_can_still_miss():
    assert scene().turn("Anvil", attack=(5, 5, 6), dodge=(6, 6, 6)).told[-1] == "Anvil misses."


def test_a_critical_with_too_many_dice_for_one_roll_makes_two():
    played = scene(anvil={"physical_power": 36, "crit": 0}, brute=TOUGH)
    assert played.turn("Anvil", **HIT, damage=[(1,) * 12, (2,) * 12], soak=(1, 1)).lost() == (32, 0)


@pytest.mark.parametrize(("ruling", "lost"), [("doubled", 16), ("normal", 6)])
def test_a_group_can_change_what_a_critical_does(ruling, lost):
    played = scene(anvil={"crit": 15}, brute=TOUGH, rulings={"critical-damage": ruling})
    assert played.turn("Anvil", **HIT, damage=(3, 3, 3), soak=(1, 1)).lost() == (lost, 0)


def test_an_attackers_critical_failure_misses_even_a_lower_dodge():
    played = scene().turn("Anvil", attack=FUMBLE, dodge=LOW, mishap=5)
    assert played.told[-2:] == ["Anvil misses.", "Mishap 5 for Anvil: the weapon jams or sticks fast."]
    assert (played.lost(), played.lost("Anvil")) == ((0, 0), (0, 0))


def test_a_defenders_critical_failure_is_hit_by_a_lower_roll_for_no_more_damage():
    played = scene().turn("Anvil", attack=LOW, dodge=FUMBLE, mishap=1, damage=(3, 3, 3), soak=(1, 1))
    assert played.lost() == (6, 0)
    assert played.told[3:6] == [
        "A critical failure for Brute: no die is above 2.",
        "Anvil hits.",
        "Mishap 1 for Brute: it ducks straight into the blow.",
    ]


def test_two_critical_failures_miss_with_a_mishap_each():
    played = scene().turn("Anvil", attack=FUMBLE, dodge=(1, 1, 1), mishap=[6, 2])
    assert played.told[-3:] == [
        "Anvil misses.",
        "Mishap 6 for Anvil: it shouts out the plan.",
        "Mishap 2 for Brute: it trips over the furniture.",
    ]


@pytest.mark.parametrize(("face", "chance"), [(0, 0), (1, Fraction(1, 216)), (3, Fraction(1, 8))])
def test_a_group_can_change_which_faces_fail(face, chance):
    effects = odds(cast(rulings={"critical-failure-face": face})).effects
    assert effects.get("attacker_fumbles", 0) == effects.get("target_fumbles", 0) == chance


@pytest.mark.parametrize("given", ["4", "5", "critical failure"])
def test_a_given_total_that_only_low_dice_can_make_is_a_critical_failure(given):
    assert "Mishap 1" in scene().turn("Anvil", attack=given, dodge=LOW, mishap=1).told[-1]


def test_any_other_given_total_is_not():
    assert scene().turn("Anvil", attack="6", dodge=LOW).told[-1] == "Anvil misses."


def test_the_gm_can_give_the_damage_in_place_of_every_roll():
    assert scene().turn("Anvil", attack=Dice(damage=7)).lost() == (7, 0)


MISHAPS = {
    "attacker": [{"text": "a jam."}, {"text": "a backfire.", "damage": 4}, {"text": "a slip."}],
    "defender": [{"text": "a fall.", "damage": 3}],
}


@pytest.mark.parametrize(
    ("face", "text", "lost"), [(1, "a jam.", 0), (2, "a backfire.", 4), (3, "a slip.", 0)]
)
def test_a_replaced_table_is_rolled_with_a_face_for_each_entry(face, text, lost):
    played = scene(mishaps=MISHAPS).turn("Anvil", attack=FUMBLE, dodge=LOW, mishap=face)
    assert f"Mishap {face} for Anvil: {text}" in played.told
    assert played.lost("Anvil") == (lost, 0)


def test_a_table_of_one_needs_no_roll_and_its_damage_is_physical_and_not_soaked():
    played = scene(anvil={"attacks": [HEX]}, mishaps=MISHAPS)
    assert played.turn("Anvil", "hex", attack=LOW, dodge=FUMBLE, damage=HIGH, soak=(6, 6)).lost() == (3, 2)


def test_a_mishap_does_not_hurt_the_dead():
    played = scene(brute={"soak": 3}, mishaps=MISHAPS)
    assert played.turn("Anvil", attack=LOW, dodge=FUMBLE, damage=HIGH, soak=1).told[-1] == "Brute dies."


def test_a_mishap_can_lose_the_fight():
    played = scene(anvil={"physical_toughness": 4}, mishaps=MISHAPS)
    played.order(queue="as queued", next_in_queue="Anvil")
    played.play(lambda: False, attack=FUMBLE, dodge=LOW, mishap=2)
    assert played.fight.winning_side() == "villains"


@pytest.mark.parametrize("stat", ["coolness", "sixth sense", "prowess", "quickness"])
def test_the_gm_may_soften_a_mishap(stat):
    played = scene(mishaps=MISHAPS).turn("Anvil", attack=FUMBLE, dodge=LOW, mishap=2, soften=stat)
    assert played.table.asked["soften"].for_gm
    assert (played.told[-1], played.lost("Anvil")) == (f"Anvil's {stat} softens the mishap.", (0, 0))


def test_a_score_can_have_its_own_dice_and_a_bonus_is_added_to_them():
    anvil = {"dice": {"hit": "d20", "physical_power": "2D8 - 1"}, "attacks": [{"name": "Axe", "bonus": 3}]}
    played = scene(anvil=anvil, brute={"dice": {"dodge": "2d10+1", "soak": "d4"}})
    assert played.turn("Anvil", "axe", attack=12, dodge=(5, 5), damage=(1, 8), soak=4).lost() == (7, 0)


@pytest.mark.slow
def test_odds_agree_with_counting_by_hand():
    # Of 36 pairs of d6: an attack of 3 to 6 beats 2, 3, 4 and 5 dodges.
    made = cast(anvil={"hit": 3, "crit": 5}, brute={"dodge": 3})
    assert (odds(made).hit, odds(made).effects["critical"]) == (Fraction(14, 36), Fraction(5, 36))
    assert odds(made, modifier=1).hit == Fraction(18, 36)
    assert odds(made, defense="none").hit == Fraction(4, 6)


def test_the_odds_of_a_grapple_are_of_a_hold_and_no_damage():
    found = odds(cast(anvil={"grip": 3, "hit": 3}, brute={"dodge": 3}), attack="grapple")
    assert (found.effects["grappled"], found.damage) == (Fraction(14, 36), {0: 1})


def test_two_average_fighters_hit_45_percent_last_five_rounds_and_one_loser_in_five_dies():
    made = cast(anvil={"tactics": "plain"}, brute={"tactics": "plain"})
    result = fracas.simulate(made, 4000, seed=1)
    assert round(float(odds(made).hit), 2) == 0.45
    assert result.mean_rounds == pytest.approx(4.9, abs=0.2)
    assert sum(each.dead.p for each in result.fighters.values()) == pytest.approx(0.2, abs=0.035)
