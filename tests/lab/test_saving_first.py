import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fracas.cli import lab
from lab_scenes import SHORT

pytestmark = pytest.mark.slow

LEVER = "Anvil.health=30,36"
COMMANDS = {
    "sim": ["--fights", "50"],
    "odds": [],
    "compare": ["--rule", "variable-damage", "--within", "20"],
    "balance": ["--target", "win over 1%", "--vary", LEVER, "--fights", "50", "--out", "a.toml"],
    "sweep": [LEVER, "--fights", "50"],
}
SAVES = ["--save", "a.md", "--save", "a.csv"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(Path(each).absolute()) for each in sys.path))
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(SHORT)


def written():
    return {path.suffix for path in Path().glob("a.*") if path.is_file() and path.stat().st_size}


@pytest.mark.parametrize(("name", "more"), [*((name, []) for name in COMMANDS), ("sim", ["--json"])], ids=str)
def test_files_are_saved_though_the_reader_of_the_answer_has_left(name, more):
    reading, writing = os.pipe()
    os.close(reading)
    words = [sys.executable, "-u", "-m", "fracas", name, "duel.toml", *COMMANDS[name], *SAVES, *more]
    subprocess.run(words, stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert written() == {".md", ".csv", *[".toml"] * (name == "balance")}


@pytest.mark.parametrize("blocked", [".toml", ".md", ".csv"])
@pytest.mark.parametrize("more", [[], ["--json"]], ids=str)
def test_one_file_that_fails_loses_neither_the_others_nor_the_answer(blocked, more, command, monkeypatch):
    write_file = lab.write_file

    def block_and_write(path, content):
        Path(f"a{blocked}").mkdir(exist_ok=True)
        write_file(path, content)

    monkeypatch.setattr(lab, "write_file", block_and_write)
    ran = command("balance", "duel.toml", *COMMANDS["balance"], *SAVES, *more)
    assert (ran.code, f"a{blocked} exists already" in ran.err) == (2, True)
    assert written() == {".toml", ".md", ".csv"} - {blocked}
    if more:
        assert json.loads(ran.out)["written"] == (None if blocked == ".toml" else "a.toml")
    else:
        assert ran.out.startswith("It meets the target")
        assert ("Wrote a.toml" in ran.out) == (blocked != ".toml")


def test_a_file_named_twice_is_written_once_and_an_impossible_name_is_a_clear_error(command):
    assert (command("sim", "duel.toml", "--fights", 5, *SAVES, *SAVES).code, written()) == (
        0,
        {".md", ".csv"},
    )
    ran = command("sim", "duel.toml", "--fights", 5, "--save", "x" * 300 + ".md")
    assert (ran.code, "Nothing was written" in ran.err, "of 5 fights" in ran.out) == (2, True, True)
