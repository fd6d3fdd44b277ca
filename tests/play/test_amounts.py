"""Dice wherever the GM types an amount."""

import re

import pytest

import fracas
from play.scenes import at_attack_roll, at_choice, refused, said
from play.tables import GAMES, asked, told, until, vigor
from samples import DUEL


def rolls(live):
    return [line for line in told(live) if line.startswith("The GM rolls")]


def total(live):
    return int(re.search(r"= (-?\d+)", rolls(live)[-1])[1])


def karma(live):
    return live.stage.referee.read(live.stage.fighters["Anvil"], "karma")


@pytest.mark.parametrize("dice", ["3d6+2", "3D6 + 2", "3 d 6 +2", "(3d6) + 2"])
def test_damage_is_the_total_of_the_dice_that_only_the_gm_sees(dice):
    live = at_choice("faserip")
    before = vigor(live, "Thug 3")
    faces = re.search(r"3d6 \[(\d), (\d), (\d)\]", said(live, f"damage t3 {dice}")).groups()
    assert before - vigor(live, "Thug 3") == sum(map(int, faces)) + 2 == total(live)
    assert not any("3d6" in line for line in told(live, "heroes"))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_dice_for_damage_and_healing(game):
    with_dice, with_numbers = at_choice(game), at_choice(game)
    for dice, number in (("damage t3 2d1", "damage t3 2"), ("heal t3 d1", "heal t3 1")):
        with_dice.say(dice)
        with_numbers.say(number)
        assert with_dice.conditions() == with_numbers.conditions()


def test_one_roll_serves_everyone_named_and_a_kind_may_follow():
    live = at_choice("faserip")
    log = said(live, "damage t2 t3 d6 + 1 energy")
    assert (len(rolls(live)), log.count(f"deals {total(live)} energy")) == (1, 2)


@pytest.mark.parametrize(
    ("value", "times", "keeps"), [("+2d10", 1, 1), ("- 2d4 + 1", -1, 1), ("to 2d10", 1, 0)]
)
def test_a_sign_before_the_dice_is_the_direction_of_the_change(value, times, keeps):
    live = at_choice("faserip")
    before = karma(live)
    live.say(f"set anvil karma {value}")
    assert karma(live) == keeps * before + times * total(live) != before


def test_a_sum_needs_no_die_and_a_sign_may_stand_alone():
    live = at_choice("faserip")
    assert "deals 7 to Thug 3" in said(live, "damage t3 15/2")
    before = karma(live)
    live.say("set anvil karma - 10")
    assert karma(live) == before - 10


def test_roll_is_still_an_answer_where_it_is_one():
    live = fracas.LiveFight(fracas.loads(DUEL, rules=["roll-with-the-blow"]), seed=1)
    until(live, lambda: asked(live)[1] == "roll with the blow")
    live.say("roll")
    assert live.history()[-1].facts[0].answer == "yes"


def test_dice_that_a_sheet_holds_are_not_rolled():
    live = at_choice("nuclear-beasts")
    assert "armor to d8" in said(live, "set t3 armor d8")
    assert not rolls(live)


def test_an_amount_below_0_counts_as_0_but_a_plain_roll_does_not():
    live = at_choice("faserip")
    before = live.conditions()
    assert "= -4, which counts as 0." in said(live, "damage t3 d1-5")
    assert live.conditions() == before
    assert said(live, "roll d1 - 5") == "The GM rolls d1 [1] - 5 = -4."


@pytest.mark.parametrize("line", ["damage 2d6", "dmg 2d6 + 1", "55 damage 2d6"])
def test_dice_give_the_damage_of_an_attack(line):
    live = at_attack_roll("faserip")
    before = vigor(live, "Thug 3")
    live.say(line)
    assert before - vigor(live, "Thug 3") == total(live)


@pytest.mark.parametrize("lines", [["2 karma", "10 + d4"], ["2 karma 10 + d4"], ["2 karma", "karma d4+10"]])
def test_dice_answer_a_question_of_how_much(lines):
    live = at_attack_roll("faserip")
    before = karma(live)
    for line in lines:
        live.say(line)
    assert before - karma(live) == total(live)


def test_dice_are_never_taken_for_a_fighters_number_or_a_roll():
    refused(at_choice("faserip"), "club thug d3", "thug|d3")
    refused(at_choice("faserip"), "club d3", "d3")
    refused(at_attack_roll("faserip"), "2d6", "2d6")


def test_a_last_d6_is_a_die_and_an_earlier_one_is_drone_6():
    live = at_choice("faserip")
    live.say("add Drone x6")
    assert "deals 5 to Drone 6" in said(live, "damage t3 d6 5")
    assert "deals 2 to Drone 6" in said(live, "damage d6 2d1")
    for line in ("damage t3 d6", "heal t3 d6", "damage thug 2 d6 energy", "damage t1 d%"):
        log = said(live, line)
        assert ("The GM rolls d" in log, "Drone" in log) == (True, False)


@pytest.mark.parametrize(
    ("line", "explodes"), [("roll d6!", 1), ("damage t3 2d4kh1!", 1), ("damage t3 d4 !", 0)]
)
def test_a_last_mark_explodes_a_die_that_it_touches(line, explodes):
    assert said(at_choice("faserip"), line).split("[")[0].count("!") == explodes


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage t3 9999d6", "1,000 dice"),
        ("damage t3 2d6 +", "must follow"),
        ("damage t3 1.5d6", "whole numbers"),
        ("damage t3 -2d6", "heal"),
        ("heal t3 d6 4", "more than that takes"),
        ("set anvil karma +d0", "one side"),
        ("roll", "Give the dice"),
        ("roll d1!", "never stop"),
    ],
)
def test_bad_dice_are_refused_and_change_nothing(line, cause):
    refused(at_choice("faserip"), line, cause)


def test_a_roll_leaves_the_question_waiting_and_differs_by_entry_and_fight():
    live = at_attack_roll("nod")
    logs = {said(live, "roll 9d100") for _ in range(2)}
    assert (len(logs), asked(live)) == (2, ("Anvil", "attack"))
    fights = [fracas.LiveFight(live.encounter, seed=seed) for seed in (1, 2)]
    assert len({said(each, "roll 9d100") for each in fights}) == 2


def test_undo_and_corrections_keep_the_dice():
    live = at_attack_roll("faserip")
    live.say("note first")
    first = live.history()[-1].number
    for line in ("damage 3d4", "roll 9d100", "damage t2 5d4"):
        log = said(live, line)
        live.say("undo")
        assert said(live, line) == log
    before = rolls(live), live.conditions()
    for line in (f"correct {first} note second", "accept", f"drop {first}", "accept"):
        live.say(line)
        assert (rolls(live), live.conditions()) == before
