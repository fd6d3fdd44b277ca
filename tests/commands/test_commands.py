import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import fracas
from fracas.analysis.intervals import chance
from fracas.reports.lab.in_terminal import show_report
from fracas.reports.terminal import console, percent
from samples import DUEL

REPORTS = [
    ["fight", "--seed", 1],
    ["sim", "--fights", 1000, "--seed", 1],
    ["odds", "--attacker", "Anvil", "--target", "[red]Rook[/b] :skull:"],
    ["odds", "--grid"],
    ["check"],
]


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL.replace("Rook", "[red]Rook[/b] :skull:") + 'powers = ["Telepathy"]')
    return path


@pytest.mark.slow
@pytest.mark.parametrize("words", REPORTS, ids=str)
def test_every_report_keeps_names_as_text_and_lists_what_is_not_simulated(command, duel, words):
    name, *options = words
    assert "[red]Rook[/b] :skull:: Telepathy" in command(name, duel, *options).out
    assert command(name, duel, *options, "--json").json["not_simulated"] == {
        "[red]Rook[/b] :skull:": ["Telepathy"]
    }


def test_fight_gives_its_winner_length_and_events(command):
    fight = command("fight", "street-fight", "--seed", 3, "--json").json
    assert fight == command("fight", "street-fight", "--seed", 3, "--json").json
    (ending,) = [event for event in fight["events"] if event["kind"] == "ended"]
    assert (ending["winner"], ending["rounds"]) == (fight["winner"], fight["rounds"])
    assert {event["seen_by"] for event in fight["events"]} == {"everyone", "side"}


def test_sim_gives_the_fixed_fields(command, duel):
    result = command("sim", duel, "--fights", 1000, "--seed", 1, "--workers", 1, "--json").json
    heroes = result["wins"]["heroes"]
    assert heroes["low"] < heroes["p"] < heroes["high"]
    assert (result["fights"], result["compiled"]) == (1000, fracas.COMPILED)
    assert 1 < result["mean_rounds"] < result["attacks"] / 1000


@pytest.mark.slow
def test_sim_bounds_what_it_never_saw(command, duel):
    assert "0 (under 0.38%)" in command("sim", duel, "--fights", 1000, "--seed", 1).out


def test_a_narrow_interval_gets_the_places_that_it_needs(capsys):
    result = fracas.simulate(fracas.loads(DUEL), 100, seed=1)
    show_report(console(), fracas.report(replace(result, draws=chance(70, 1_000_000)), fracas.loads(DUEL)))
    assert "0.007% (0.006-0.009)" in capsys.readouterr().out


def test_only_an_uncompiled_engine_says_that_it_is_slower(command, duel):
    assert ("slower" in command("check", duel).err) == (not fracas.COMPILED)


def test_a_percentage_never_rounds_to_certainty():
    chances = [0, Fraction(1, 10**6), 0.25, 1 - Fraction(1, 10**5), 1]
    assert [percent(each) for each in chances] == ["0%", "0.0001%", "25.0%", "99.999%", "100%"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["Rm", "--roll", 66], {"column": "Remarkable", "color": "yellow", "success": None}),
        (["30", "--shift", -3, "--shift", 1, "--roll", 66], {"column": "Good", "color": "green"}),
        (["Gd", "--intensity", "Good", "--roll", 75], {"needs": "yellow", "success": False}),
        (["Gd", "--intensity", "Ex", "--roll", 98], {"chance_of_success": "3/100", "success": True}),
        (["Gd", "--intensity", "Rm", "--roll", 100], {"needs": "impossible", "success": False}),
        (["Gd", "--intensity", "Fe", "--roll", 1], {"needs": "no roll", "success": True}),
        (["Am", "--row", "catch", "--roll", 91], {"result": "Catch"}),
    ],
)
def test_feat(command, words, expected):
    assert expected.items() <= command("feat", *words, "--json").json.items()
    assert f"Rolled {words[-1]}" in command("feat", *words).out


@pytest.mark.slow
def test_numbers_are_taken_as_a_gm_writes_them(command):
    assert command("sim", "street-fight", "--fights", "1,000", "--json").json["fights"] == 1000
    feat = command("feat", "Gd", "--shift", "+2CS", "--shift", "-1cs", "--roll", "00", "--json").json
    assert (feat["column"], feat["roll"]) == ("Excellent", 100)


