"""A color in place of the die, when Karma has been announced."""

import pytest

import fracas


def at_the_attack(ask):
    live = fracas.LiveFight(fracas.load("street-fight"), seed=1, ask=ask)
    while live.question.key.purpose != "attack":
        live.accept()
    assert live.question.scale.is_spending
    return live


def test_karma_that_only_the_tactics_announced_is_not_spent_on_a_given_color():
    live = at_the_attack(fracas.essentials)
    before = live.conditions()["Tollgate"]
    live.modify(-1, "smoke")
    live.give("green", damage=12)
    told = " ".join(event.tell() for event in live.events)
    assert "-1CS smoke" in told
    assert "Damage 12" in told
    assert live.conditions()["Tollgate"] == before
    live.back()
    assert live.question.scale.is_spending


def test_karma_that_a_person_announced_needs_the_die():
    live = at_the_attack(lambda question: True)
    with pytest.raises(fracas.BadInput, match="Karma is added to the die"):
        live.give("green")
