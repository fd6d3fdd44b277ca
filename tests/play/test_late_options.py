"""No choice that the rules give goes by without a way to make it."""

from random import Random

import pytest

import fracas
from fracas.play.views.prompts import prompt_of
from play.scenes import FENCER, GUNNER, at_attack_roll, at_choice, refused, said, seated
from play.tables import asked, at_roll, moment, start, status, told, until


def purposes(live):
    return [each.key[1:3] for each in live.passed_over()]


def after_a_slam():
    live = at_attack_roll("faserip")
    live.say("dice t3 real")
    live.say("slam")
    until(live, lambda: asked(live) == ("Thug 3", "Slam check")).say("50")
    return live


def test_whoever_wins_initiative_is_asked_about_a_stance():
    live = at_roll(seated("faserip", rules=["pressing-the-attack"]), "initiative")
    live.say("init wren 100 anvil 1 rook 1 t1 1 t2 1 t3 1")
    assert asked(live) == ("Wren", "pressing the attack")
    assert live.stage.referee.has_order() and not live.stage.referee.is_declaring()
    assert "Wren takes a stance" in said(live, "yes")


def test_a_red_grapple_asks_how_to_follow_through():
    live = at_choice("faserip", rules=["easier-grappling"])
    live.say("grapple t3 none 100")
    assert asked(live) == ("Anvil", "follow through")


@pytest.mark.parametrize(("roll", "is_asked"), [(100, True), (80, False)])
def test_a_hero_is_asked_to_hold_back_only_a_blow_that_may_kill(roll, is_asked):
    live = at_choice("faserip", "Gunner", GUNNER)
    live.say(f"pistol t3 {roll}")
    assert (asked(live) == ("Gunner", "lower color")) == is_asked
    assert (("Gunner", "lower color") in purposes(live)) != is_asked


def test_an_injury_is_asked_for_when_it_would_keep_a_fighter_up():
    live = start("action-cards")
    live.say("set anvil wounds 6")
    live.say("damage anvil 3")
    assert asked(live) == ("Anvil", "injury")
    live.answer(live.question.options[1])
    assert status(live, "Anvil") == status(live, "Wren")


def test_the_gm_is_asked_whether_a_mishap_is_softened():
    live = at_attack_roll("nod")
    live.say("critical failure")
    until(live, lambda: asked(live)[1] != "mishap")
    assert asked(live) == ("Anvil", "soften")


def test_an_amount_is_given_late_with_the_same_dice_and_is_undone_in_one_step():
    live = after_a_slam()
    before, health = moment(live), live.stage.fighters["Thug 3"].health
    assert "rolls 50" in said(live, "late t3 collision 15")
    assert live.stage.fighters["Thug 3"].health == health - 15
    assert live.history(1)[0].text == "50 (collision, taken late: 15)"
    assert ("Thug 3", "collision") not in purposes(live)
    live.say("undo")
    assert moment(live) == before


def test_an_option_taken_late_outlasts_the_correction_of_an_earlier_entry():
    live = after_a_slam()
    live.say("late collision 15")
    health = live.stage.fighters["Thug 3"].health
    live.say("override anvil attack 90")
    assert live.correcting and not live.passed_over()
    live.say("accept")
    assert live.stage.fighters["Thug 3"].health == health


def test_a_call_that_stood_as_yes_is_turned_to_no():
    live = at_choice("faserip", "Gunner", GUNNER | {"ambush": True})
    assert "blindside" in said(live, "pistol t3 50").lower()
    assert "blindside" not in said(live, "late gunner blindside").lower()


def test_a_card_that_was_good_enough_can_be_pulled_again():
    live = at_choice("action-cards", "Fencer", FENCER)
    live.say("club t3")
    at_roll(live, "attack", "Fencer").say("win big")
    refused(live, "repull", 'For Fencer, whose chance has gone by: "late repull"')
    live.say("late repull")
    assert asked(live) == ("Fencer", "attack repull")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("late", "No such option"),
        ("late juggle", "No such option"),
        ("late rook collision 5", "No such option"),
        ("late collision", "End the line with a number"),
        ("late collision 99999999", "whole number from 0"),
    ],
)
def test_a_late_line_that_does_not_fit_changes_nothing(line, why):
    refused(after_a_slam(), line, why)


@pytest.mark.slow
@pytest.mark.parametrize("example", ["museum-siege", "cards-tavern", "beasts-ambush", "nod-haunting"])
def test_every_extra_is_on_offer_or_can_be_taken_late(example):
    live, random = fracas.LiveFight(fracas.load(example), seed=1, ask=None), Random(1)
    seen = set()
    while live.question and len(live.history()) < 60:
        seen |= {each.question.key[1:3] for each in prompt_of(live).extras}
        live.say("")
        passed = live.passed_over()
        seen |= {each.key[1:3] for each in passed}
        if passed and random.random() < 0.3:
            option, before = random.choice(passed), told(live)
            answer = option.options[-1] if option.options else option.decision.most
            live.say(f'late "{option.key.fighter}" "{option.key.purpose}" "{answer}"')
            taken = next(fact for fact in live.history(1)[0].facts if fact.key == option.key)
            assert (taken.answer, taken.by_person) == (answer, True)
            live.say("undo")
            assert told(live) == before

    extras = set()

    def note(question):
        if getattr(question, "is_an_extra", False):
            extras.add(question.key.purpose)
        return False

    fracas.LiveFight(fracas.load(example), seed=1, ask=note)
    unasked = {
        fact.key[1:3]
        for entry in live.history()
        for fact in entry.facts
        if fact.key.purpose in extras and not fact.by_person
    }
    assert unasked and unasked <= seen
