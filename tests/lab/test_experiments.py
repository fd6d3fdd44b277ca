import time
from contextlib import closing
from multiprocessing import active_children

import pytest

from fracas.analysis.process_pool import WorkerLost
from fracas.web.jobs.experiments import Lab, LabRequest
from lab_scenes import short_duel

pytestmark = pytest.mark.slow

PATIENCE = 60


def test_the_browsers_lab_starts_again_after_its_process_is_ended():
    duel, others = short_duel(), set(active_children())
    with closing(Lab()) as lab:
        lost = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=10**8))
        [process] = set(active_children()) - others
        process.terminate()
        with pytest.raises(WorkerLost):
            lost.result.result(PATIENCE)
        again = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=1))
        assert "of 1 fight" in again.result.result(PATIENCE).fragment


def test_a_job_shows_its_progress_and_is_stopped_by_the_next():
    duel = short_duel()
    with closing(Lab()) as lab:
        endless = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=10**8))
        deadline = time.monotonic() + PATIENCE
        while not lab.share_done() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert 0 < lab.share_done() < 0.5
        short = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=300))
        assert "of 300 fights" in short.result.result(PATIENCE).fragment
        assert endless.result.result(0).stories
