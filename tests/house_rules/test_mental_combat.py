import pytest
from pydantic import ValidationError

from faserip_staging import armed, does, scene
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.errors import Illegal
from fracas.play.stepping.questions import Dice
from house_rules.reloading import reloaded
from house_rules.watching import fired, odds, on_both_presets, percent, told

BOTH = ["mental-health", "mental-attacks"]


def duel(power=10, anvil=None, brute=None, rules=BOTH, **keys):
    """Anvil has Remarkable Psyche, and Brute Excellent."""
    anvil = {"psyche": 30} | armed("mental", power) | (anvil or {})
    return scene(anvil=anvil, brute={"psyche": 20} | (brute or {}), rules=rules, **keys)


def failing(**keys):
    """Brute has failed a Kill check, and is down to Good Psyche."""
    return duel(**keys).round(anvil="Weapon", attack="red", kill_check="white")


def comatose(minutes, **keys):
    """Brute's mind has just reached Shift 0, and Dirk fights on."""
    return failing(brute={"psyche": 4}, dirk={}, **keys).round(minutes_to_live=minutes)


def mind(fight):
    return [note for note in fight.brute.condition().split(", ") if "Mental" in note or "Psyche" in note]


@on_both_presets
@pytest.mark.parametrize(("psyche", "full"), [("Excellent", 42), (16, 42), ("Typical", 12), ("Amazing", 162)])
def test_mental_health_is_the_sum_of_the_standard_numbers_up_to_psyche(preset, psyche, full):
    fight = duel(brute={"psyche": psyche}, **preset).round(anvil="Weapon", attack="green")
    assert (mind(fight), fight.lost()) == ([f"Mental Health {full - 10} of {full}"], 0)


def test_it_is_rolled_on_psyche_and_nothing_physical_helps():
    fight = duel(brute={"body_armor": 50, "force_field": 50, "agility": 100})
    fight.round(anvil="Weapon", brute=does(dodging="yes"), dodge="red", attack=36)
    assert (fight.column(), mind(fight)) == ("Remarkable", ["Mental Health 32 of 42"])
    assert (fight.offered("Brute", "reaction"), fight.brute.mark("field_is_up")) == (None, True)


def test_a_mental_resistance_helps_and_can_spare_the_check():
    fight = duel(brute={"resistances": {"mental": 11}}).round(anvil="Weapon", attack="red")
    assert (mind(fight), fight.columns("Kill check")) == ([], [])


def test_the_attacker_may_deal_less_than_the_full_rank():
    fight = duel().round(anvil=does("Weapon", maneuver="pull-punch", pulled_damage=3), attack="green")
    assert mind(fight) == ["Mental Health 39 of 42"]


def test_damage_that_the_gm_gives_goes_to_the_mind():
    assert mind(duel().round(anvil="Weapon", attack=Dice(damage=7))) == ["Mental Health 35 of 42"]


@pytest.mark.parametrize("color", ["yellow", "red"])
def test_with_mental_health_alone_every_color_is_a_plain_hit(color):
    assert duel(rules=["mental-health"]).round(anvil="Weapon", attack=color).result() == "Hit"


def test_mental_attacks_need_mental_health():
    with pytest.raises(ValidationError, match="mental-health"):
        duel(rules=["mental-attacks"])


def test_without_the_rules_there_is_no_mental_attack():
    assert "Weapon" not in duel(rules=[]).round().offered("Anvil", "action")
    with pytest.raises(Illegal, match="mental-health"):
        odds(duel(rules=[]), attack="Weapon")


@pytest.mark.parametrize(("color", "rounds", "turns"), [("white", 4, 4), ("green", [], 1), ("yellow", [], 0)])
def test_yellow_is_a_stun_on_psyche_that_also_staggers(color, rounds, turns):
    fight = duel().round("Brute", anvil="Weapon", attack="yellow", stun_check=color, rounds_stunned=rounds)
    assert (fight.column("Stun check"), fight.brute.stunned_turns) == ("Excellent", turns)
    assert ("staggers" in fight.happened("Brute")) == (turns > 0)


@pytest.mark.parametrize(("color", "fails"), [("white", True), ("green", True), ("yellow", False)])
def test_red_is_a_kill_on_psyche_treated_as_edged(color, fails):
    fight = duel().round(anvil="Weapon", attack="red", kill_check=color)
    assert (fight.column("Kill check"), "mind failing" in fight.brute.condition()) == ("Excellent", fails)
    assert (fight.brute.status, fight.brute.ranks_lost) == (STANDING, 0)


@pytest.mark.parametrize("attack", ["green", "yellow", "red"])
@pytest.mark.parametrize(("color", "fails"), [("green", True), ("yellow", False)])
def test_at_no_mental_health_a_fighter_falls_and_makes_one_check(attack, color, fails):
    fight = duel(42).round(anvil="Weapon", attack=attack, kill_check=color)
    assert (fight.brute.status, "mind failing" in fight.brute.condition()) == (DOWN, fails)


def test_a_failing_mind_loses_a_rank_each_round_with_no_roll_and_then_falls_into_a_coma():
    fight = failing(dirk={})
    assert [fight.round().lately("rank")[0].rank for _ in range(3)] == ["Typical", "Poor", "Feeble"]
    assert fight.brute.status == STANDING
    assert fight.round(minutes_to_live=1).happened("Brute") == ["loses Psyche", "falls into a coma"]
    assert fight.wait(9).brute.status == DOWN
    assert (fight.round().brute.status, fight.fight.dying) == (DEAD, 0)


