from fractions import Fraction

import pytest

import fracas
from fracas import BadInput, Dice, Illegal, LiveFight, RollQuestion
from samples import DUEL


def rolls_only(question):
    return isinstance(question, RollQuestion)


@pytest.fixture
def live():
    """Waiting for Anvil's attack roll."""
    live = LiveFight(fracas.loads(f'rules = ["variable-damage"]\n{DUEL}'), seed=1, ask=rolls_only)
    live.enter(90)
    live.enter(10)
    return live


def health(live, name):
    return int(live.conditions()[name].split()[1])


def test_a_question_has_a_key_and_says_what_is_needed(live):
    assert live.question.key == (1, "Anvil", "attack", 1, "d100", "Anvil", "Anvil on Rook")
    assert live.question.prompt == "Anvil: roll d100 for attack (Incredible: green 31, yellow 61, red 91)"


def test_typed_dice_lead_to_the_follow_up_rolls(live):
    live.enter(95)
    assert live.question.key.dice == "3d6"
    live.enter(1, 2, 3)
    assert (live.question.key.fighter, live.question.key.purpose) == ("Rook", "Stun check")
    assert health(live, "Rook") == 90 - (20 + 6 - 4)


def test_a_color_stands_in_for_dice_and_is_no_graze(live):
    live.give("Green")
    assert health(live, "Rook") == 90 - 16
    assert any("given as green" in event.tell() for event in live.events)


def test_a_total_stands_in_for_several_dice(live):
    live.give("red")
    live.give(18)
    assert health(live, "Rook") == 90 - (20 + 18 - 4)


def test_a_damage_stands_in_for_the_attack_and_ignores_armor(live):
    live.give(damage=33)
    assert health(live, "Rook") == 90 - 33
    assert live.question.key.fighter == "Rook"


def test_a_damage_with_a_color_keeps_its_check(live):
    live.give("red", damage=1)
    assert (health(live, "Rook"), live.question.key.purpose) == (89, "Stun check")


def test_the_gms_modifier_moves_the_column_for_that_roll_alone(live):
    live.modify(-2, "smoke")
    assert "Excellent: green 41" in live.question.prompt
    assert [(each.amount, each.reason) for each in live.question.modifiers] == [(-2, "smoke")]
    live.enter(40)
    assert health(live, "Rook") == 90
    assert any("-2CS smoke" in event.tell() for event in live.events)
    assert live.question.modifiers == ()


def test_a_roll_that_has_no_column_refuses_a_modifier(live):
    live.enter(95)
    with pytest.raises(Illegal):
        live.modify(1, "luck")


def test_going_back_undoes_one_entry_at_a_time(live):
    moments = []
    for act in (lambda: live.modify(1, "luck"), lambda: live.enter(95), lambda: live.give(9), live.accept):
        moments.append((live.question.prompt, live.events, live.conditions()))
        act()
    for moment in reversed(moments):
        live.back()
        assert (live.question.prompt, live.events, live.conditions()) == moment
    live.back()
    live.back()
    with pytest.raises(Illegal, match="nothing to take back"):
        live.back()


def test_going_back_from_the_end_revives_the_fight(live):
    live.give(damage=500)
    live.give("red")
    assert (live.question, live.winner) == (None, "heroes")
    with pytest.raises(Illegal, match="over"):
        live.accept()
    live.back()
    live.back()
    assert (live.winner, live.conditions()["Rook"]) == (None, "Health 90 of 90, Karma 26")


def test_the_program_rolls_the_same_dice_after_going_back(live):
    live.accept()
    events = live.events
    live.back()
    live.accept()
    assert live.events == events


@pytest.mark.parametrize(
    "answer",
    [
        *(Dice((0,)), Dice((101,)), Dice((1, 2)), Dice(), Dice((True,)), "evade", 50),
        *(Dice(reading="blue"), Dice(reading=50), Dice((5,), "red"), Dice(damage=-1)),
    ],
)
def test_a_refused_answer_changes_nothing(live, answer):
    before = live.question.key, live.events
    with pytest.raises(BadInput):
        live.answer(answer)
    assert (live.question.key, live.events) == before


def test_an_answer_sent_twice_lands_once(live):
    key = live.question.key
    live.answer(Dice((50,)), key)
    with pytest.raises(Illegal, match="no longer being asked"):
        live.answer(Dice((50,)), key)


def test_choices_are_put_to_a_person_with_a_suggestion():
    live = LiveFight(fracas.loads(DUEL), ask=fracas.essentials)
    assert (live.question.key.fighter, live.question.suggested) == ("Rook", "Fists")
    with pytest.raises(BadInput, match='Did you mean "Grapple"'):
        live.answer("graple")
    live.answer("FLEE")
    live.accept()
    live.enter(2)
    live.enter(99)
    assert (live.winner, live.question) == ("heroes", None)


def test_a_side_sees_its_own_numbers_and_not_the_enemys(live):
    live.enter(50)
    live.enter(99)
    heroes, villains = (" ".join(e.tell() for e in live.events_for(side)) for side in ("heroes", "villains"))
    assert "Anvil attacks Rook" in heroes
    assert "Anvil attacks Rook" in villains
    for secret in ("Rook declares", "Rook takes 16 (20 - 4 armor)", "Good Fighting", "Rook 10+10"):
        assert secret in villains
        assert secret not in heroes


def test_odds_can_be_had_from_the_present_moment(live):
    live.give(damage=89)
    odds = fracas.attack_odds(live.fight(), fracas.AttackQuery("Anvil", "Rook"))
    assert odds.effects["knocked_out"] == Fraction(70, 100)
