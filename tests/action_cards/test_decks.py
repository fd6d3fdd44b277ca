from fractions import Fraction

import pytest

import fracas
from cards_staging import able, armed, cast, odds, scene

WHEN_EMPTY = {"reshuffle": "when-empty"}


def deck(**results):
    return [{"name": "Ours", "cards": [{"name": name, "result": each} for name, each in results.items()]}]


@pytest.mark.parametrize(
    ("area", "results"),
    [
        (0, [0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5]),
        (1, [3, 3, 4, 4, 4, 5, 5, 0, 1, 1, 2, 2, 3, 3]),
        (2, [2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 0, 1, 1]),
        (3, [4, 4, 5, 5, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4]),
    ],
)
def test_the_standard_deck(area, results):
    cards = list(scene().ash.deck.cards)
    assert [card.name for card in cards[:14]] == [str(n) for n in range(1, 15)]
    assert [card.value(area, 0) for card in cards[:14]] == results
    assert {card.name: (card.value(area, 0), card.value(area, 1)) for card in cards[14:]} == {
        "Moment of Glory": (8, 8),
        "Egregious Humiliation": (0, 0),
        "Deadlock": (0, 0),
        "Crawling from the Wreckage": (4, 5),
        "Twist of Fate A": (3, 4),
        "Twist of Fate B": (2, 3),
        "Win Big": (7, 7),
        "Lose Big": (0, 0),
        "Unique A": (4, 5),
        "Unique B": (2, 3),
    }


def test_a_modified_result_stays_on_the_ladder():
    card = scene().ash.deck.cards[5]
    assert [card.value(0, bumps) for bumps in (-9, -3, 3, 9)] == [0, 0, 6, 6]


def test_an_edge_raises_one_card_in_one_area():
    fight = scene({"edges": [{"card": 13, "area": "physical"}]})
    fight.round(ash="unarmed", attack="6", damage="13")
    assert fight.bram.wounds == 2
    assert "Ash, damage: Physical, pulls card 13, OK with 1 edge, which becomes Good" in fight.told
    assert (fight.ash.deck.cards[12].value(0, 0), fight.bram.deck.cards[12].value(1, 0)) == (5, 3)


def test_own_cards_replace_or_join_the_deck():
    cards = [{"name": "lose big", "result": "Good"}, {"name": "Lucky", "result": "Win Big"}]
    assert odds(cast(), defense="none").hit == Fraction(14, 24)
    assert odds(cast({"cards": cards}), defense="none").hit == Fraction(16, 25)
    fight = scene({"cards": cards}).round(ash="unarmed", attack="Lucky", damage=0)
    assert "Ash, attack: Combat, pulls Lucky, Win Big" in fight.told


def test_a_deck_of_ones_own():
    found = odds(cast({"deck": "ours"}, decks=deck(low=1, high=4)), defense="none")
    assert found.damage == {0: Fraction(3, 4), 2: Fraction(1, 4)}


def test_a_deck_named_standard_replaces_ours_for_everyone():
    decks = [{"name": "Standard", "cards": [{"name": "Only", "result": 3}]}]
    assert odds(cast(decks=decks), defense="none").hit == 1
    assert odds(cast(decks=decks), defense="dodge").hit == 0


def test_a_card_can_come_up_twice_only_if_it_is_shuffled_back():
    assert scene().round(ash="unarmed", attack="6", damage="6").bram.wounds == 3
    with pytest.raises(fracas.BadInput, match='unknown reading "6"'):
        scene(rulings=WHEN_EMPTY).round(ash="unarmed", attack="6", damage="6")


def test_the_odds_know_which_cards_are_left():
    fight = scene(rulings=WHEN_EMPTY)
    fight.round(initiative=["Win Big", "8"], ash="unarmed", attack="Moment of Glory", damage="Deadlock")
    assert odds(fight.fight, defense="none").hit == Fraction(12, 21)


def test_the_damage_pull_cannot_be_the_attack_card():
    found = odds(cast({"deck": "Ours"}, decks=deck(a=3, b=4), rulings=WHEN_EMPTY), defense="none")
    assert found.damage == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    found = odds(cast({"deck": "Ours"}, decks=deck(a=3, b=0), rulings=WHEN_EMPTY), defense="none")
    assert found.damage == {0: 1}


def test_an_empty_deck_is_shuffled():
    fight = scene({"deck": "Ours"}, decks=deck(a=3, b=4), rulings=WHEN_EMPTY)
    assert fight.round(initiative=["a", "8"], ash="unarmed", attack="b", damage="a").bram.wounds == 1


@pytest.mark.parametrize(
    ("reshuffle", "miss"),
    [("every-pull", Fraction(10, 24) ** 3), ("when-empty", Fraction(720, 24 * 23 * 22))],
)
def test_the_odds_of_an_attack_with_repulls(reshuffle, miss):
    made = cast(able("attack", "attack"), rulings={"reshuffle": reshuffle})
    assert odds(made, defense="none").hit == 1 - miss


@pytest.mark.parametrize(
    ("reshuffle", "hit"), [("every-pull", Fraction(18, 24) ** 2), ("when-empty", Fraction(18 * 17, 24 * 23))]
)
def test_the_odds_of_a_defense_with_a_repull(reshuffle, hit):
    # Against a sure Sacre Bleu!, two cards of that, Win Big, Moment of Glory, Deadlock and one own card hold.
    bram = able("dodge") | {"cards": [{"name": "Unique A", "result": 5}]}
    assert odds(cast({"deck": "Ours"}, bram, decks=deck(a=5), rulings={"reshuffle": reshuffle})).hit == hit


def test_counting_cards_through_too_many_repulls_is_refused():
    made = cast(able("attack", "attack"), able("dodge"), rulings=WHEN_EMPTY)
    with pytest.raises(fracas.TooBig, match="allow 3 repulls"):
        odds(made, maneuver="all-out-attack")


def test_many_repulls_do_not_make_the_odds_slow():
    made = cast(armed() | able(*["attack"] * 4), able(*["defense"] * 4))
    assert sum(odds(made, maneuver="all-out-attack").damage.values()) == 1


@pytest.mark.parametrize(("card", "left"), [(None, 23), ("6", 22)])
def test_given_damage_uses_up_a_card_only_if_one_is_named(card, left):
    fight = scene(rulings=WHEN_EMPTY).round(ash="unarmed", attack=fracas.Dice(reading=card, damage=3))
    assert (fight.bram.wounds, fight.ash.cards_left.bit_count()) == (3, left)
