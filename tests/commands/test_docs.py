"""The examples in the README and the manual run."""

import re
import shlex
from pathlib import Path

import pytest

import fracas

ROOT = Path(__file__).parent.parent.parent


def blocks(language):
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        if found := re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            yield pytest.param(found, id=page.name)


@pytest.mark.parametrize("page", list(blocks("console")))
def test_commands(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(page).splitlines():
        ran = command(*shlex.split(line.removeprefix("$ fracas ")))
        assert (ran.code, bool(ran.out)) == (0, True), line


@pytest.mark.parametrize("page", list(blocks("python")))
def test_python(page, capsys):
    exec("".join(page), {"__name__": "manual"})
    assert capsys.readouterr().out


def test_the_encounter_in_the_manual_is_valid():
    page = (ROOT / "docs" / "encounters.md").read_text(encoding="utf-8")
    assert fracas.narrate(fracas.loads(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]), seed=1).rounds