def test_check_shows_each_sheet_as_it_was_read(command, duel):
    shown = command("check", duel).out
    assert "Side: villains" in shown
    assert "body_armor 4" in shown
    assert "attacks: Shockwave (type force, damage " in shown


def test_odds_keeps_the_forms_of_one_roll_together(command):
    words = "odds rooftop-duel --attacker Fletchwren --target Kilnmoth --defense dodge"
    rolls = re.findall(r"% +\w+, ([\w ]+):", command(*words.split()).out)
    assert rolls[:5] == ["dodge", *["attack"] * 4]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_complaint_is_wrapped_only_for_a_terminal(command, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert (command("feat", "Good", "--row", "x " * 30).err.count("\n") > 1) == is_terminal


def test_rules_lists_house_rules_and_rulings(command):
    assert "variable-damage" in [rule["id"] for rule in command("rules", "faserip", "--json").json["rules"]]
    assert "advantage-shift = 1" in command("rules", "FASERIP", "advantage-shift").out


def test_each_ruling_that_the_list_only_names_can_be_asked_about(command):
    names = (
        command("rules").out.partition("as we read them\n")[2].partition("\n\n")[0].replace(",", " ").split()
    )
    assert command("rules", *names, "--json").json["rulings"] == command("rules", "--json").json["rulings"]


def test_odds_takes_short_names(command):
    def odds(target):
        return command("odds", "boss-fight", "--attacker", "annie", "--target", target, "--json")

    assert [odds(each).json["target"] for each in ("t3", "thug")] == ["Thug 3", "Thug 1"]
    assert odds("t3").json["attacker"] == "Granite Annie"


def test_a_command_loads_no_other():
    script = "import sys\nfrom fracas.cli.main import main\ntry: main()\nfinally: print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script, "feat", "Gd"], capture_output=True, text=True, check=True
    )
    loaded = {each for each in ran.stdout.split() if each.startswith("fracas.cli.")}
    assert loaded == {"fracas.cli.main", "fracas.cli.common", "fracas.cli.feat"}


def test_an_example_can_be_listed_and_copied(command):
    assert "boss-fight" in [each["name"] for each in command("examples", "--json").json["examples"]]
    assert "Four heroes against a boss and six thugs." in command("examples").out
    assert fracas.loads(command("examples", "boss-fight").out) == fracas.load("boss-fight")


def test_new_writes_a_valid_file_and_never_replaces_one(command, tmp_path):
    path = tmp_path / "mine.toml"
    assert command("new", path).code == command("check", path).code == 0
    path.write_text("my work")
    assert command("new", path).code == 2
    assert path.read_text() == "my work"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fight", "stret-fight"], 'Did you mean "street-fight"?'),
        (["fight", "\x1b[2J" + "x" * 300], "\\x1b[2J"),
        (
            ["odds", "street-fight", "--attacker", "Tolgate", "--target", "Knuckler"],
            "street-fight: unknown fighter",
        ),
        (["odds", "street-fight", "--attacker", "Tollgate"], "need both"),
        (["sim", "street-fight", "--fights", 0], "from 1 to"),
        (["sim", "street-fight", "--fights", "1,5"], '"1,5" is not a whole number'),
        (["feat", "Good", "--shift", 10**30], "from -100 to 100"),
        (["feat", "Good", "--roll", 0], "from 1 to 100"),
        (["feat", "Spectacular"], "fan-made"),
        (["rules", "chess"], "The games are action-cards"),
    ],
)
def test_bad_input_exits_2_with_only_a_message(command, words, message):
    ran = command(*words, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.slow
@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="watches the process through /proc")
def test_ctrl_c_reports_what_is_done(duel):
    words = [
        sys.executable,
        "-m",
        "fracas",
        "sim",
        duel,
        "--fights",
        "1000000000",
        "--workers",
        "2",
        "--json",
    ]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as sim:
        try:
            # A second thread appears when the first batch is done and the helper is started.
            while sim.poll() is None and len(list(Path(f"/proc/{sim.pid}/task").iterdir())) < 2:
                time.sleep(0.02)
            os.killpg(sim.pid, signal.SIGINT)
            out, err = sim.communicate(timeout=60)
        finally:
            sim.kill()
    assert (sim.returncode, b"Traceback" in err) == (130, False)
    assert json.loads(out)["interrupted"]
