import re
import sys
from io import StringIO
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from fracas.cli.at_the_table import AtTheTable, LineCompleter
from fracas.play.commands.base import all_commands
from fracas.play.views.prompts import prompt_of
from play.scenes import at_attack_roll, at_choice
from play.tables import GAMES
from samples import DUEL

MANUAL = Path(__file__).parents[2] / "docs" / "play.md"
DUELS = ("rooftop-duel", "cards-duel", "beasts-duel", "nod-duel")


@pytest.fixture
def fracas(command, monkeypatch, tmp_path):
    """Runs a command with these lines piped in, and returns what it prints."""
    monkeypatch.setenv("FRACAS_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines, code=0):
        monkeypatch.setattr(sys, "stdin", StringIO("".join(f"{line}\n" for line in lines)))
        ran = command(*arguments.split())
        assert ran.code == code, ran.err
        return ran.err if code else ran.out

    return run


def answer_to(line, out):
    return re.split(r"\n> \S", out.partition(f"\n> {line}\n")[2])[0]


def test_the_transcript_in_the_manual_is_what_happens(fracas):
    first, *rest = re.search(r"```text\n\$ fracas (.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[
        1
    ].splitlines()
    out = " ".join(fracas(first, *(line[2:] for line in rest if line.startswith(">"))).split())
    for passage in filter(None, " ".join(" ".join(rest).split()).split("...")):
        assert passage.strip() in out
        out = out.partition(passage.strip())[2]


def test_late_alone_lists_lines_that_can_be_typed(fracas):
    fight = ("declare off", "init toll 100", "dice knuck real", "baton knuck none slam", "50")
    line = "late knuckler collision"
    out = fracas("play street-fight --seed 1", "late", *fight, "?", "late ", f"{line} 7")
    assert "No option went by" in answer_to("late", out)
    assert "collision" in answer_to("?", out)
    assert f"{line} N" in out
    assert "takes 7" in answer_to(f"{line} 7", out)


def test_the_manual_and_help_name_every_command(fracas):
    help, manual = fracas("play street-fight", "help"), MANUAL.read_text("utf-8")
    for name in (word for word, each in all_commands().items() if each.heading):
        assert re.search(rf"^{re.escape(name)}\s", help, re.MULTILINE), name
        assert f"`{name}" in manual


@pytest.mark.slow
@pytest.mark.parametrize("example", DUELS)
def test_a_fight_is_played_to_its_end(fracas, example):
    out = fracas(f"play {example} --seed 1", *[""] * 3, "auto all", "")
    assert f"For a recap: fracas saves recap {example}" in out
    assert "won by" in fracas("saves")


@pytest.mark.slow
@pytest.mark.parametrize("example", DUELS)
def test_a_fight_goes_on_at_the_same_question(fracas, example):
    out = fracas(f"play {example} --seed 1", "", "", "", "quit", "end")
    question = out.rpartition("\n> quit")[0].rpartition("\n\n")[2]
    assert f"fracas play --resume {example}" in out
    assert question in fracas("play")
    assert question in fracas(f"play --resume {example}")


def test_starting_again_keeps_the_earlier_fight(fracas):
    fracas("play street-fight")
    out = fracas("play street-fight")
    assert 'Saved as "street-fight-2"' in out
    assert "For that: fracas play --resume street-fight\n" in out


def test_a_slip_is_explained_and_the_fight_goes_on(fracas):
    out = fracas("play street-fight", "revolver tolgate", "help frob", "log x", "revolver toll")
    assert 'Did you mean "Tollgate"' in answer_to("revolver tolgate", out)
    assert "unknown command" in answer_to("help frob", out)
    assert "number of entries" in answer_to("log x", out)
    assert "declares Revolver against Tollgate" in answer_to("revolver toll", out)


def test_an_order_does_not_repeat_a_prompt_that_is_unchanged(fracas):
    out = fracas("play street-fight", "note Rain", "status")
    assert answer_to("note Rain", out).splitlines() == ["  Note: Rain", "Dutch Pell: what do you do?"]


def test_the_looking_commands_add_no_entry(fracas):
    looks = ("status", "players", "odds", "odds toll knuck", "forecast", "log", "?", "history")
    out = fracas("play street-fight", "hide knuck", *looks)
    assert "hidden" in answer_to("status", out)
    assert "Knuckler" not in answer_to("players", out)
    assert "Revolver on Tollgate: hits" in answer_to("odds", out)
    assert "Iron baton on Knuckler: hits" in answer_to("odds toll knuck", out)
    assert "left to tactics" in answer_to("forecast", out)
    assert "actions N: try for how many actions?" in answer_to("?", out)
    assert re.findall(r"^ +(\d+) ", answer_to("history", out), re.MULTILINE) == ["1"]


def test_going_back_says_what_it_did(fracas):
    lines = ("damage toll 10", "note Rain", "undo", "redo", "correct 1 damage toll 30", "reject")
    out = fracas("play street-fight", *lines)
    assert "Took back entry 2, note Rain." in answer_to("undo", out)
    assert "Put back entry 2, note Rain." in answer_to("redo", out)
    assert re.search(r"Tollgate: Health 70 of 100.*\(was Health 90", answer_to(lines[4], out))
    assert "The correction is dropped." in answer_to("reject", out)


def test_users_text_stays_text(fracas):
    name = "[red]Ox[/]:fire:{0}"
    lines = (f"add {name}", f"effect ox {name}", f"tell {name}", "status", "history", "note \x1b[2J", "[/x]")
    out = fracas("play street-fight", *lines)
    assert all(name in answer_to(line, out) for line in lines[:5])
    assert "\x1b" not in out
    assert name in fracas("saves recap street-fight")


def test_a_fight_is_exported_imported_and_recapped(fracas):
    fracas("play street-fight", "note A secret", "tell The roof falls", "end heroes")
    fracas("saves export street-fight")
    assert 'Imported the fight "street-fight"' in fracas("saves import street-fight.fracas --data other")
    gms, players = (fracas(f"saves recap street-fight --data other {flag}") for flag in ("", "--players"))
    assert "A secret" in gms
    assert "A secret" not in players
    assert "The roof falls" in players
    fracas("saves delete street-fight --yes")
    assert "No fight is saved yet" in fracas("saves")


def test_a_campaign_keeps_wounds_until_they_heal(fracas):
    assert "none yet" in fracas("campaign")
    fracas("play street-fight --campaign Tuesday", "damage toll 60", "end")
    assert fracas("campaign") == "tuesday\n"
    assert "Health 40 of 100" in answer_to(
        "status", fracas("play street-fight --campaign tuesday", "status", "end")
    )
    assert "Tollgate: Health 100 of 100" in fracas("campaign tuesday --rest 1w")
    assert "Tollgate: Health 40 of 100" in fracas("campaign tuesday --undo-rest")
    assert "Name the campaign" in fracas("campaign --rest 1w", code=2)


def completions(live, text):
    table = AtTheTable(live)
    table.prompt = prompt_of(live)
    return [each.text for each in LineCompleter(table).get_completions(Document(text), CompleteEvent())]


@pytest.mark.parametrize("game", GAMES)
def test_tab_completes_a_line_that_can_then_be_said(game):
    live = at_choice(game)
    assert completions(live, "clu") == ["club"]
    assert completions(live, "club t3") == ["thug-3"]
    assert completions(live, "fore") == ["forecast"]
    assert completions(live, "club fore") == []
    assert completions(live, "auto vil") == ["villains"]
    assert any("Anvil attacks Thug 3 with Club" in line.text for line in live.say("club thug-3"))


def test_tab_completes_colors_extras_and_numbers_to_set():
    live = at_attack_roll("faserip")
    assert [completions(live, text) for text in ("yel", "kar", "set anvil hea")] == [
        ["yellow"],
        ["karma"],
        ["health"],
    ]


def test_only_the_same_encounter_is_offered_as_unfinished(fracas):
    Path("one.toml").write_text(DUEL)
    Path("two.toml").write_text(DUEL)
    assert "title" not in DUEL
    fracas("play one.toml")
    assert "unfinished" not in fracas("play two.toml")
    assert "fracas play --resume one\n" in fracas("play one.toml")


def test_the_result_is_told_once(fracas):
    assert fracas("play nod-duel --seed 1", "auto all").count("Victory for") == 1


def test_look_alikes_share_a_row_until_status_is_asked_for(fracas):
    out = fracas("play boss-fight --seed 1", "auto thugs", "end heroes", "status")
    assert re.search(r"^ +Thug 1-\d+ ", answer_to("end heroes", out), re.MULTILINE)
    assert re.search(r"^ +Thug 2 ", answer_to("status", out), re.MULTILINE)


def test_a_recap_leaves_out_how_the_fight_was_typed(fracas):
    assert "Left to tactics" in fracas("play street-fight", "auto dutch", "note Rain", "end")
    recap = fracas("saves recap street-fight")
    assert ("Note: Rain" in recap, "Left to tactics" in recap) == (True, False)


def test_the_lab_says_what_wounds_it_assumes(fracas):
    fracas("play street-fight --campaign tuesday", "damage toll 60", "end")
    assert "Not starting fresh" not in fracas("sim street-fight --fights 2")
    out = " ".join(fracas("sim street-fight --fights 2 --campaign tuesday").split())
    assert "Not starting fresh: Tollgate (Health 40 of 100" in out


def test_play_and_the_handout_say_which_house_rules_are_on(fracas):
    assert "House rules: Piercing and Soak." in fracas("play street-fight --rules soak,piercing")
    assert "It has 2 house rules." in fracas("handout street-fight --rules soak,piercing")
    assert "It has no house rules." in fracas("handout street-fight")


def test_a_fight_and_a_campaign_that_share_a_name_are_never_taken_for_each_other(fracas):
    fracas("play nod-duel --name friday", "note Alone")
    fracas("play street-fight --campaign friday", "note Together")
    for command in ("delete friday --yes", "export friday", "recap friday"):
        assert "both a fight and a campaign. Say which: --fight or --campaign" in fracas(
            f"saves {command}", code=2
        )
    assert "Alone" in fracas("saves recap friday --fight")
    assert "Together" in fracas("saves recap friday --campaign")
    fracas("saves export friday --fight")
    assert 'Deleted the fight "friday"' in fracas("saves delete friday --fight --yes")
    assert "Together" in fracas("saves recap friday")
    assert 'Imported the fight "friday"' in fracas("saves import friday.fracas")


def test_a_name_with_symbols_is_quoted_in_the_command_that_is_offered(fracas):
    assert '''--resume "bob's?"''' in fracas("play nod-duel --name Bob's?")
    assert '''import "bob's-.fracas"''' in fracas("saves export Bob's?")


@pytest.mark.parametrize(("choice", "is_dead"), [("--update", False), ("--as-played", True)])
def test_a_change_that_later_fights_stand_on_is_told_and_offered(choice, is_dead, fracas):
    fracas("play street-fight --name one --campaign saga", "end", "kill toll")
    fracas("play street-fight --name two --campaign saga")
    offer = 'Tollgate would now begin "two" as: Health 100 of 100'
    assert offer in answer_to("undo", fracas("play --resume one", "undo"))
    assert offer in fracas("play --resume two")
    assert f"fracas campaign saga {choice}" in fracas("campaign saga")
    out = fracas(f"campaign saga {choice}")
    assert ("Tollgate: dead" in out, "would now" in out) == (is_dead, False)
