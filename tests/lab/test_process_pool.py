import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from fracas.analysis.process_pool import ProcessPool, WorkerLost
from samples import DUEL

pytestmark = pytest.mark.slow

PATIENCE = 60
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


@pytest.fixture
def pool():
    with closing(ProcessPool()) as pool:
        yield pool


def has_ended(process):
    deadline = time.monotonic() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
    return True


def test_a_tasks_error_reaches_the_caller_and_the_worker_lives_on(pool):
    worker = pool.submit(os.getpid).result(PATIENCE)
    with pytest.raises(ZeroDivisionError):
        pool.submit(lambda: 1 / 0).result(PATIENCE)
    assert pool.submit(os.getpid).result(PATIENCE) == worker != os.getpid()


def test_a_crash_costs_one_task(pool):
    with pytest.raises(WorkerLost):
        pool.submit(os._exit, 1).result(PATIENCE)
    assert pool.submit(abs, -2).result(PATIENCE) == 2


@posix_only
def test_closing_ends_a_worker_that_hangs_and_fails_every_task_that_waits(pool):
    worker = psutil.Process(pool.submit(os.getpid).result(PATIENCE))
    worker.suspend()
    tasks = [pool.submit(len, bytes(1_000_000)) for _ in range(6)]  # More than the pipe holds.
    time.sleep(0.1)
    pool.close()
    assert [type(task.exception(0)) for task in tasks] == [WorkerLost] * 6
    assert not worker.is_running()


def test_what_a_task_prints_is_not_lost(capfd):
    with closing(ProcessPool()) as pool:
        pool.submit(print, "from a rule").result(PATIENCE)
    assert capfd.readouterr() == ("from a rule\n", "")


def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = """
import os, time
from fracas.analysis.process_pool import ProcessPool
pool = ProcessPool()
print(pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 600).result()
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        assert has_ended(worker)


@posix_only
def test_ctrl_c_never_reaches_a_worker_even_while_it_starts():
    script = f"""
import multiprocessing, os, time
from fracas.analysis.process_pool import ProcessPool
task = (pool := ProcessPool()).submit(abs, -2)
[worker] = multiprocessing.active_children()
while not task.done():
    os.kill(worker.pid, {signal.SIGINT:d})
    time.sleep(0.005)
print(task.result())
pool.close()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.stdout, ran.stderr) == ("2\n", "")


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    job = f"fracas.simulate(fracas.loads({DUEL!r}), 3000, workers=2)"
    script.write_text(f"import fracas\nprint('begun')\nprint({job}.fights)")
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.stdout, ran.stderr) == ("begun\n3000\n", "")
