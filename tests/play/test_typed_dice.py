import pytest

from fracas import BadInput, Dice, RollQuestion
from fracas.core.engine.dice import Roll, summed
from fracas.core.errors import Ambiguous
from fracas.play.parsing.typed_dice import all_as_dice
from fracas.play.stepping.questions import Key
from play.scenes import ROLLS, at_attack_roll, at_choice, refused, said, seated
from play.tables import GAMES, asked, told, until, vigor


def typed(text, roll):
    return all_as_dice(text.split(), RollQuestion(Key(1, "Anvil", "attack", 1, roll.dice), "", roll, None))


def highest(*sides):
    return Roll(sides, combine=max, names={str(n): n for n in range(1, max(sides) + 1)})


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(("00 2", 2), ("90 0", 90), ("00 0", 100), ("0 0", 100), ("60 7", 67), ("6 7", 67), ("0 7", 7)),
        *(("7 60", 67), ("2 00", 2), ("00", 100), ("100", 100), ("07", 7), ("7", 7)),
    ],
)
def test_percentile_dice_are_read_as_they_lie(text, number):
    assert f"rolls {number}," in said(at_attack_roll("faserip"), text)


@pytest.mark.parametrize("text", ["0", "101"])
def test_a_d100_has_no_other_faces(text):
    refused(at_attack_roll("faserip"), text, f"A d100 has no {text}")


def test_two_dice_that_could_be_one_roll_or_two_are_not_guessed_at():
    refused(at_attack_roll("faserip", rules=["variable-damage"]), "90 3 4", "one roll or two", Ambiguous)


def test_a_lone_d10_showing_0_is_10():
    live = seated("faserip", preset="classic")
    live.say("skip")
    assert live.question.key.dice == "d10"
    assert "Anvil for heroes 10+" in said(live, "0")


@pytest.mark.parametrize(
    ("text", "sides", "faces"),
    [("0 3", (10, 8), (10, 3)), ("3 0", (10, 8), (10, 3)), ("2 7 5", (8, 6, 6), (7, 2, 5))],
)
def test_a_pool_is_read_out_in_any_order(text, sides, faces):
    assert typed(text, highest(*sides)) == Dice(faces)


@pytest.mark.parametrize(
    ("text", "sides"), [("7 7", (8, 6)), ("3 0", (12, 6)), ("3 4", (6, 6, 6)), ("9", (8, 6))]
)
def test_what_a_pool_cannot_show_is_refused(text, sides):
    with pytest.raises(BadInput):
        typed(text, highest(*sides))


@pytest.mark.parametrize(("text", "reading"), [("7", 7), ("0", 10)])
def test_one_number_for_a_pool_is_its_highest_die(text, reading):
    assert typed(text, highest(10, 8)) == Dice(reading=reading)


def test_one_number_for_a_sum_is_its_total():
    assert [typed(text, summed(3, 6)).reading for text in ("3", "18")] == [3, 18]
    for text in ("2", "19"):
        with pytest.raises(BadInput, match="from 3 to 18"):
            typed(text, summed(3, 6))


@pytest.mark.parametrize(
    ("text", "card"),
    [("7", "card 7"), ("card 13", "card 13"), ("win", "Win Big"), ("twist of fate b", "Fate B")],
)
def test_a_card_is_named(text, card):
    assert card in said(at_attack_roll("action-cards"), text).splitlines()[0]


def test_a_word_that_fits_two_cards_is_not_guessed_at():
    refused(at_attack_roll("action-cards"), "big", "could be", Ambiguous)


def test_initiative_takes_the_names_of_cards():
    log = said(seated("action-cards"), "init anvil win big, wren 7")
    assert "Anvil, initiative: Physical, pulls Win Big" in log
    assert "Wren, initiative: Physical, pulls card 7" in log


@pytest.mark.parametrize("text", ["yellow", "yel", "slam"])
def test_a_color_or_its_result_stands_for_the_dice(text):
    assert "given as yellow: Slam" in said(at_attack_roll("faserip"), text)


@pytest.mark.parametrize("game", GAMES)
def test_the_damage_alone_stands_for_the_attack(game):
    live = at_attack_roll(game)
    before = vigor(live, "Thug 3")
    refused(live, "damage -2", None)
    live.say("damage 2")
    assert vigor(live, "Thug 3") == before - 2


@pytest.mark.parametrize("game", GAMES)
def test_enter_has_the_program_make_one_roll_for_a_fighter_with_real_dice(game):
    live = at_attack_roll(game)
    assert "Anvil, attack:" in said(live, "")
    until(live, lambda: isinstance(live.question, RollQuestion) and asked(live)[0] == "Anvil")


@pytest.mark.parametrize("game", GAMES)
def test_dice_are_real_or_the_programs_for_each_fighter(game):
    live = at_choice(game, "Rook")
    live.say("dice heroes program")
    live.say("dice rook real")
    live.say("club wren")
    if not isinstance(live.question, RollQuestion):
        live.say("none")
    assert asked(live) == ("Rook", "attack")
    live.say("dice rook program")
    assert any(line.startswith("Rook, attack:") for line in told(live))


@pytest.mark.parametrize("game", GAMES)
def test_a_typed_roll_is_the_one_that_counts(game):
    text, telling = ROLLS[game]
    assert telling in said(at_attack_roll(game), text).splitlines()[0]


def test_a_follow_up_roll_is_typed_too():
    live = at_attack_roll("faserip")
    live.say("dice t3 real")
    live.say("red")
    assert asked(live) == ("Thug 3", "Stun check")
    assert "rolls 99, red: No effect" in said(live, "99")
