import pytest

from fracas import Illegal
from fracas.core.engine.participant import DEAD
from fracas.core.errors import AgainstTheRules, Ambiguous
from play.scenes import GUNNER, ROLLS, at_attack_roll, at_choice, at_declaration, refused, said, seated
from play.tables import GAMES, asked, round_of, status, told, until, vigor

HEROES_FIRST = "init anvil 99 wren 80 rook 20 t1 10 t2 9 t3 8"
# It cannot evade or block, so that the attack roll is always made.
BEATEN = "effect thugs slow -20 defense"


def attack_roll(live, fighter="Anvil"):
    (line,) = [each for each in told(live) if each.startswith(f"{fighter}, attack")]
    return line


def karma(live):
    return live.stage.fighters["Anvil"].karma


def declared(line):
    """Anvil says this, and acts first."""
    live = at_declaration()
    for each in (BEATEN, line, "nothing", HEROES_FIRST):
        live.say(each)
    return live


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_is_one_line_on_its_turn(game):
    live, (dice, telling) = at_choice(game), ROLLS[game]
    live.say(BEATEN)
    assert "Anvil attacks Thug 3 with " in said(live, f"punch t3 {dice}")
    assert telling in attack_roll(live)


def test_an_attack_is_one_line_at_the_declaration():
    live = declared("punch t3 67")
    assert "rolls 67, green: Hit" in attack_roll(live)
    assert vigor(live, "Thug 3") == 80 - 20


@pytest.mark.parametrize("line", ["punch t3 67", "t3 67", "67", "anvil punch t3 67", "punch at t3 60 7"])
@pytest.mark.parametrize("thugs", ["manual", "auto"])
def test_a_declared_attack_can_be_said_again_with_its_roll(line, thugs):
    live = at_declaration()
    for each in (BEATEN, "punch t3", "nothing", f"{thugs} thugs", HEROES_FIRST, line):
        live.say(each)
    assert "rolls 67" in attack_roll(live)
    assert vigor(live, "Thug 3") == 80 - 20


def test_another_attack_than_the_one_declared_must_be_forced():
    live = declared("punch t3")
    refused(live, "club t2 67", "declared something else", AgainstTheRules)
    assert "Anvil attacks Thug 2 with Club" in said(live, "club t2 67!")
    assert "rolls 67" in attack_roll(live)


def test_a_new_target_for_a_fallen_one_is_one_line_and_takes_no_old_die():
    live = at_declaration()
    for line in (BEATEN, "punch t3 99", "nothing", "knockout t3", HEROES_FIRST.removesuffix(" t3 8")):
        live.say(line)
    assert asked(live) == ("Anvil", "new target")
    live.say("t2")
    until(live, lambda: asked(live) == ("Anvil", "attack"))
    live.say("undo 2")
    live.say("punch t2 50")
    assert "rolls 50" in attack_roll(live)
    assert vigor(live, "Thug 2") == 80 - 20


def test_a_die_that_is_kept_is_checked_at_once():
    refused(at_declaration(), "punch t3 167", "no 167")


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_can_be_given_a_piece_at_a_time(game):
    live = at_choice(game)
    live.say("club")
    assert asked(live) == ("Anvil", "target")
    assert "Anvil attacks Thug 2 with Club" in said(live, "t2")


@pytest.mark.parametrize(
    ("first", "then", "shown"), [("punch", "punch t3", "Fists"), ("club", "club t3", "Club")]
)
def test_an_action_said_twice_is_no_maneuver(first, then, shown):
    live = at_declaration()
    live.say(first)
    assert said(live, then) == f"Anvil declares {shown} against Thug 3."


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("club thug", "could be Thug 1, Thug 2 or Thug 3"),
        ("clbu t3", 'Did you mean "Club"'),
        ("club anvil", "its own target"),
        ("club t3 gently", '"gently" fits nothing'),
        (",", "says nothing"),
    ],
)
def test_a_line_that_is_unclear_is_refused_with_the_reason(game, line, why):
    refused(at_choice(game), line, why)


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_on_a_friend_must_be_forced(game):
    live = at_choice(game, "Thug 2")
    refused(live, "club t3", "It is Thug 2 who is asked, and Thug 3 is on the same side", AgainstTheRules)
    refused(live, "laser t3", '"laser" fits nothing here. Type "." for what Thug 2 can say')
    assert "Thug 2 attacks Thug 3" in said(live, "club t3!")


