import pytest

from fracas.play.stepping.questions import RollQuestion
from fracas.play.views.table_view import view_of
from play.tables import (
    CAST,
    CHECKS,
    GAMES,
    acting,
    at_first_turn,
    at_roll,
    at_turn_of,
    effects_on,
    in_mid_attack,
    in_order,
    pass_or_miss,
    round_of,
    start,
    told,
    until,
)

every_game = pytest.mark.parametrize("game", GAMES)


def modified_rolls(live, rounds=2):
    """Plays on, and gives each roll that the effect Hex was counted into, as whose it was and what for."""
    found = set()
    while live.question and round_of(live) <= rounds:
        question = live.question
        if isinstance(question, RollQuestion) and "Hex" in [each.reason for each in question.modifiers or ()]:
            found.add((question.key.fighter, question.key.purpose))
        defenses = [each for each in getattr(question, "options", ()) if each in ("evade", "dodge")]
        live.say(defenses[0] if defenses and question.key.fighter == "Anvil" else "")
    return found


@pytest.mark.slow
@every_game
def test_each_scope_reaches_its_own_rolls_and_no_others(game):
    dodge = "evade" if game == "faserip" else "dodge"
    for scope, purposes in {"attack": {"attack"}, "defense": {dodge}, "against": set()}.items():
        live = in_order(start(game), *CAST)
        live.say(f"effect anvil Hex +1 {scope}")
        rolls = modified_rolls(live, 1)
        assert {purpose for name, purpose in rolls if name == "Anvil"} == purposes
        others = {(name, purpose) for name, purpose in rolls if name != "Anvil"}
        assert bool(others) == (scope == "against")
        assert others <= {(name, "attack") for name in CAST[2:]}


@pytest.mark.slow
@every_game
def test_an_effect_with_no_scope_leaves_out_only_damage_and_initiative(game):
    live = in_order(start(game), *CAST)
    live.say("effect anvil Hex +3")
    live.say(f"check anvil {CHECKS[game]}")
    assert [(each.amount, each.reason) for each in live.question.modifiers] == [(3, "Hex")]
    purposes = {purpose for _, purpose in modified_rolls(live)}
    assert "attack" in purposes
    assert not purposes & {"damage", "initiative"}


@every_game
def test_an_effect_on_checks_reaches_one_that_the_gm_calls_for(game):
    live = start(game)
    live.say("effect anvil Hex -1 checks")
    live.say(f"check anvil {CHECKS[game]}")
    assert [(each.amount, each.reason) for each in live.question.modifiers] == [(-1, "Hex")]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES[1:])
@pytest.mark.parametrize("scope", ["initiative", "damage"])
def test_initiative_and_damage_can_be_named(game, scope):
    live = start(game)
    live.say(f"effect anvil Hex +1 {scope}")
    live.say("effect anvil Sure +9 attack")
    assert modified_rolls(live) == {("Anvil", scope)}


@pytest.mark.parametrize(("shift", "color"), [(0, "green"), (-2, "white"), (5, "yellow")])
def test_a_shift_changes_the_column(shift, color):
    """50 is green on Excellent (41/71), white on Typical (51/81), and yellow on Unearthly (16/46)."""
    live = in_order(start("faserip"), *CAST)
    live.say(f"effect anvil Hex {shift:+}")
    at_roll(live, "attack").say("50")
    assert any(line.startswith("Anvil, attack") and f"rolls 50, {color}" in line for line in told(live))


def test_a_shift_on_damage_changes_its_rank():
    """Excellent 20 goes up one rank to Remarkable 30."""
    live = in_order(start("faserip"), *CAST)
    live.say("effect anvil Hex +1 damage")
    at_roll(live, "attack").say("green")
    assert live.conditions()["Rook"].startswith("Health 50 of 80")


def test_a_modifier_is_added_to_a_total():
    live = in_order(start("nod"), *CAST)
    live.say("effect anvil Hex -4")
    at_roll(live, "attack").say("3 4 5")
    assert "Anvil, attack: 3d6+1, -4 Hex, rolls 3 4 5: 9" in told(live)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize(
    ("end", "last_seen"),
    [
        ("until the start of Rook's next turn", (1, "Wren")),
        ("until the end of Rook's next turn", (1, "Rook")),
        ("until the end of its next turn", (1, "Thug 2")),
        ("until the end of the round", (1, "Thug 3")),
        ("for 1 round", (1, "Thug 3")),
        ("until the start of the next round", (1, "Thug 3")),
        ("until the end of Anvil's next turn", (2, "Anvil")),
        ("for 2 rounds", (2, None)),
        ("until the end of round 3", (3, None)),
    ],
)
def test_an_effect_ends_when_it_says(game, end, last_seen):
    live = in_order(start(game), *CAST)
    live.say(f"effect t2 Hex {end}")
    while effects_on(live, "Thug 2"):
        last = round_of(live), acting(live)
        pass_or_miss(live)
    assert last == (last_seen[0], last_seen[1] or last[1])
    assert round_of(live) > last[0] or last_seen[1]
    assert told(live).count("Hex ends for Thug 2.") == 1


@every_game
def test_an_effect_that_waits_for_a_fallen_fighters_turn_ends_with_the_round(game):
    live = in_order(start(game), *CAST)
    live.say("effect anvil Hex until the end of Rook's next turn")
    live.say("kill rook")
    assert effects_on(at_turn_of(live, "Thug 3"), "Anvil") == ["Hex"]
    assert effects_on(until(live, lambda: round_of(live) == 2), "Anvil") == []


@every_game
def test_the_next_turn_counts_though_the_one_before_it_is_taken_away(game):
    live = in_order(start(game), *CAST)
    live.say("effect rook Hex until the start of Wren's next turn")
    live.say("remove anvil")
    assert (acting(live), effects_on(live, "Rook")) == ("Wren", [])


def test_giving_way_to_a_friend_is_not_the_end_of_a_turn():
    live = in_order(start("action-cards"), *CAST)
    live.say("effect rook Hex +1 until the end of its next turn")
    at_turn_of(live, "Rook").say("club anvil t1")
    assert (acting(live), effects_on(live, "Rook")) == ("Thug 1", ["Hex"])
    assert effects_on(at_turn_of(live, "Rook"), "Rook") == ["Hex"]
    assert effects_on(at_turn_of(live, "Thug 2"), "Rook") == []


@every_game
def test_an_effect_never_changes_a_roll_that_has_been_made(game):
    live = in_mid_attack(in_order(start(game), *CAST))
    (rolled,) = [line for line in told(live) if line.startswith("Anvil, attack")]
    live.say("effect anvil Hex -9 attack")
    assert rolled in told(live)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("then", ["clear anvil", "effect anvil hex -1", "note nothing"])
def test_a_secret_effect_stays_secret_when_it_is_taken_off_in_mid_attack(game, then):
    live = in_order(start(game), *CAST)
    live.say("effect anvil Hex +1 secret")
    in_mid_attack(live).say(then)
    until(live, lambda: acting(live) != "Anvil")
    assert any(line.startswith("Anvil, attack") and "Hex" in line for line in told(live))
    assert "Hex" not in repr([told(live, "heroes"), view_of(live, "heroes")])


def test_an_effect_with_the_name_of_a_real_state_says_how_to_set_that():
    live = at_first_turn(start("faserip"))
    assert "reminder" not in live.say("effect rook dazed")[-1].text
    advice = live.say("effect rook stunned")[-1].text
    assert "only a reminder" in advice
    live.say(advice.split('"')[1])
    assert "stunned" in live.conditions()["Rook"]
