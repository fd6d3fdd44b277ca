import os
import signal

import pytest
from distributed import Client, LocalCluster

import fracas
from fracas.analysis import cluster as joining
from lab_scenes import GANG, idle_rule, short_duel

pytestmark = pytest.mark.slow

PRIVATE = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=2, **PRIVATE) as made:
        yield made


def test_a_seed_gives_the_same_numbers_on_a_cluster_and_on_two_workers(cluster):
    duel, gang = short_duel(own_rules=[idle_rule(1)]), fracas.loads(GANG)
    jobs = [
        lambda **how: fracas.compare(duel, ["idle-1", "variable-damage"], within=0.05, seed=1, **how),
        lambda **how: fracas.balance(gang, "win 85-97%", ["Dr. Rook.count"], fights=300, seed=1, **how),
    ]
    for job in jobs:
        assert job(cluster=cluster.scheduler_address) == job(workers=2) == job()


def test_a_worker_that_is_killed_loses_no_fights(cluster):
    with Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill_one(share):
        if share > 0.1 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    fights = 400_000 if fracas.COMPILED else 20_000
    shaken = fracas.simulate(
        short_duel(), fights, seed=1, cluster=cluster.scheduler_address, progress=kill_one
    )
    assert not victims
    assert shaken == fracas.simulate(short_duel(), fights, seed=1)


def test_a_cluster_that_has_gone_is_a_clear_error(command, monkeypatch):
    with LocalCluster(n_workers=0, **PRIVATE) as empty:
        address = empty.scheduler_address
        assert "has no workers" in command("sim", "nod-duel", "--cluster", address).err
    monkeypatch.setattr(joining, "SECONDS_TO_CONNECT", 0.2)
    ran = command("sim", "nod-duel", "--cluster", address)
    assert (ran.code, "No Dask scheduler answers" in ran.err) == (2, True)