@pytest.mark.parametrize("game", GAMES)
def test_acting_out_of_turn_must_be_forced(game):
    live = at_choice(game)
    refused(live, "rook club wren", "It is Anvil's turn", AgainstTheRules)
    assert "Rook attacks Wren" in said(live, "rook club wren!")


def test_a_target_that_has_fled_is_named_as_gone():
    live = at_choice("faserip")
    live.say("flee t3")
    refused(live, "club t3", "Thug 3 is out of the fight")


def test_a_word_that_is_both_a_result_and_a_command_is_not_guessed_at():
    live = at_choice("faserip", "Gunner", GUNNER)
    live.say("pistol t3")
    refused(live, "kill t3", "could be an answer or the command", Ambiguous)
    live.say("kill")
    assert "given as red: Kill" in said(live, "no")
    live.say("undo 2")
    live.say("/kill t3")
    assert status(live, "Thug 3") == DEAD


@pytest.mark.parametrize("line", ["+1 35", "35 +1cs", "+1 green"])
def test_a_modifier_goes_with_the_roll(line):
    # Excellent needs 41 for green, and Remarkable 36.
    log = said(at_attack_roll("faserip"), line)
    assert "+1CS from the GM = Remarkable" in log


def test_a_modifier_alone_takes_a_reason_and_asks_again():
    live = at_attack_roll("faserip")
    live.say("-2 thick smoke")
    assert "-2CS thick smoke = Typical" in said(live, "67")


@pytest.mark.parametrize("game", GAMES)
def test_a_word_that_the_roll_does_not_take_is_not_swallowed(game):
    live = at_attack_roll(game)
    live.say("set anvil karma 0" if game == "faserip" else "note There is no Karma here")
    cause = "No roll of Anvil's takes" if game == "faserip" else '"karma" fits nothing here'
    refused(live, f"karma {ROLLS[game][0]}", cause)


def test_karma_is_announced_with_the_roll_and_paid_after_it():
    live = at_attack_roll("faserip")
    live.say("karma 30")
    assert (asked(live), karma(live)) == (("Anvil", "karma paid for attack"), 60)
    assert "to make it 45, green" in said(live, "15")
    assert karma(live) == 60 - 15


def test_the_roll_and_the_karma_fit_one_line_in_one_order():
    live = at_attack_roll("faserip")
    refused(live, "karma 15 30", "Which is the roll", Ambiguous)
    assert "to make it 45, green" in said(live, "30 karma 15")
    assert karma(live) == 60 - 15


@pytest.mark.parametrize("game", GAMES)
def test_enter_takes_the_suggestion(game):
    # Plain tactics take the first attack to the first enemy.
    assert "Anvil attacks Rook with Club" in said(at_choice(game), "")


@pytest.mark.parametrize("game", GAMES)
def test_the_suggestion_is_what_was_done_last_round(game):
    live = at_choice(game)
    live.say("effect anvil weak -20 attack")
    live.say("punch t2")
    while asked(live) != ("Anvil", "action") or round_of(live) == 1:
        live.say("nothing" if asked(live)[1] == "action" else "")
    assert "Anvil attacks Thug 2 with " in (log := said(live, ""))
    assert "Club" not in log


@pytest.mark.parametrize(("leaving", "strikes_all"), [("t1", True), ("t1 t3 rook", False)])
def test_striking_all_is_kept_up_only_while_the_target_has_company(leaving, strikes_all):
    live = at_choice("faserip")
    live.say("effect anvil weak -20 attack")
    live.say("punch t2 strike-all")
    until(live, lambda: asked(live)[1] == "action")
    live.say(f"flee {leaving}")
    while asked(live) != ("Anvil", "action") or round_of(live) == 1:
        live.say("nothing" if asked(live)[1] == "action" else "")
    assert ("strike-all" in said(live, "")) == strikes_all


def test_same_repeats_every_declaration():
    live = seated("faserip")
    live.say("effect all weak -20 attack")
    first = [said(live, line) for line in ("punch wren", "thugs club wren", "punch t2", "club t3")]
    until(live, lambda: round_of(live) == 2)
    assert said(live, "same") == "\n".join(first)


@pytest.mark.parametrize("asking", ["Rook", "Thug 1"])
def test_one_line_declares_for_a_group(asking):
    live = at_declaration(asking)
    live.say("thugs club wren")
    until(live, lambda: asked(live) == ("Anvil", "action"))
    assert all(f"Thug {n} declares Club against Wren." in told(live) for n in (1, 2, 3))


