"""What players are told once a secret has touched the fight. test_twins.py covers the time before."""

import pytest

import fracas
from fracas.play.views.forms import Respondent
from fracas.play.views.table_view import view_of
from play.scenes import ROLLS, at_attack_roll, at_choice, at_declaration, refused
from play.tables import GAMES, SHEETS, acting, asked, brawl, pass_or_miss, start, told, until
from staging import encounter

LURKER = {"name": "Lurker", "side": "cultists", "hidden": True}


def heard(live):
    return "\n".join(told(live, "heroes"))


def test_a_player_sees_the_column_without_a_secret_and_is_told_the_result_without_the_working():
    live = at_attack_roll("faserip")
    before = Respondent(live, "Anvil").form()
    live.say("effect anvil hexed -2 attack secret")
    assert Respondent(live, "Anvil").form() == before
    assert Respondent(live).form().roll.scale.title == "Excellent Fighting, on Typical"
    live.say("45")
    assert "Anvil, attack: rolls 45, white: Miss" in told(live, "heroes")
    assert "-2CS hexed = Typical (51/81/98), rolls 45" in "".join(told(live))


@pytest.mark.parametrize("game", GAMES)
def test_no_game_shows_the_size_of_a_secret(game):
    live = at_attack_roll(game)
    live.say("effect anvil hexed -2 attack secret")
    assert "-2" not in Respondent(live, "Anvil").form().roll.about
    live.say(ROLLS[game][0])
    (line,) = [each for each in told(live, "heroes") if each.startswith("Anvil, attack")]
    assert line.startswith(f"Anvil, attack: {ROLLS[game][1]}") and "-2" not in line


def test_nor_do_the_damage_and_the_question_of_karma():
    live = at_attack_roll("faserip")
    live.say("effect anvil hexed -2 attack secret")
    live.say("effect anvil blessed +1 damage secret")
    live.say("karma 45")
    assert Respondent(live, "Anvil").form().prompt == "Add how much Karma to 45?"
    live.say("10")
    assert "Damage 30 (Club)." in told(live, "heroes")


def test_a_secret_effect_hides_no_public_one_of_its_name():
    live = at_attack_roll("faserip")
    live.say("effect rook stunned secret")
    live.say("effect anvil stunned -1 attack")
    assert "-1CS stunned" in Respondent(live, "Anvil").form().roll.about


def test_a_declaration_against_a_hidden_foe_is_not_told():
    live = at_declaration("Anvil", LURKER)
    before = told(live, "heroes")
    live.say("grapple lurker")
    assert "Anvil declares Grapple against Lurker." in told(live)
    assert told(live, "heroes") == before


@pytest.mark.parametrize("game", GAMES)
def test_an_effect_does_not_say_that_it_waits_for_a_hidden_foe(game):
    live = start(game, encounter=brawl(game, LURKER))
    live.say("effect anvil wary -1 until the end of lurker's next turn")
    assert "Lurker" not in heard(live) and "turn" not in heard(live)
    live.say("reveal lurker")
    (anvil,) = [each for each in view_of(live, "heroes").fighters if each.name == "Anvil"]
    assert "until the end of Lurker's next turn" in anvil.effects[0]


@pytest.mark.parametrize("game", GAMES)
def test_the_closing_line_names_no_hidden_side(game):
    live = start(game, encounter=brawl(game, LURKER))
    live.say("end")
    assert told(live, "heroes")[-1] == "A draw: heroes and villains still stand after 1 round"
    live.back()
    live.say("/flee heroes, villains")
    assert told(live)[-1] == "Victory for cultists in 1 round"
    assert told(live, "heroes")[-1] == "The fight is over after 1 round"
    assert view_of(live, "heroes").result == "Nobody in sight has won"


@pytest.mark.slow
@pytest.mark.parametrize("tactics", ["plain", "sensible"])
@pytest.mark.parametrize("game", GAMES)
def test_tactics_wait_for_a_hidden_foe_to_show_itself(game, tactics):
    sheet = SHEETS[game] | {"tactics": tactics}
    fight = encounter(game, sheet | LURKER, sheet | {"name": "Anvil", "side": "heroes"})
    for seed in range(8):
        story = [each for each in fracas.narrate(fight, seed=seed).events if each.level == "action"]
        first = next(
            each.tell()
            for each in story
            if "Lurker" in each.tell() and "Anvil" in each.tell() and each.kind not in ("order", "initiative")
        )
        assert first.startswith("Lurker")
    assert fracas.simulate(fight, 20, seed=1).fighters["Anvil"].dealt.mean


@pytest.mark.parametrize("game", GAMES)
def test_no_suggestion_aims_at_a_foe_whom_the_gm_has_hidden(game):
    live = at_choice(game)
    live.say("hide rook, t1, t2")
    live.say("")
    assert live.now.attack.target == "Thug 3"


