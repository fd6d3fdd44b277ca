"""The game in the manual, installed as another package would be."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parent.parent.parent / "docs" / "adding-a-game.md"
DUEL = 'system = "scrap"\nfighters = [{name = "A", side = "us", guard = 16}, {name = "B", side = "them"}]'


@pytest.fixture
def python(tmp_path):
    (tmp_path / "scrap.py").write_text(re.search(r"```py\n(.*?)```", PAGE.read_text(), re.DOTALL)[1])
    (tmp_path / "duel.toml").write_text(DUEL)
    metadata = tmp_path / "scrap-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: scrap\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[fracas.games]\nscrap = scrap:GAME\n")
    paths = [tmp_path, Path(__file__).parent.parent, *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in paths)}
    return lambda *words: subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=environment)


def test_the_commands_play_it(python):
    odds = python("-m", "fracas", "odds", "duel.toml", "--attacker", "B", "--target", "A", "--json")
    assert json.loads(odds)["damage"] == {"0": "3/4"} | dict.fromkeys("123456", "1/24")
    sim = python("-m", "fracas", "sim", "duel.toml", "--fights", "3000", "--workers", "2", "--json")
    assert json.loads(sim)["wins"]["us"]["low"] > 0.7


def test_it_keeps_the_contract(python):
    script = "import fracas, contract_checks as c; e = fracas.load('duel.toml')"
    assert (
        python("-c", f"{script}; c.check_twins(e, 1); c.check_random_play(e, 1); print('kept')").strip()
        == b"kept"
    )
