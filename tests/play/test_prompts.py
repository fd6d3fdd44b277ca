import re
from fractions import Fraction
from io import StringIO

import pytest
from rich.console import Console

from fracas.play.parsing.completion import extra_words
from fracas.play.views.prompts import odds_before_roll, odds_of, odds_of_option, prompt_of
from fracas.reports.table import show_prompt
from play.scenes import at_attack_roll, at_choice, at_declaration, said
from play.tables import GAMES, moment


def shown(live):
    out = Console(file=StringIO(), width=80, markup=False)
    show_prompt(out, prompt_of(live), live.stage.referee.unit, odds_before_roll(live))
    return [" ".join(line.split()) for line in out.file.getvalue().strip().splitlines()]


def test_a_roll_shows_its_column_its_odds_and_what_karma_would_buy():
    live = at_attack_roll("faserip")
    live.say("set anvil karma 25")
    # Excellent is 41, 71 and 95, and 25 Karma makes those 16, 46 and 70.
    assert shown(live)[:6] == [
        "Anvil: roll d100 for attack. Excellent Fighting",
        "white 1-40 Miss 40%",
        "green 41-70 Hit 30%",
        "yellow 71-94 Slam 24%",
        "red 95-100 Stun 6%",
        "With up to 25 Karma, at least: green 85%, yellow 55%, red 31%.",
    ]


def test_a_fighter_without_karma_is_offered_none():
    live = at_attack_roll("faserip")
    live.say("set anvil karma 9")
    assert "Karma" not in " ".join(shown(live))


def test_announced_karma_is_shown_as_such():
    live = at_attack_roll("faserip")
    live.say("karma")
    assert shown(live)[-1].endswith("Karma is announced.")


def test_modifiers_and_effects_move_the_column_and_the_odds():
    live = at_attack_roll("faserip")
    live.say("effect anvil dazzled -1 attack")
    live.say("-1 smoke")
    assert "on Typical (-1CS dazzled, -1CS smoke)" in " ".join(shown(live))
    assert "green 51-80 Hit 30%" in shown(live)
    assert odds_before_roll(live).hit == Fraction(50, 100)


def test_the_odds_of_an_opposed_roll_count_the_defense():
    # Of the 6**6 ways to roll 3d6 twice, 4,332 tie, and the attacker wins half of the rest.
    live = at_choice("nod", rulings={"critical-failure-face": 0})
    live.say("club t3")
    assert odds_before_roll(live).hit == Fraction(6**6 - 4332, 2 * 6**6)


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_is_asked_for_briefly_and_with_its_odds(game):
    lines = shown(at_attack_roll(game))
    assert any(line.startswith("Club on Thug 3 hits ") for line in lines)
    assert len(lines) <= (9 if game == "faserip" else 5)


@pytest.mark.parametrize("game", GAMES)
def test_a_choice_has_a_whole_suggestion_and_looking_changes_nothing(game):
    live = at_choice(game)
    before, prompt = moment(live), prompt_of(live)
    assert prompt.suggestion == "Club on Rook"
    assert odds_of_option(live, prompt, "Club").hit == odds_of(live, prompt.attack).hit > 0
    assert odds_of_option(live, prompt, "nothing") is None
    assert moment(live) == before


def test_the_suggestion_names_every_maneuver_that_enter_declares():
    sheet = {"name": "Brute", "side": "heroes", "tactics": "sensible", "fighting": "Unearthly"}
    live = at_declaration("Brute", sheet, rules=["devastating-blow", "subdual-damage"])
    suggestion = prompt_of(live).suggestion
    maneuvers = re.search(r"declares \w+ \((.*)\)", said(live, ""))[1].split(", ")
    assert len(maneuvers) == 2
    assert all(each in suggestion for each in maneuvers)


def test_a_defense_says_whose_a_typed_roll_would_be():
    live = at_choice("faserip")
    live.say("club t3")
    assert shown(live)[-1] == "Enter: none. A roll typed now is Anvil's."
    assert "Thug 3, evade: Excellent Fighting (41/71/95), rolls 12" in said(live, "evade 12")


def test_the_extras_are_those_that_can_still_be_said():
    assert {"actions", "dodge", "pull-punch"} <= set(extra_words(prompt_of(at_choice("faserip"))))
    live = at_attack_roll("faserip")
    assert "karma" in extra_words(prompt_of(live))
    live.say("end")
    assert prompt_of(live) is None


def test_the_odds_before_a_roll_count_a_defense_that_comes_after_the_hit():
    tumbler = {"name": "Tumbler", "side": "villains", "tactics": "sensible"}
    live = at_choice("faserip", "Anvil", tumbler, rules=["roll-with-the-blow"])
    live.say("club tumbler")
    # 60% to hit for 20. Between equals, rolling with it takes yellow, 30%, which takes off all 20.
    expected = Fraction(60, 100) * 20 * Fraction(70, 100)
    assert odds_of_option(live, prompt_of(live), "none").mean_damage == expected
    live.say("none")
    assert odds_before_roll(live).mean_damage == expected
