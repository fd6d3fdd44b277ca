"""Rules in a plain Python file, or in an installed package."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import fracas
from contract_checks import check_random_play, check_twins
from fracas.systems.faserip.writing import FaseripRule

HEAD = "from fracas.systems.faserip.writing import *\n"
RULES = f"""{HEAD}
import os

class Base(FaseripRule):
    author = "Us"

class Tiring(Base):
    id = "tiring"
    settings = (Setting("most-tired", "Columns lost.", 2, range(1, 6)),)

    def __init__(self, rulings):
        self.most, self.swings = rulings["most-tired"], self.track("swings")

    def shift_to_hit(self, blow, shifts):
        shifts.add(-min(self.swings[blow.attacker], self.most), self)

    def after_miss(self, table, blow):
        self.swings[blow.attacker] += 1

class Lunging(Base):
    id = "lunging"

    def prepare(self):
        open(f"{{os.getpid()}}.pid", "w").close()

    def maneuvers(self):
        return [Maneuver("Lunge", to_hit=1, fits=lambda attack: attack.type.close)]

    def change_damage(self, blow, table):
        blow.change_damage(blow.damage + roll_aloud(table, summed(1, 4), blow.attacker, "luck"), "luck", self)
"""


@pytest.fixture(autouse=True)
def _beside_the_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(RULES)


def run(*words):
    """The real command, which sees this folder as a place where packages are installed."""
    paths = os.pathsep.join([str(Path(fracas.__file__).parent.parent), str(Path.cwd())])
    line = [sys.executable, "-m", "fracas", *words]
    return subprocess.run(
        line, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": paths}, timeout=100
    )


def install(target):
    Path("mine-1.dist-info").mkdir()
    Path("mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    Path("mine-1.dist-info/entry_points.txt").write_text(f"[fracas.house_rules]\nmine = {target}\n")


@pytest.mark.slow
@pytest.mark.parametrize("is_installed", [False, True])
def test_rules_give_the_same_fights_in_two_workers(command, is_installed):
    Path("ours.toml").write_text('rules = ["tiring", "lunging"]\nrulings = { most-tired = 3 }')
    words = ["sim", "rooftop-duel", "--rules", "ours.toml", "--fights", "1500", "--seed", "1", "--json"]
    alone = command(*words, "--rules", "mine.py", "--workers", 1).json
    if is_installed:
        install("mine")
    shared = run(*words, *["--rules", "mine.py"] * (not is_installed), "--workers", "2")
    assert json.loads(shared.stdout) == alone
    assert len(list(Path().glob("*.pid"))) == 3
    assert all(alone["rules"][id]["fired"] for id in ("tiring", "lunging"))


@pytest.mark.slow
def test_an_entry_point_may_name_one_class_which_is_off_until_named():
    install("mine:Tiring")
    assert json.loads(run("check", "street-fight", "--json").stdout)["rules"] == []
    assert json.loads(run("rules", "--json").stdout)["rules"][-1]["id"] == "tiring"


@pytest.mark.parametrize(("target", "message"), [("gone", "does not load"), ("mine:os", "not a house rule")])
def test_a_broken_entry_point_is_named(target, message):
    install(target)
    ran = run("check", "street-fight")
    assert (ran.returncode, f"{target} " in ran.stderr, message in ran.stderr) == (2, True, True)


@pytest.mark.slow
def test_a_track_survives_snapshots_and_undo():
    rules = fracas.rules_in_file("mine.py")
    assert fracas.load("street-fight", own_rules=rules).house_rules == []
    encounter = fracas.load("street-fight", own_rules=rules, rules=["tiring", "lunging"])
    check_twins(encounter, 1)
    check_random_play(encounter, 1, questions=120)


def test_a_saved_set_that_needs_a_python_file_says_so(command):
    advice = command("rules", "mine.py", "--save", "ours.toml").out.partition("fracas sim ")[2]
    assert command("check", *advice.split(), "--json").json["rules"] == ["tiring", "lunging"]


HOOK = "def shift_to_hit(self, blow, shifts): pass"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (["id = 'a' 1"], "bad.py, line 3: "),
        (["id = nothing"], "bad.py, line 3: NameError"),
        ([HOOK], "bad.py, class A: it needs an id"),
        (["id = 'High Ground'", HOOK], "needs an id in lower case"),
        (["id = 'soak'", HOOK], "Give yours another name"),
        (["id = 'a'"], "overrides no hook"),
        (["id = 'a'", HOOK.replace("hit", "hitt")], 'Did you mean "shift_to_hit"?'),
        (["id = 'a'", HOOK.replace(", shifts", "")], "write shift_to_hit(self, blow, shifts)."),
        (["id = 'a'", HOOK, "def __init__(self): pass"], "write __init__(self, rulings)."),
        (["id = 'a'", HOOK, "needs = ('soak')"], "it needs a comma"),
        (["id = 'a'", HOOK, "needs = ('soak',)"], '"a" needs "soak". Add that'),
        (["id = 'a'", HOOK, "settings = ('x',)"], "a tuple of Setting"),
        (["id = 'a'", HOOK, "settings = (Setting('x', '', 2),)"], "must allow its default"),
        (
            ["id = 'a'", HOOK, "settings = (Setting('waking', '', True),)"],
            'already a setting called "waking"',
        ),
    ],
    ids=range(14),
)
def test_a_faulty_rule_is_refused_on_loading(command, body, message):
    Path("bad.py").write_text("\n    ".join([f"{HEAD}class A(FaseripRule):", *body]))
    ran = command("check", "street-fight", "--rules", "bad.py")
    assert (ran.code, message in ran.err) == (2, True), ran.err


def test_a_rule_for_another_game_says_so(command):
    assert (
        "another game. A rule for this one is a subclass of NodRule"
        in command("check", "nod-duel", "--rules", "mine.py").err
    )


def test_a_server_with_rules_in_python_still_opens_the_other_games(tmp_path):
    class Idle(FaseripRule):
        id = "idle"

        def end_turn(self, table, fighter):
            pass

    with closing(fracas.Saves(tmp_path, [Idle])) as saves:
        saves.start(fracas.load("nod-duel", own_rules=[Idle]), "duel")
        assert saves.open("duel").question
