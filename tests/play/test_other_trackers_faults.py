"""Faults that users have reported in other trackers."""

import pytest

import fracas
from fracas.core.engine.participant import DEAD, DOWN, FLED, STANDING
from fracas.play.views.table_view import view_of
from play.tables import (
    CAST,
    GAMES,
    NUMBERS,
    acting,
    asked,
    at_first_turn,
    at_roll,
    at_turn_of,
    effects_on,
    in_order,
    moment,
    round_of,
    start,
    state,
    status,
    to_come,
    told,
    turns_left_in_round,
    until,
    vigor,
)

pytestmark = pytest.mark.parametrize("game", GAMES)

TYPED = {
    "faserip": (("7", "7"), (7,)),
    "action-cards": (("2", "2"), "2"),
    "nuclear-beasts": (("3 2", "3 2"), (3, 2)),
    "nod": (("3 2 1", "3 2 1"), (3, 2, 1)),
}


def initiatives(live):
    facts = [fact for entry in live.history() for fact in entry.facts]
    return {
        fact.key.fighter: fact.answer.faces or fact.answer.reading
        for fact in facts
        if fact.key.purpose == "initiative"
    }


def test_typed_initiative_is_kept_and_only_the_blanks_are_rolled(game):
    (first, second), answer = TYPED[game]
    untouched = at_roll(start(game), "initiative")
    untouched.say("init")
    live = at_roll(start(game), "initiative")
    live.say(first)
    live.say(f"init t2 {second}")
    assert initiatives(live) == initiatives(untouched) | {"Anvil": answer, "Thug 2": answer}
    assert answer not in (initiatives(untouched)["Anvil"], initiatives(untouched)["Thug 2"])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_tie_keeps_its_order_after_a_reload(game, seed, tmp_path):
    saves = fracas.Saves(tmp_path)
    live = at_roll(start(game, saves, seed), "initiative")
    live.say("init " + " ".join(f'"{name}" {TYPED[game][0][0]}' for name in CAST))
    assert any(fact.key.purpose == "initiative tie" for fact in live.history(1)[0].facts)
    reopened = saves.open(game)
    assert moment(reopened) == moment(live)
    order = view_of(live).fighters
    assert turns_left_in_round(reopened) == [each.name for each in order]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["remove", "flee", "kill", "knockout", "surrender"])
def test_removing_the_last_fighter_on_its_own_turn_opens_the_next_round(game, how):
    live = in_order(start(game), "Anvil", "Wren", "Rook", "Thug 1", "Thug 2", "Thug 3")
    at_turn_of(live, "Thug 3")
    live.say(f"{how} t3")
    assert (live.question.key.round, acting(live)) == (2, "")
    assert told(live).count("Round 2") == 1
    assert sorted(turns_left_in_round(at_first_turn(live))) == sorted(CAST[:5])


def test_removing_the_acting_fighter_skips_nobody_and_repeats_nobody(game):
    live = at_turn_of(in_order(start(game), *CAST), "Rook")
    live.say("remove rook")
    assert turns_left_in_round(live) == ["Thug 1", "Thug 2", "Thug 3"]


@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("add Medic to heroes", ["Wren", "Rook", "Thug 1", "Thug 2", "Thug 3", "Medic"]),
        ("order t3 t2", ["Wren", "Thug 3", "Thug 2", "Rook", "Thug 1"]),
    ],
)
def test_adding_or_reordering_leaves_the_same_fighter_active_and_no_effect_ticks_twice(game, line, turns):
    live = at_turn_of(in_order(start(game), *CAST), "Wren")
    live.say("effect wren Winded until the end of her next turn")
    live.say("effect wren Braced until the start of her next turn")
    question = live.question.key
    live.say(line)
    assert (acting(live), live.question.key) == ("Wren", question)
    assert turns_left_in_round(live) == turns
    assert effects_on(live, "Wren") == ["Winded", "Braced"]
    at_turn_of(live, "Wren")
    assert effects_on(live, "Wren") == ["Winded"]