@pytest.mark.parametrize("game", GAMES)
def test_the_players_are_told_of_the_attack_that_ends_hiding(game):
    live = at_choice(game, "Lurker", LURKER)
    assert "Lurker" not in heard(live)
    live.say("club anvil")
    assert "Lurker attacks Anvil with Club" in heard(live)


@pytest.mark.parametrize("game", GAMES)
def test_two_foes_with_one_alias_keep_a_button_each(game):
    live = at_choice(game)
    for line in ("hide rook", "alias rook as The Figure", "alias t1 as The Figure", "reveal rook"):
        live.say(line)
    seat = Respondent(live, "Anvil")
    assert seat.form().attacks["Club"] == ["The Figure (2)", "The Figure", "Thug 2", "Thug 3"]
    seat.send(seat.ticket(), {"action": "Club", "target": "The Figure (2)"})
    assert live.now.attack.target == "Rook"
    assert "Anvil attacks The Figure (2)" in heard(live)


def test_a_held_action_is_not_asked_about_a_hidden_foe():
    live = at_declaration("Anvil", LURKER)
    for line in (
        "club rook",
        "nothing",
        "init anvil 99 lurker 80 rook 60 wren 2 t1 2 t2 2 t3 2",
        "late anvil hold",
    ):
        live.say(line)
    until(live, lambda: asked(live) == ("Anvil", "interrupt"), pass_or_miss)
    assert Respondent(live, "Anvil").form().prompt == "Act now, ahead of Rook?"
    assert acting(live) != "Lurker"


def test_karma_needs_the_die():
    live = at_attack_roll("faserip")
    live.say("karma")
    form = Respondent(live).form().roll
    assert (form.readings, form.takes_damage) == ([], False)
    for line in ("yellow", "slam", "damage 12"):
        refused(live, line, "Karma is added to the die")
    live.say("65 karma 10")
    assert "to make it 75, yellow" in "".join(told(live))


@pytest.mark.parametrize("game", GAMES)
def test_with_no_foe_in_sight_an_attack_does_not_fall_on_a_friend(game):
    live = at_choice(game)
    live.say("hide villains")
    offered = Respondent(live, "Anvil").form().decision.options
    assert "Club" not in offered and ("aid" in offered) == (game == "action-cards")
    live.say("club")
    assert asked(live) == ("Anvil", "target") and Respondent(live, "Anvil").form() is None
    live.say("t2")
    assert live.now.attack.target == "Thug 2"


def test_the_gm_sees_which_effect_is_secret_and_what_the_players_call_each_foe():
    live = at_choice("faserip")
    for line in ("alias rook as Shape", "alias t1 as Shape", "effect t1 hexed -2 secret", "effect t1 wet"):
        live.say(line)
    (thug,) = [each for each in view_of(live).fighters if each.name == "Thug 1"]
    assert 'as "Shape (2)"' in thug.marks
    assert thug.effects == ["hexed (-2CS, secret)", "wet"]


def test_the_gm_is_told_when_someone_returns_unseen():
    live = at_choice("nod", "Anvil", {"name": "Latecomer", "side": "villains", "arrives": 9})
    live.say("remove latecomer")
    assert live.say("return latecomer")[-1].text == 'Latecomer is hidden. To show it: "reveal Latecomer"'
    assert "Latecomer" not in heard(live)


def test_a_margin_does_not_give_the_size_of_a_secret_away():
    live = at_choice("nuclear-beasts")
    for line in ("effect anvil hexed -2 secret", "check anvil guts", "5", "check wren guts", "5"):
        live.say(line)
    assert "Margin -1: Failure." in told(live)
    assert [each for each in told(live, "heroes") if "Failure" in each or "Margin" in each] == [
        "Result: Failure.",
        "Margin +1: Partial Success.",
    ]


def test_nor_does_a_total_that_beats_the_crit():
    live = at_attack_roll("nod")
    for line in ("effect anvil blessed +5 attack secret", "6 5 4"):
        live.say(line)
    assert "21 is above Anvil's crit of 16." in told(live)
    assert "Anvil's total is above the crit of 16." in told(live, "heroes")


def test_a_secret_effect_does_not_take_the_place_of_one_that_the_players_see():
    live = at_choice("faserip")
    live.say("effect anvil soaked -1")
    refused(live, "effect anvil Soaked -2 secret", "The players see")


@pytest.mark.parametrize("game", GAMES)
def test_when_everyone_is_hidden_a_simulation_still_has_a_fight(game):
    sheet = SHEETS[game] | {"tactics": "plain"}
    fight = encounter(game, sheet | LURKER, sheet | {"name": "Anvil", "side": "heroes", "hidden": True})
    assert fracas.simulate(fight, 5, seed=1).fighters["Anvil"].dealt.mean
    assert [each.name for each in view_of(start(game, encounter=fight), "heroes").fighters] == ["Anvil"]
