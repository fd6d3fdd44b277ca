import csv
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from lab_scenes import SHORT

NAME, SIDE = "=<img src=x>$a^$", "@<b>them"
LEVER = f"{NAME}.health=20,50"
COMMANDS = {
    "sim": ["--fights", 200],
    "odds": [],
    "compare": ["--rule", "variable-damage", "--within", 10],
    "compare many": ["--rule", "variable-damage,soak,piercing,agile-characters", "--within", 10],
    "balance": ["--target", "win over 80%", "--vary", LEVER, "--fights", 200],
    "sweep": [LEVER, "--fights", 100],
    "sweep two": [LEVER, "Anvil.health=20,50", "--fights", 100],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(SHORT.replace("Rook", NAME).replace("villains", SIDE))
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_each_answer_leads_names_its_tactics_and_is_saved_with_names_as_text(name, command, folder):
    ran = command(
        name.split()[0],
        "duel.toml",
        *COMMANDS[name],
        "--seed",
        1,
        "--save",
        "a.html",
        "--save",
        "a.csv",
        "--save",
        "a.md",
    )
    assert ran.code == 0, ran.err
    told, page = " ".join(ran.out.split()), (folder / "a.html").read_text(encoding="utf-8")
    assert "Everyone uses plain tactics." in told
    assert told.startswith(re.search(r'class="answer">([\w ]+)', page)[1])

    assert not re.search(r"<img src=x|<b>|<script|<link|https?:", page)
    charts = [ElementTree.fromstring(b64decode(each)) for each in re.findall(r'base64,([^"]+)', page)]
    assert charts
    assert all("".join(chart.itertext()).strip() for chart in charts)

    assert not re.search(r"(?<!\\)[<$]", (folder / "a.md").read_text(encoding="utf-8"))

    with (folder / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert any(cell.startswith("'") or NAME in cell for cell in cells)
    assert not [cell for cell in cells if re.match(r"[=@+]|-\D", cell)]


@pytest.mark.parametrize(
    ("path", "message"),
    [("duel.toml", "must end in"), ("roster.csv", "exists already"), ("no/a.csv", "no such folder")],
)
def test_saving_is_checked_before_the_work(path, message, command, folder):
    (folder / "roster.csv").write_text("mine")
    ran = command("sim", "duel.toml", "--fights", 10**10, "--save", path)
    assert (ran.code, message in ran.err, (folder / "roster.csv").read_text()) == (2, True, "mine")