def test_an_effect_timed_to_next_rounds_turn_outlasts_initiative_and_an_undo_brings_it_back(game):
    live = at_turn_of(in_order(start(game), *CAST), "Rook")
    live.say("effect t1 Dazzled -1 until the end of Wren's next turn")
    at_turn_of(live, "Wren")
    assert (round_of(live), effects_on(live, "Thug 1")) == (2, ["Dazzled"])
    until(live, lambda: acting(live) != "Wren")
    assert effects_on(live, "Thug 1") == []
    assert told(live).count("Dazzled ends for Thug 1.") == 1
    live.say("undo")
    assert (acting(live), effects_on(live, "Thug 1")) == ("Wren", ["Dazzled"])
    assert "Dazzled ends for Thug 1." not in told(live)


def test_undoing_a_knockout_gives_back_all_that_it_took(game):
    live = at_first_turn(start(game))
    value, blow = {"action-cards": (6, 6), "nod": (50, 50)}.get(game, (30, 50))
    live.say(f"set anvil {NUMBERS[game]} {value}")
    before, conditions, head = state(live), live.conditions(), live.head
    live.say(f"damage anvil {blow}")
    if game == "faserip":
        assert conditions["Anvil"] == "Health 30 of 80, Karma 60"
        live.say("karma 10 2")
        until(live, lambda: not live.now.position.actions)
        assert live.conditions()["Anvil"].endswith("dying, 1 Endurance rank lost, Karma 50")
    until(live, lambda: not live.now.position.actions)
    assert status(live, "Anvil") in (DOWN, DEAD)
    while live.head != head:
        live.say("undo")
    assert (status(live, "Anvil"), live.conditions(), state(live)) == (STANDING, conditions, before)


def test_thug_2_leaves_and_returns_as_thug_2_and_no_label_is_reused(game):
    live = at_first_turn(start(game))
    live.say("damage t2 1")
    hurt = live.conditions()["Thug 2"]
    live.say("flee t2")
    live.say("remove t3")
    live.say("add thug x2")
    assert list(live.conditions())[3:] == ["Thug 1", "Thug 2", "Thug 3", "Thug 4", "Thug 5"]
    assert status(live, "Thug 2") == FLED
    live.say("return t2")
    assert live.conditions()["Thug 2"] == hurt != live.conditions()["Thug 4"]
    live.say("remove rook")
    live.say("add Rook")
    assert list(live.conditions())[-1] == "Rook 2"


def test_one_who_has_acted_and_leaves_gets_no_second_turn_by_returning(game):
    live = at_turn_of(in_order(start(game), *CAST), "Thug 2")
    live.say("flee t1")
    live.say("return t1")
    assert "Thug 1" not in to_come(live)
    assert turns_left_in_round(live) == ["Thug 2", "Thug 3"]


@pytest.mark.parametrize("line", ["damage rook -5", "damage rook \u22125", "heal rook -5", "damage -5"])
def test_negative_damage_never_heals(game, line):
    live = at_roll(start(game), "attack")
    live.say("damage rook 2")
    before = moment(live)
    with pytest.raises(fracas.FracasError):
        live.say(line)
    with pytest.raises(fracas.BadInput):
        live.give(damage=-5)
    assert moment(live) == before


def test_an_effect_that_takes_damage_below_nothing_never_heals(game):
    live = at_first_turn(start(game))
    live.say("damage all 1")
    live.say("effect all Enfeebled -99 damage")
    live.say("effect all Sure +9 attack")
    hurt = {name: vigor(live, name) for name in CAST}
    while round_of(live) == 1:
        live.say("")
        assert all(vigor(live, name) <= hurt[name] for name in CAST), asked(live)
    assert any("Enfeebled" in line and "is under" not in line for line in told(live))
