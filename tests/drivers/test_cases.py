"""Encounters whose answers were worked out apart from Fracas."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import fracas

pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent.parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text())


def cases(command):
    return [pytest.param(case, id=case["name"]) for case in CASES if case["args"][0] == command]


@pytest.mark.parametrize("case", cases("odds"))
def test_one_attack(command, case):
    _, file, *flags = case["args"]
    found, expected = command("odds", FOLDER / file, *flags, "--json").json, case["expect"]
    assert Fraction(found["hit"]) == Fraction(expected["hit"])
    assert found["damage"] == {amount: p for amount, p in expected["damage"].items() if Fraction(p)}
    assert found["effects"].get("stunned") == expected.get("stunned")


@pytest.mark.parametrize("case", cases("sim"))
def test_a_duel(command, case):
    # The slack is over four standard errors. Uncompiled, a fiftieth of the fights needs seven times as much.
    fights, slack = (200_000, 1) if fracas.COMPILED else (4000, 7)
    found = command("sim", FOLDER / case["args"][1], "--fights", fights, "--seed", 1, "--json").json
    assert found["wins"]["heroes"]["p"] == pytest.approx(case["expect"]["heroes_win"], abs=0.005 * slack)
    assert found["mean_rounds"] == pytest.approx(case["expect"]["mean_rounds"], rel=0.01 * slack)


@pytest.mark.parametrize("case", cases("sim"))
def test_a_duel_exactly(command, case):
    if not fracas.COMPILED and not any(word in case["name"] for word in ("core", "beasts")):
        pytest.skip("too slow uncompiled")
    found = command("odds", FOLDER / case["args"][1], "--json").json
    assert found["method"] == "exact"
    assert found["wins"]["heroes"]["p"] == pytest.approx(case["expect"]["heroes_win"], abs=1e-8)
    assert found["mean_rounds"] == pytest.approx(case["expect"]["mean_rounds"], abs=1e-6)
