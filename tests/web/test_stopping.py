"""However the server ends, it leaves no process behind."""

import os
import signal
import time

import psutil
import pytest

from web_staging import Server, fetch

pytestmark = pytest.mark.slow

PATIENCE = 60


def still_running(processes):
    running = []
    for each in processes:
        try:
            running += [each] if each.status() != psutil.STATUS_ZOMBIE else []
        except psutil.NoSuchProcess:
            continue
    return running


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(os.name != "posix" or (os.cpu_count() or 1) < 2, reason="it signals a job with workers")
@pytest.mark.parametrize("way", ["SIGINT", "SIGKILL"])
def test_a_server_that_is_ended_during_a_lab_job_leaves_no_process(way, tmp_path):
    server = Server(tmp_path)
    try:
        job = fetch(f"{server.home}/experiment?name=rooftop-duel", {"tool": "sim", "fights": 10**9})
        assert job.status == 200, job.text
        process = psutil.Process(server.process.pid)
        wait_until(lambda: any(lab.children() for lab in process.children()))
        started = process.children(recursive=True)
        # A terminal sends Ctrl-C to every process of the job.
        for each in [process, *started] if way == "SIGINT" else [process]:
            each.send_signal(getattr(signal, way))
        server.process.wait(PATIENCE)
        wait_until(lambda: not still_running(started))
    finally:
        server.kill()
    assert "Traceback" not in server.errors()
    assert way == "SIGKILL" or not server.errors()
