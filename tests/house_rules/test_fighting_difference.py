import pytest

from faserip_staging import armed, does, scene
from house_rules.watching import fired, odds, on_both_presets, percent, told

RULE = "fighting-difference"


def duel(own="Amazing", other="Excellent", anvil=None, rules=(), **keys):
    """Brute's armor spares it every check."""
    anvil = {"fighting": own} | (anvil or {})
    return scene(anvil=anvil, brute={"fighting": other, "body_armor": 20}, rules=[RULE, *rules], **keys)


def results(faces, *ranks, attack="Fists", **keys):
    return [duel(*ranks, **keys).round(anvil=attack, attack=face).result() for face in faces]


@on_both_presets
def test_amazing_against_excellent_adds_30_on_the_amazing_column(preset):
    assert results([1, 25, 26, 60, 61, 100], **preset) == ["Hit", "Hit", "Slam", "Slam", "Stun", "Stun"]


@on_both_presets
def test_excellent_against_amazing_takes_off_30_on_the_excellent_column(preset):
    assert results([1, 70, 71, 100], "Excellent", "Amazing", **preset) == ["Miss", "Miss", "Hit", "Hit"]


def test_it_goes_by_the_numbers_and_not_by_the_ranks():
    assert results([38, 39], 15, 8) == ["Miss", "Hit"]


def test_shifts_move_the_column_and_leave_the_difference():
    fight = duel(anvil={"talents": ["Martial Arts B"]}).round(anvil="Fists", attack=21)
    assert (fight.column(), fight.result()) == ("Monstrous", "Slam")


@pytest.mark.parametrize(("type", "face"), [("force", 45), ("grappling", 75)])
def test_attacks_on_other_abilities_gain_nothing(type, face):
    assert results([face], attack="Weapon", anvil=armed(type)) == ["Miss"]


def test_an_evade_gains_nothing():
    fight = duel().round(anvil=does(reaction="evade"), brute="Fists", evade=25, attack=1)
    assert fight.result("evade") == "No Evasion"


def test_a_color_that_the_gm_gives_is_final():
    assert results(["white", "green"]) == ["Miss", "Hit"]


def test_the_total_is_at_least_1_before_karma_is_added():
    fight = duel(10, 100, {"karma": 45})
    assert (
        fight.round(anvil=does("Fists", karma_for_attack="yes", karma_paid_for_attack=45), attack=5).result()
        == "Hit"
    )


def test_one_roll_against_several_has_its_own_difference_for_each():
    fight = duel(dirk={"fighting": 75}).round(anvil=does("Fists", maneuver="strike-all"), attack=70)
    assert [event.result for event in fight.lately("result")] == ["Stun", "Miss"]


def test_all_the_karma_paid_on_that_roll_counts_against_each():
    fight = duel(anvil={"karma": 10}, dirk={"fighting": 80})
    fight.round(anvil=does("Fists", maneuver="strike-all", karma_for_attack="yes"), attack=66)
    assert [event.result for event in fight.lately("result")] == ["Stun", "Hit"]


def test_the_box_is_read_at_the_total():
    fight = duel(10, 20, armed("blunt", 60), rules=["variable-damage"]).round(anvil="Weapon", attack=56)
    assert fight.lost() == 30 - 20


@pytest.mark.parametrize(("face", "dice"), [(99, "3d6"), (100, "3d10")])
def test_a_100_that_the_difference_makes_is_not_a_rolled_100(face, dice):
    fight = duel(rules=["variable-damage"]).round(anvil="Fists", attack=face, extra_damage=(1, 1, 1))
    assert [event.dice for event in fight.lately("dice")] == [dice]


def test_it_is_named_and_counted_unless_the_two_are_equal():
    fight = duel().round(anvil="Fists", attack=10)
    assert "+30 to the roll from Fighting Difference, rolls 10, making 40, green" in told(fight)
    assert (fired(fight, RULE), fired(duel(20, 20).round(anvil="Fists", attack=10), RULE)) == (1, 0)


@on_both_presets
def test_the_odds_of_hitting(preset):
    assert (odds(duel(**preset)).hit, odds(duel("Excellent", "Amazing", **preset)).hit) == (1, percent(30))
