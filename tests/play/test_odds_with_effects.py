"""The odds at the table count each of the GM's effects, on every roll of the attack."""

from fractions import Fraction

import pytest

from fracas import AttackQuery
from fracas.play.views.prompts import odds_of
from play.scenes import at_choice, at_declaration
from play.tables import GAMES

DEFENSES = {"faserip": "evade", "action-cards": "dodge", "nuclear-beasts": "parry", "nod": "dodge"}


def club(game):
    return AttackQuery("Anvil", "Rook", "Club", defense=DEFENSES[game])


def test_three_columns_on_damage_turn_excellent_into_amazing():
    live, punch = at_choice("faserip"), AttackQuery("Anvil", "Rook", "Fists", defense="none")
    assert odds_of(live, punch).damage == {0: Fraction(2, 5), 20: Fraction(3, 5)}
    live.say("effect anvil enraged +3 damage")
    assert odds_of(live, punch).damage == {0: Fraction(2, 5), 50: Fraction(3, 5)}


@pytest.mark.parametrize(
    "effect",
    ["anvil keen +2 attack", "anvil strong +2 damage", "rook slow -2 defense", "rook marked +2 to be hit"],
)
@pytest.mark.parametrize("game", GAMES)
def test_each_kind_of_effect_counts(game, effect):
    live = at_choice(game)
    before = odds_of(live, club(game)).mean_damage
    live.say(f"effect {effect}")
    assert odds_of(live, club(game)).mean_damage > before


@pytest.mark.parametrize("game", GAMES)
def test_an_effect_on_someone_else_does_not(game):
    live = at_choice(game)
    before = odds_of(live, club(game))
    live.say("effect wren, t1 dazed -2")
    assert odds_of(live, club(game)) == before


def test_nor_does_one_that_will_end_before_the_attack():
    live = at_declaration()
    before = odds_of(live, club("faserip"))
    live.say("effect anvil dazed -2 until the start of its next turn")
    assert odds_of(live, club("faserip")) == before