def test_a_failing_telepath_attacks_on_its_lowered_psyche():
    assert failing(brute=armed("mental")).round(brute="Weapon", attack=1).column() == "Good"


def test_in_the_classic_game_a_failing_mind_is_out_of_the_fight():
    assert failing(preset="classic").brute.status == DOWN


@pytest.mark.parametrize(("rescue", "status", "karma"), [("no", DEAD, 0), ("yes", DOWN, 5)])
def test_after_the_fight_the_gm_says_whether_help_comes_in_time(rescue, status, karma):
    fight = duel(anvil={"karma": 5}, brute={"psyche": 2, "health": 1})
    fight.round(anvil="Weapon", attack="green", kill_check="white", minutes_to_live=10)
    fight.round(brute=does(rescue=rescue))
    assert (fight.brute.status, fight.anvil.karma, fight.fight.finished) == (status, karma, True)


@pytest.mark.parametrize(
    "dirk",
    [armed("mental"), {"powers": ["Telepathy"]}, {"talents": ["Medicine"]}, {"talents": ["Psychiatry"]}],
)
def test_a_telepath_or_a_doctor_stops_the_failing(dirk):
    fight = failing(dirk=dirk).round(dirk="aid")
    assert "Dirk stops Brute's mind from failing (Mental Health)." in told(fight)
    assert (mind(fight.wait(2))[1], fight.fight.dying) == ("1 Psyche rank lost", 0)


def test_first_aid_does_not():
    assert "aid" not in failing(dirk={"talents": ["First Aid"]}).round().offered("Dirk", "action")


def test_a_second_failed_check_costs_another_rank_at_once():
    fight = failing().round(anvil="Weapon", attack="red", kill_check="white")
    assert ([event.rank for event in fight.lately("rank")], fight.fight.dying) == (["Typical", "Poor"], 1)


def dying_twice_over(**keys):
    fight = duel(comet=armed("edged"), **keys)
    return fight.round(anvil="Weapon", comet="Weapon", attack=["red"] * 2, kill_check=["white"] * 2)


@pytest.mark.parametrize(("dirk", "still_failing"), [({}, True), (armed("mental"), False)])
def test_one_aid_stops_the_body_dying_and_the_mind_too_if_it_can(dirk, still_failing):
    fight = dying_twice_over(dirk=dirk).round(dirk="aid")
    assert (fight.brute.dying, "mind failing" in fight.brute.condition()) == (0, still_failing)
    assert fight.fight.dying == still_failing


def test_a_fighter_dying_in_body_and_mind_dies_once_and_the_fight_ends():
    fight = dying_twice_over(brute={"endurance": 2}).round(kill_check="white")
    assert (fight.happened("Brute").count("dies"), fight.fight.dying, fight.fight.finished) == (1, 0, True)


def test_a_subduing_mental_attack_never_starts_the_mind_failing():
    fight = duel(anvil=armed("mental", 21, subdual=True), rules=[*BOTH, "subdual-damage"])
    gently = does("Weapon", maneuver="subdual-damage")
    fight.round(anvil=gently, attack="red", stun_check="red").round(anvil=gently, attack="red")
    assert (fight.brute.status, fight.fight.finished) == (DOWN, True)


@pytest.mark.parametrize(("hours", "care", "left"), [(0, False, 0), (1, False, 20), (1, True, 40)])
def test_rest_heals_the_psyche_number_each_hour(hours, care, left):
    fight = duel(42).round(anvil="Weapon", attack="green", kill_check="red").rest(hours, care)
    assert (mind(fight), fight.brute.status) == ([f"Mental Health {left} of 42"], STANDING if left else DOWN)


@pytest.mark.parametrize(
    ("hours", "care", "notes", "status"),
    [
        (167, False, ["Mental Health 0 of 2", "1 Psyche rank lost"], DOWN),
        (168, False, ["Mental Health 0 of 2"], DOWN),
        (169, False, [], STANDING),
        (25, True, [], STANDING),
    ],
)
def test_a_mind_at_shift_0_heals_only_once_a_rank_has_returned(hours, care, notes, status):
    fight = duel(brute={"psyche": 2})
    fight.round(anvil="Weapon", attack="green", kill_check="white", minutes_to_live=1).round(anvil="aid")
    assert (mind(fight.rest(hours, care)), fight.brute.status) == (notes, status)


def test_a_saved_fight_keeps_the_minutes_left_and_who_is_to_blame():
    keys = {"anvil": {"karma": 5}}
    fight = reloaded(comatose(1, **keys).wait(5), duel(brute={"psyche": 4}, dirk={}, **keys))
    assert fight.wait(4).brute.status == DOWN
    assert (fight.round().brute.status, fight.anvil.karma) == (DEAD, 0)


def test_the_narration_names_the_rules():
    fight = failing()
    assert "Anvil, attack: Kill (Mental Attacks)" in told(fight)
    assert "Brute takes 10 and has Mental Health 32." in told(fight)
    assert "loses a rank of Psyche (Mental Health)." in told(fight)
    assert (fired(fight, "mental-attacks"), fired(fight, "mental-health")) == (1, 1)


@on_both_presets
def test_the_odds_of_a_mental_attack(preset):
    # Remarkable is green 30, yellow 29 and red 6 times in 100. Excellent is green or worse 70.
    found = odds(duel(**preset))
    assert found.damage == {0: percent(35), 10: percent(65)}
    assert (found.effects["stunned"], found.effects["dying"]) == (
        percent(29) * percent(70),
        percent(6) * percent(70),
    )
    assert found.rules == {"mental-health": percent(65), "mental-attacks": percent(35)}
