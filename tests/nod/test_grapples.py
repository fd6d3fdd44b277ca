import pytest

from fracas.play.stepping.questions import Dice
from nod_staging import FUMBLE, HIGH, LOW, MIDDLING, scene

UNHURT = "physical 10 of 10, mental 10 of 10"
GRAPPLED, PINNED = f"{UNHURT}, grappled", f"{UNHURT}, pinned"


def test_grip_against_dodge_starts_a_grapple_with_no_damage_and_no_critical():
    played = scene(anvil={"grip": 12}).turn("Anvil", "grapple", grip=(6, 6, 6, 6), dodge=HIGH)
    assert (played.state(), played.told[3:]) == (GRAPPLED, ["Anvil grapples Brute."])


@pytest.mark.parametrize(
    ("anvil", "rulings", "dice"),
    [
        ({"hit": 30, "grip": 3}, {}, "10d6"),
        ({"hit": 3, "grip": 30}, {}, "10d6"),
        ({"hit": 30, "grip": 3, "dice": {"grip": "d6+40"}}, {}, "1d6+40"),
        ({"hit": 30, "grip": 3}, {"grapple-with-hit": False}, "1d6"),
    ],
)
def test_every_grapple_roll_is_on_the_better_of_grip_and_hit(anvil, rulings, dice):
    played = scene(anvil=anvil, rulings=rulings)
    best = (6,) * int(dice.split("d")[0])
    played.turn("Anvil", "grapple", grip=best, dodge=(1, 1, 1), mishap=1)
    played.turn("Brute", "break free", grip=[LOW, best]).turn("Anvil", "pin", grip=[best, FUMBLE], mishap=1)
    rolled = [event.dice for event in played.events("roll") if event.fighter == "Anvil"]
    assert (rolled, played.state()) == ([dice] * 3, PINNED)


def test_a_tie_starts_nothing():
    assert scene().turn("Anvil", "grapple", grip=HIGH, dodge=HIGH).state() == UNHURT


def test_a_grip_roll_can_be_a_critical_failure():
    assert scene().turn("Anvil", "grapple", grip=FUMBLE, dodge=LOW, mishap=1).state() == UNHURT


def test_the_grappled_cannot_flee_and_attack_only_their_holder():
    played = scene(comet={}).grapple(target="Brute")
    assert played.options("Brute") == ("break free", "Unarmed", "take over", "nothing")
    played.turn("Brute", "unarmed", attack=Dice(damage=1))
    assert ("target" in played.table.asked, played.lost("Anvil")) == (False, (1, 0))


def test_the_grappled_cannot_pin_someone_else():
    played = scene(comet={}).grapple("Brute", target="Comet").grapple(target="Brute")
    assert "pin" not in played.options("Brute")
    assert played.turn("Brute", "take over", grip=[LOW, HIGH]).told[-1] == "Anvil keeps hold of Brute."


def test_breaking_free_must_beat_the_holders_grip():
    played = scene().grapple()
    assert played.turn("Brute", "break free", grip=[HIGH, HIGH]).state() == GRAPPLED
    assert played.turn("Brute", "break free", grip=[HIGH, MIDDLING]).state() == UNHURT


def test_each_holder_rolls_to_keep_its_own_hold():
    played = scene(comet={}).grapple(target="Brute").grapple("Comet", target="Brute")
    played.turn("Brute", "break free", grip=[MIDDLING, LOW, HIGH])
    assert played.state() == GRAPPLED
    assert {"Anvil's hold on Brute ends.", "Comet keeps hold of Brute."} <= set(played.told)


def test_a_holder_who_attacks_someone_else_rolls_to_keep_the_hold():
    played, aside = scene(dirk={}).pin(target="Brute"), {"target": "Dirk", "attack": LOW, "dodge": HIGH}
    assert played.turn("Anvil", "unarmed", target="Brute", attack=LOW, dodge=HIGH).state() == PINNED
    assert played.turn("Anvil", "unarmed", **aside, grip=[HIGH, LOW]).state() == PINNED
    assert played.turn("Anvil", "unarmed", **aside, grip=[HIGH, HIGH]).state() == UNHURT


def test_the_pinned_can_only_break_free():
    played = scene().pin()
    assert (played.state(), played.options("Brute")) == (PINNED, ("break free", "nothing"))
    assert played.turn("Brute", grip=[HIGH, LOW]).state() == UNHURT


def test_a_failed_pin_loses_the_hold():
    assert scene().grapple().turn("Anvil", "pin", grip=[HIGH, HIGH]).state() == UNHURT


def test_the_grappled_can_take_over_the_hold():
    played = scene().grapple().turn("Brute", "take over", grip=[HIGH, LOW])
    assert (played.state("Anvil"), played.state()) == (GRAPPLED, UNHURT)


def test_a_hold_ends_when_the_holder_lets_go_flees_or_falls():
    assert scene().grapple().turn("Anvil", "let go").state() == UNHURT
    assert scene().grapple().turn("Anvil", "flee").state() == UNHURT
    assert scene().grapple().turn("Brute", "unarmed", attack=Dice(damage=10)).state() == UNHURT
