from random import Random

import pytest

import fracas
from play.random_play import a_line
from play.tables import (
    CAST,
    CHECKS,
    GAMES,
    acting,
    asked,
    at_roll,
    at_turn_of,
    in_mid_attack,
    in_order,
    moment,
    round_of,
    start,
    state,
    told,
    until,
    usual,
    vigor,
)

every_game = pytest.mark.parametrize("game", GAMES)
# A poor roll and a good one.
ATTACKS = {
    "faserip": ("2", "60"),
    "action-cards": ("2", "14"),
    "nuclear-beasts": ("2 2", "8 6"),
    "nod": ("3 3 2", "6 5 5"),
}


@pytest.fixture
def saves(tmp_path):
    return fracas.Saves(tmp_path)


def number(live):
    return live.history(1)[0].number


def rolls(live):
    return {fact.key: fact.answer for entry in live.history() for fact in entry.facts if fact.is_a_roll}


def reopened(saves, live):
    again = saves.open(live.journal.name)
    assert moment(again) == moment(live)
    return again


@pytest.mark.slow
@every_game
def test_undo_and_redo_pass_through_every_moment_and_survive_a_reopen(game, saves):
    live = saves.start(usual(game), game, 1)
    moments = [moment(live)]
    while round_of(live) < 2 or not (live.now.attack and live.now.has_results):
        live.say("")
        moments.append(moment(live))
    for earlier in reversed(moments[:-1]):
        live.say("undo")
        assert moment(live) == earlier
    with pytest.raises(fracas.Illegal, match="nothing to take back"):
        live.say("undo")
    live = reopened(saves, live)
    live.say("redo 3")
    assert moment(live) == moments[3]
    with pytest.raises(fracas.Illegal, match="nothing more to redo"):
        live.say("redo 999")
    live.say(f"redo {len(moments) - 4}")
    assert moment(live) == moments[-1]
    live.say("undo 2")
    live.say("note Another way")
    with pytest.raises(fracas.Illegal, match="nothing to redo"):
        live.say("redo")


@every_game
def test_going_back_and_rolling_again_shows_the_same_dice(game):
    live = at_roll(start(game), "attack")
    live.say("")
    first = rolls(live)
    live.say("undo")
    live.say("")
    assert rolls(live) == first


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("verdict", ["accept", "reject"])
def test_a_correction_is_tried_with_the_same_dice_and_then_kept_or_not(game, verdict, saves):
    live = in_order(start(game, saves), *CAST)
    live.say("damage t3 1")
    entry, full = number(live), vigor(live, "Thug 2")
    until(live, lambda: round_of(live) == 2)
    before, dice, conditions = moment(live), rolls(live), live.conditions()
    live.say(f"correct {entry} damage t2 1")
    live = reopened(saves, live)
    assert (rolls(live), live.entries_to_replay()) == (dice, 0)
    assert live.changes() == {
        "Thug 2": (conditions["Thug 2"], conditions["Thug 3"]),
        "Thug 3": (conditions["Thug 3"], conditions["Thug 2"]),
    }
    with pytest.raises(fracas.Illegal, match="correction in hand"):
        live.say(f"drop {entry}")
    live.say(verdict)
    live = reopened(saves, live)
    assert live.correcting is None
    if verdict == "accept":
        assert (vigor(live, "Thug 2"), vigor(live, "Thug 3")) == (full - 1, full)
        after = moment(live)
        live.say("undo")
        assert moment(live) == before
        live.say("redo")
        assert moment(live) == after
    else:
        assert moment(live) == before


@pytest.mark.slow
@every_game
def test_a_die_thrown_at_one_foe_is_not_used_on_another_even_if_the_program_threw_it(game, saves):
    live = start(game, saves)
    if game == "faserip":
        until(live, lambda: asked(live) == ("Anvil", "action"))
    else:
        in_order(live, *CAST)
    live.say("club rook")
    entry = number(live)
    if game == "faserip":
        in_order(live, *CAST)
    live.say("dice anvil program")
    at_turn_of(live, "Thug 1")
    old = rolls(live)
    live.say(f"correct {entry} club t3")
    at_roll(reopened(saves, live), "attack", "Anvil")
    live.catch_up()
    assert (live.now.attack.target, live.entries_to_replay() > 0) == ("Thug 3", True)
    assert rolls(live).items() <= old.items()
    until(live, lambda: not live.entries_to_replay())
    assert acting(live) == "Thug 1"
    later = {key: dice for key, dice in old.items() if key.purpose == "attack" and key.fighter == "Wren"}
    assert later.items() <= rolls(live).items()


