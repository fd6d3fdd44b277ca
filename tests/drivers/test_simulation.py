import math
import multiprocessing
import os
import signal
import tracemalloc
from threading import Event

import pytest

import fracas
from fracas.analysis import local_pool
from fracas.analysis.intervals import chance, mean
from samples import DUEL


@pytest.mark.slow
@pytest.mark.parametrize("name", ["street-fight", "harbor-standoff"] if fracas.COMPILED else ["street-fight"])
def test_a_seed_gives_one_result_on_any_number_of_workers(name):
    encounter = fracas.load(name)
    alone = fracas.simulate(encounter, 1500, seed=4)
    assert fracas.simulate(encounter, 1500, seed=4, workers=3) == alone
    assert fracas.simulate(encounter, 1500, seed=5).attacks != alone.attacks


@pytest.mark.slow
def test_killing_a_helper_loses_no_fights():
    killed, said = [], []

    def kill_helpers(share):
        for helper in multiprocessing.active_children():
            helper.terminate()
            killed.append(helper)

    duel = fracas.loads(DUEL)
    shaken = fracas.simulate(duel, 6000, seed=1, workers=2, progress=kill_helpers, notify=said.append)
    assert killed
    assert ["A worker process was lost" in each for each in said] == [True]
    assert shaken == fracas.simulate(duel, 6000, seed=1)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it pauses a process")
@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_helper_that_hangs_holds_up_neither_the_job_nor_a_stop(is_stopped, monkeypatch):
    for name, seconds in {"BEFORE_SAYING": 0.1, "TO_ANSWER": 1}.items():
        monkeypatch.setattr(local_pool, f"SECONDS_{name}", seconds)
    others, paused, said, stop = {*multiprocessing.active_children()}, set(), [], Event()

    def pause_helpers(share):
        for helper in {*multiprocessing.active_children()} - others - paused:
            os.kill(helper.pid, signal.SIGSTOP)
            paused.add(helper)

    def notify(news):
        said.append(news)
        if is_stopped:
            stop.set()

    duel = fracas.loads(DUEL)
    result = fracas.simulate(duel, 3000, seed=1, workers=2, progress=pause_helpers, notify=notify, stop=stop)
    assert said[0].startswith("Waiting up to")
    assert result.interrupted if is_stopped else result == fracas.simulate(duel, 3000, seed=1)
    assert [helper.exitcode for helper in paused] == [-signal.SIGKILL]


def test_a_machine_with_no_room_for_a_helper_does_the_job_alone(monkeypatch, caplog):
    def refuse(process):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
    duel = fracas.loads(DUEL)
    assert fracas.simulate(duel, 500, seed=1, workers=2) == fracas.simulate(duel, 500, seed=1)
    assert "goes on in one process" in caplog.text


def test_stopping_reports_the_fights_that_are_done():
    stop = Event()
    result = fracas.simulate(fracas.loads(DUEL), 10**9, seed=1, progress=lambda share: stop.set(), stop=stop)
    assert result.interrupted
    assert result.fights == sum(wins.count for wins in result.wins.values()) + result.draws.count > 0


@pytest.mark.slow
def test_memory_does_not_grow_with_the_number_of_fights():
    encounter = fracas.loads(DUEL.replace('psyche = "', 'health = 5\npsyche = "'))
    peaks = []
    for fights in (1000, 2000, 12_000):
        tracemalloc.start()
        fracas.simulate(encounter, fights, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 20_000


def test_the_books_balance():
    result = fracas.simulate(fracas.loads(DUEL), 2000, seed=1)
    anvil, rook = result.fighters.values()
    assert (anvil.dealt, anvil.taken) == (rook.taken, rook.dealt)
    assert rook.knocked_out.count == result.wins["heroes"].count
    assert 0 < rook.dead.count < rook.knocked_out.count
    assert sum(length.count for length in result.lengths.values()) == 2000


@pytest.mark.slow
def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw():
    armored = DUEL.replace('body_armor = "Poor"', "").replace(
        'psyche = "', 'body_armor = "Shift Z"\npsyche = "'
    )
    for text in (armored, armored.replace('tactics = "plain"', "")):
        result = fracas.simulate(fracas.loads(text), 10, seed=1)
        assert (result.draws.p, result.mean_rounds) == (1, 100)


@pytest.mark.parametrize(("fights", "workers"), [(0, 1), (10**11, 1), (10, 0), (10, 1000)])
def test_impossible_jobs_are_refused(fights, workers):
    with pytest.raises(fracas.BadInput):
        fracas.simulate(fracas.loads(DUEL), fights, workers=workers)


def test_none_of_n_has_an_upper_bound():
    assert (chance(0, 1000).low, round(chance(0, 1000).high, 5)) == (0, 0.00383)
    assert (round(chance(1000, 1000).low, 5), chance(1000, 1000).high) == (0.99617, 1)


@pytest.mark.parametrize("p", [0.02, 0.3, 0.5])
def test_intervals_cover_the_truth_at_their_stated_rate(p):
    n = 500
    covering = [k for k in range(n + 1) if chance(k, n).low <= p <= chance(k, n).high]
    assert sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in covering) == pytest.approx(
        0.95, abs=0.015
    )


def test_a_mean_of_few_samples_has_students_interval():
    samples = [10, 12, 14]
    estimate = mean(sum(samples), sum(each * each for each in samples), 3)
    assert estimate.high == pytest.approx(12 + 4.3027 * 2 / math.sqrt(3), abs=1e-3)
    assert mean(5, 25, 1).high is None
