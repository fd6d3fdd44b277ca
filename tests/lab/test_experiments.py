from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing import active_children

import pytest

from fracas.web.jobs.experiments import Lab, LabRequest
from lab_scenes import short_duel

PATIENCE = 60


def test_the_browsers_lab_starts_again_after_its_process_is_ended():
    duel, others = short_duel(), set(active_children())
    with closing(Lab()) as lab:
        lost = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=10**8))
        [process] = set(active_children()) - others
        process.kill()
        with pytest.raises(BrokenProcessPool):
            lost.findings.result(PATIENCE)
        again = lab.start("duel", duel, duel, LabRequest(tool="sim", fights=1))
        assert "of 1 fight" in again.findings.result(PATIENCE).fragment
