"""Each test has a scheduler and a worker of its own, as processes on loopback, so that it can kill them."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

import fracas
from fracas.analysis import cluster as joining
from lab_scenes import SHORT, short_duel

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="it pauses processes")]
ENDLESS = 10**9


class Dask(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, program, *options):
        words = [sys.executable, "-m", f"distributed.cli.dask_{program}", "--host", "127.0.0.1", *options]
        words += [
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            self.folder / "at",
        ]
        process = self.enter_context(subprocess.Popen(words, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process

    def add_worker(self):
        self.worker = self.start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", self.folder)


@pytest.fixture
def dask(tmp_path):
    with Dask(tmp_path) as made:
        made.scheduler = made.start("scheduler", "--port", "0")
        made.add_worker()
        with Client(scheduler_file=str(tmp_path / "at"), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
            made.address = client.scheduler.address
        yield made


def once(action, past=0):
    waiting = [action]
    return lambda share: waiting.pop()() if waiting and share > past else None


def test_losing_the_scheduler_prints_and_saves_what_was_played(dask, tmp_path):
    (tmp_path / "duel.toml").write_text(SHORT)
    words = ["sim", tmp_path / "duel.toml", "--fights", str(ENDLESS), "--json", "--save", tmp_path / "a.md"]
    words = [sys.executable, "-m", "fracas", *words, "--cluster", dask.address]
    sim = dask.enter_context(
        subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    )
    dask.callback(sim.kill)
    with Client(dask.address, set_as_default=False) as client:
        while sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) < 5:
            assert sim.poll() is None
            time.sleep(0.1)
    dask.scheduler.kill()
    out, err = sim.communicate(timeout=60)

    lost, result = f"The Dask scheduler at {dask.address} was lost.", json.loads(out)
    assert [line for line in err.splitlines() if "not compiled" not in line] == [lost]
    assert (sim.returncode, result["interrupted"], result["failure"]) == (2, True, lost)
    assert 0 < result["fights"] == sum(each["count"] for each in result["lengths"].values())
    assert f"Stopped early. {lost}" in (tmp_path / "a.md").read_text()


def test_a_sweep_that_loses_its_scheduler_shows_no_half_played_point(dask):
    with pytest.raises(fracas.ClusterLost, match="was lost"):
        fracas.sweep(
            short_duel(),
            ["Rook.health=20,50"],
            fights=ENDLESS,
            cluster=dask.address,
            progress=once(dask.scheduler.kill),
        )


def test_a_comparison_keeps_its_last_whole_pass(dask):
    lose = once(dask.scheduler.kill, past=0.151)
    result = fracas.compare(short_duel(), ["variable-damage"], seed=1, cluster=dask.address, progress=lose)
    assert (result.interrupted, "was lost" in result.failure, result.fights) == (True, True, 2000)


def test_a_scheduler_that_falls_silent_counts_as_lost(dask, monkeypatch):
    def pause():
        monkeypatch.setattr(joining, "SECONDS_TO_CONNECT", 0.5)
        dask.scheduler.send_signal(signal.SIGSTOP)

    result = fracas.simulate(short_duel(), ENDLESS, cluster=dask.address, progress=once(pause))
    assert "was lost" in result.failure


def test_with_no_worker_left_it_says_that_it_waits_and_then_gives_up(dask, monkeypatch):
    monkeypatch.setattr(joining, "SECONDS_BETWEEN_CHECKS", 0.2)
    monkeypatch.setattr(joining, "SECONDS_FOR_A_WORKER", 3)
    said = []
    result = fracas.simulate(
        short_duel(), ENDLESS, cluster=dask.address, progress=once(dask.worker.kill), notify=said.append
    )
    assert said[-1] == f"The cluster at {dask.address} has no workers left. Waiting up to 3 seconds for one."
    assert said.count(said[-1]) == 1
    assert (result.fights > 0, "has had no workers for 3 seconds" in result.failure) == (True, True)


def test_a_worker_that_joins_in_time_finishes_the_job(dask, monkeypatch):
    monkeypatch.setattr(joining, "SECONDS_FOR_A_WORKER", 120)
    first = dask.worker

    def replace_it(news):
        if "no workers left" in news:
            dask.add_worker()

    how = {"cluster": dask.address, "progress": once(first.kill), "notify": replace_it}
    assert fracas.simulate(short_duel(), 2000, seed=1, **how) == fracas.simulate(short_duel(), 2000, seed=1)
    assert dask.worker is not first


def test_a_worker_that_falls_silent_is_not_waited_for_without_end(dask, monkeypatch):
    def pause():
        for name, seconds in {"BETWEEN_CHECKS": 0.2, "BEFORE_SAYING": 0.2, "FOR_A_RESULT": 3}.items():
            monkeypatch.setattr(joining, f"SECONDS_{name}", seconds)
        dask.worker.send_signal(signal.SIGSTOP)

    said = []
    result = fracas.simulate(
        short_duel(), ENDLESS, cluster=dask.address, progress=once(pause), notify=said.append
    )
    assert ("busy or stuck" in said[-1], "finished no fight in 3 seconds" in result.failure) == (True, True)

    monkeypatch.setattr(joining, "SECONDS_TO_CONNECT", 2)
    with pytest.raises(fracas.BadInput, match=r"A worker .* does not answer"):
        fracas.simulate(short_duel(), cluster=dask.address)