@every_game
def test_an_override_changes_one_roll_and_asks_for_what_follows_from_it(game, saves):
    poor, good = ATTACKS[game]
    live = at_roll(in_order(start(game, saves), *CAST), "attack")
    live.say(poor)
    at_turn_of(live, "Rook")
    old = rolls(live)
    (key,) = [key for key in old if key[1:3] == ("Anvil", "attack")]
    live.say(f"override anvil attack {'99' if game == 'faserip' else good}")
    live = reopened(saves, live)
    assert [each for each, dice in rolls(live).items() if old.get(each) != dice] == [key]
    assert (acting(live), live.question.key in old) == ("Anvil", False)
    until(live, lambda: not live.entries_to_replay())
    live.say("accept")
    assert rolls(live)[key] != old[key]


def test_an_override_of_the_last_entry_needs_no_trial_and_is_undone_alone():
    live = at_roll(in_order(start("faserip"), *CAST), "attack")
    live.say("2")
    before = moment(live)
    live.say("override 60")
    assert (live.correcting, vigor(live, "Rook")) == (None, 60)
    live.say("undo")
    assert moment(live) == before


def test_an_override_of_a_roll_made_at_the_start_can_be_undone():
    cast = usual("nod").as_data()
    cast["fighters"].reverse()
    live = fracas.LiveFight(type(usual("nod")).model_validate(cast), seed=1, ask=None)
    before = moment(live)
    live.say("override rook initiative 6 6 6")
    assert "Rook, initiative: 3d6+1, rolls 6 6 6: 19" in told(live)
    live.say("undo")
    assert moment(live) == before


@every_game
def test_dropping_one_check_does_not_give_its_die_to_the_next(game):
    live = at_turn_of(in_order(start(game), *CAST), "Wren")
    live.say("dice anvil program")
    earlier = rolls(live).items()
    live.say(f"check anvil {CHECKS[game]}")
    entry, first = number(live), rolls(live)
    live.say(f"check anvil {CHECKS[game]}")
    second, line = rolls(live).items() - first.items(), [each for each in told(live) if ", " in each][-1]
    live.say(f"drop {entry}")
    assert (rolls(live).items() - earlier, len(second)) == (second, 1)
    assert line in told(live)
    live.say("accept")
    live.say(f"drop {entry - 1}")
    assert rolls(live).items() - earlier == second


def test_the_check_after_one_blow_is_not_used_for_the_next_blow_of_the_same_turn():
    live = start("faserip")
    until(live, lambda: asked(live) == ("Anvil", "action")).say("actions 2 club rook")
    at_roll(live, "multiple actions").say("red")
    at_roll(in_order(live, *CAST), "attack").say("red")
    entry = number(live)
    live.say("97")
    at_roll(live, "attack").say("red")
    live.say("98")
    live.say(f"correct {entry} white")
    assert [dice.faces for key, dice in rolls(live).items() if key.purpose == "Stun check"] == [(98,)]


@pytest.mark.parametrize("line", ["correct 1", "drop 1 2"])
def test_a_correction_with_words_missing_or_left_over_is_refused(line):
    with pytest.raises(fracas.BadInput, match="Say it like this"):
        start("nod").say(line)


@every_game
def test_bad_dice_for_a_roll_that_the_gm_called_for_are_refused_and_the_call_stands(game):
    live = start(game)
    live.say(f"check anvil {CHECKS[game]}")
    key, before = live.question.key, moment(live)
    with pytest.raises(fracas.BadInput):
        live.answer(fracas.Dice((999,)), key)
    assert moment(live) == before
    live.say("")
    before = moment(live)
    with pytest.raises(fracas.BadInput):
        live.say("override 999")
    assert moment(live) == before


def test_an_answer_cannot_be_dropped():
    live = at_roll(start("nod"), "attack")
    live.say("3 3 3")
    with pytest.raises(fracas.Illegal, match="answers a question"):
        live.say(f"drop {number(live)}")


@pytest.mark.parametrize(("line", "total"), [("correct {} mod -1 mist", 12), ("drop {}", 13), ("drop 1", 11)])
def test_a_modifier_can_be_corrected_and_is_counted_once(line, total):
    live = at_roll(in_order(start("nod"), *CAST), "attack")
    live.say("mod -2 smoke")
    entry = number(live)
    live.say("3 4 5")
    live.say(line.format(entry))
    (roll,) = [each for each in told(live) if each.startswith("Anvil, attack")]
    assert roll.endswith(f"rolls 3 4 5: {total}")


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_correction_keeps_a_later_cutting_in(game):
    live = in_order(start(game), *CAST)
    live.say("note Unrelated")
    entry = number(live)
    live.say("t3 club wren !")
    in_mid_attack(live)
    before = state(live)
    live.say(f"drop {entry}")
    assert (acting(live), state(live)) == ("Thug 3", before)


