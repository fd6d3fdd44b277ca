import json
import signal
import sys
import uuid
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

import fracas
from fracas.core.engine import seeded

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Each starts a program of its own, so any test that uses one is slow.
SLOW_FIXTURES = {"browser", "own_server"}

# Tests that are run in the background ignore Ctrl-C, and so would every program that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A test that gives no seed gets the same ones on every run. It is set before any module imports the name.
SEEDS = Random()
seeded.fresh_seed = lambda: SEEDS.randrange(1_000_000)


def pytest_addoption(parser):
    parser.addoption("--compiled", action="store_true", help="refuse to run on an uncompiled engine")
    parser.addoption("--bare", metavar="VENV", help="a venv that holds only the wheel and what it declares")
    parser.addoption("--update-golden", action="store_true", help="rewrite the golden transcripts")


def pytest_configure(config):
    if config.getoption("--compiled") and not fracas.COMPILED:
        raise pytest.UsageError(f"the engine in {fracas.__file__} is not compiled")


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def own_saves(monkeypatch, tmp_path_factory):
    """No test can reach the fights of whoever runs it."""
    monkeypatch.setenv("FRACAS_DATA", str(tmp_path_factory.getbasetemp() / "saves" / uuid.uuid4().hex))


@pytest.fixture(autouse=True)
def same_seeds():
    SEEDS.seed(0)


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `fracas` with these arguments, in this process."""
    from fracas.cli.main import main

    def run(*arguments):
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.setattr(sys, "argv", ["fracas", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return run
