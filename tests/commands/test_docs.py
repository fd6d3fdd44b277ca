"""The examples in the README and the manual run."""

import re
import shlex
import sys
import tomllib
from io import StringIO
from pathlib import Path

import pytest

import fracas
from fracas.core.game import find_game, game_ids
from fracas.core.plugins import GROUP
from fracas.reports.reference import as_markdown
from fracas.systems.faserip.engine.hooks import FaseripRule

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent.parent
DOCS = ROOT / "docs"
# A block whose first line is a comment such as "# ours.toml" is a file that the page's other examples use.
FILE_NAME = re.compile(r"# ([\w-]+\.(?:toml|py|txt|csv))\n")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
    return [pytest.param(page, id=page.name) for page in pages if blocks(page, language)]


@pytest.fixture
def beside_its_files(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FRACAS_DATA", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", StringIO())
    for block in blocks(page, "(?:toml|python|text)"):
        if named := FILE_NAME.match(block):
            Path(named[1]).write_text(block[named.end() :], encoding="utf-8")


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, command, beside_its_files, monkeypatch):
    """The lines that start with ">" are typed into the command above them."""
    for example in "".join(blocks(page, "console")).split("$ fracas ")[1:]:
        line, *typed = example.splitlines()
        monkeypatch.setattr(sys, "stdin", StringIO("".join(f"{each.removeprefix('> ')}\n" for each in typed)))
        ran = command(*shlex.split(line))
        assert (ran.code, bool(ran.out)) == (0, True), f"{line}\n{ran.err}"
    if page.name == "tutorial.md":
        assert "Health 65 of 90" in command("campaign", "harbor", "--json").json["party"]["Marlin"]
        recap = command("saves", "recap", "docks").out
        assert ("rolls 61" in recap, "rolls 17" in recap, "blinded" in recap) == (True, False, True)


@pytest.mark.parametrize("page", pages_with("python"))
def test_python(page, capsys, beside_its_files):
    exec(
        "".join(each for each in blocks(page, "python") if not FILE_NAME.match(each)), {"__name__": "manual"}
    )
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", [DOCS / "house-rules.md"], ids=[""])
def test_every_house_rule_that_the_manual_writes_fires(page, command, beside_its_files):
    options = ["--rules", "tuesday.toml", "--rules", "rage.py", "--fights", "300", "--seed", "1", "--json"]
    fired = {id: use["fired"] for id, use in command("sim", "street-fight", *options).json["rules"].items()}
    assert set(fired) == {"variable-damage", "rage", "haymaker", "last-stand", "glass-jaw", "hard-knocks"}
    assert all(fired.values()), fired


def test_the_manual_names_every_hook_and_the_entry_point():
    page = DOCS / "house-rules.md"
    table = page.read_text(encoding="utf-8").partition("| Stage |")[2].partition("\n\n")[0]
    members = {name for name, each in vars(FaseripRule).items() if callable(each) and name[0] != "_"}
    assert set(re.findall(r"`(\w+)`", table)) == members - {"track", "includes"}
    assert GROUP in tomllib.loads(blocks(page, "toml")[-1])["project"]["entry-points"]


def test_the_encounter_in_the_manual_is_valid():
    assert fracas.narrate(fracas.loads(blocks(DOCS / "encounters.md", "toml")[0]), seed=1).rounds


def test_the_areas_in_the_manual_are_valid():
    text = blocks(DOCS / "encounters.md", "toml")[0] + blocks(DOCS / "faserip.md", "toml")[0]
    assert fracas.loads(text).area_names() == ["Street", "Roof"]


def test_the_rules_reference_is_up_to_date(request):
    games = sorted(game_ids(), key=lambda id: id != "faserip")
    page, text = DOCS / "rules-reference.md", as_markdown(find_game(id).reference() for id in games)
    if request.config.getoption("--update-golden"):
        page.write_text(text, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == text, "run pytest --update-golden"