def test_a_correction_keeps_what_is_still_waiting_for_its_roll():
    live = start("faserip")
    live.say("note Unrelated")
    live.say("club anvil 67")
    at_roll(live, "initiative")
    live.say("drop 2")
    live.say("accept")
    at_turn_of(in_order(live, "Anvil", "Rook", "Wren", *CAST[3:]), "Wren")
    assert any(line.startswith("Rook, attack") and "rolls 67" in line for line in told(live))


def test_a_die_typed_with_a_declaration_can_be_corrected():
    live = start("faserip")
    live.say("club anvil 12")
    at_turn_of(in_order(live, "Anvil", "Rook", "Wren", *CAST[3:]), "Wren")
    live.say("correct 2 club anvil 13")
    assert [dice.faces for key, dice in rolls(live).items() if key[1:3] == ("Rook", "attack")] == [(13,)]


@every_game
def test_an_order_that_a_correction_makes_impossible_is_noted_and_passed_over(game):
    live = start(game)
    live.say("add Medic to heroes")
    live.say("hide medic")
    live.say("drop 2")
    assert "Medic" not in live.conditions()
    assert any(line.startswith("Not done: hide medic.") for line in told(live))


def test_an_entry_that_has_been_undone_cannot_be_corrected():
    live = start("nod")
    live.say("damage rook 5")
    (entry,) = live.history(1)
    live.say("undo")
    with pytest.raises(fracas.Illegal, match="undone"):
        live.correct(entry, "damage rook 6")


def on_trial_for_fifteen_entries(game, saves):
    """Returns the fight, and its moment before the correction and after each entry since."""
    live = start(game, saves)
    live.say("damage t3 1")
    entry = number(live)
    in_mid_attack(live)
    moments = [moment(live)]
    for line in (f"correct {entry} damage t2 1", *["", "note Rain", "damage rook 0"] * 5):
        live.say(line)
        moments.append(moment(live))
    assert live.correcting
    return reopened(saves, live), moments


@pytest.mark.slow
@every_game
def test_under_a_correction_on_trial_undo_takes_back_one_entry_and_redo_restores_it(game, saves):
    live, moments = on_trial_for_fifteen_entries(game, saves)
    live.say("accept")
    moments.append(moment(live))
    for verb, expected in (("undo", moments[-2::-1]), ("redo", moments[1:])):
        for each in expected:
            live.say(verb)
            assert moment(live) == each


@pytest.mark.slow
@every_game
def test_redo_brings_back_a_rejected_correction_with_all_that_was_entered_under_it(game, saves):
    live, moments = on_trial_for_fifteen_entries(game, saves)
    live.say("reject")
    assert moment(live) == moments[0]
    live.say("undo 2")
    reopened(saves, live).say("redo 3")
    assert moment(saves.open(game)) == moments[-1]


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_said_one_step_back_restores_what_was_there_before(game, seed):
    random, live = Random(f"{game} {seed}"), start(game)
    for line in ("note Rain", "", "correct 2 note Rain"):
        live.say(line)
    for _ in range(50):
        notes = [each.number for each in live.history()[:-1] if each.text == "note Rain"]
        is_time_to_correct = notes and not live.correcting and random.random() < 0.3
        line = f"correct {notes[-1]} note Rain" if is_time_to_correct else a_line(random, live)
        before, is_only_corrected = moment(live), live.correcting and live.settled()
        if is_only_corrected and live.history(1)[0].undoes_to != is_only_corrected.head:
            is_only_corrected = None
        try:
            live.say(line)
        except fracas.FracasError:
            continue
        after, (verb, _, times) = moment(live), line.partition(" ")
        if verb == "accept" and is_only_corrected:  # A correction and its keeping are one step.
            before = moment(is_only_corrected)
        there, back = ("redo", "undo") if verb in ("undo", "reject") else ("undo", "redo")
        times = times if verb == "undo" else ""
        if verb != "redo":
            live.say(f"{there} {times}")
            assert moment(live) == before, line
            live.say("reject" if verb == "reject" else f"{back} {times}")
            assert moment(live) == after, line