@pytest.mark.parametrize("game", GAMES)
def test_one_line_covers_a_groups_turns(game):
    live = seated(game)
    live.say("effect thugs weak -20 attack")
    live.say("declare off") if game == "faserip" else None
    while not (asked(live)[0].startswith("Thug") and asked(live)[1] == "action"):
        live.say("nothing" if asked(live)[1] == "action" else "")
    live.say("thugs punch wren")
    while round_of(live) == 1:
        assert asked(live)[1] != "action" or not asked(live)[0].startswith("Thug")
        live.say("nothing" if asked(live)[1] == "action" else "")
    assert sum(line.startswith("Thug") and " attacks Wren" in line for line in told(live)) == 3


def test_a_groups_line_says_whom_it_comes_too_late_for():
    live = at_declaration("Thug 2")
    assert "That leaves out Thug 1," in said(live, "thugs club wren")
    assert not live.now.position.unsaid


@pytest.mark.parametrize(("line", "why"), [("t3 club wrne", "wrne"), ("thugs club wren 67", "its own dice")])
def test_a_declaration_given_early_is_checked_at_once(line, why):
    refused(seated("faserip"), line, why)


def test_skipped_declarations_are_made_on_the_turn():
    live = seated("faserip")
    live.say("skip")
    assert asked(live) == ("Anvil", "initiative")
    refused(live, "wren 45", 'start with "init"')
    live.say(HEROES_FIRST)
    assert asked(live) == ("Anvil", "action")


@pytest.mark.parametrize("game", GAMES)
def test_a_side_is_left_to_its_tactics_with_one_command(game):
    live = seated(game)
    assert "Left to tactics: Rook, Thug 1, Thug 2 and Thug 3." in said(live, "auto villains")
    while round_of(live) < 2:
        assert asked(live)[0] in ("Anvil", "Wren")
        live.say("")
    assert any(line.startswith("Rook attacks") for line in told(live))


@pytest.mark.parametrize("game", GAMES)
def test_go_plays_one_whole_turn(game):
    live = at_choice(game)
    assert "Anvil attacks Rook" in said(live, "go")
    assert asked(live)[1].split()[0] in ("action", "initiative")
    assert sum(" attacks " in line for line in told(live)) == 1


def test_go_leaves_a_players_defense_to_the_player():
    live = at_choice("faserip", "Rook")
    live.say("go")
    assert asked(live) == ("Anvil", "reaction")


# A player's line.


@pytest.mark.parametrize("game", GAMES)
def test_a_players_attack_waits_for_the_gms_defense(game):
    live, (dice, telling) = at_choice(game), ROLLS[game]
    live.say(BEATEN)
    live.say_for(["Anvil"], f"club t3 {dice}")
    if game != "nod":  # which has no choice of defense
        assert asked(live)[0] == "Thug 3"
        live.say("none")
    assert telling in attack_roll(live)


@pytest.mark.parametrize("game", GAMES)
def test_a_player_cannot_answer_anothers_question(game):
    for line in ("", "club t3", "wren club t3"):
        refused(at_choice(game), line, "not yours", Illegal, ["Wren"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "line",
    [
        *(
            "wren club t3",
            "heroes club t3",
            "rook club wren!",
            "club t3 none",
            "kill t3",
            "undo",
            "auto all",
        ),
        *("club t3 damage 2", "club t3 red", "club t3 +3", "club t3 blindside", "club t3 risk 0"),
    ],
)
def test_a_player_cannot_say_what_is_the_gms(game, line):
    refused(at_choice(game), line, None, fighters=["Anvil"])


@pytest.mark.parametrize("rest", ["red", "damage 50", "+3", "blindside", "99"])
def test_a_player_keeps_nothing_from_a_declaration_for_later(rest):
    refused(at_declaration(), f"punch t3 {rest}", None, fighters=["Anvil"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("line", ["red", "stun", "damage 2", "{} damage 2", "{} +3"])
def test_a_player_gives_no_color_damage_or_modifier_for_a_roll(game, line):
    refused(at_attack_roll(game), line.format(ROLLS[game][0]), None, fighters=["Anvil"])


def test_a_player_spends_its_own_karma():
    live = at_attack_roll("faserip")
    live.say_for(["Anvil"], "30 karma 15")
    assert karma(live) == 60 - 15


def test_a_strike_at_all_is_announced_in_one_line():
    live = at_choice("faserip")
    for line in ("flee rook", "punch t1 strike-all none none none"):
        live.say(line)
    assert any(each.endswith("strike-all). And Thug 2. And Thug 3.") for each in told(live))
