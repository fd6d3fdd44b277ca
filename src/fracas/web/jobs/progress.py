"""How far the lab's job has got, and whether to stop it, in memory that two processes share."""

from __future__ import annotations

from multiprocessing.shared_memory import ShareableList

_REACHED, _LAST_STOPPED = range(2)


class SharedProgress:
    """Jobs are numbered from 1, so that one which is still stopping is never taken for the next."""

    def __init__(self) -> None:
        # _REACHED is the job's number plus its progress: 3.25 means that job 3 is a quarter done.
        self._numbers = ShareableList([0.0, 0.0])

    def report(self, job: int, share: float) -> None:
        self._numbers[_REACHED] = job + min(share, 0.999)

    def share_done(self, job: int) -> float:
        return max(self._numbers[_REACHED] - job, 0)

    def stop_up_to(self, job: int) -> None:
        self._numbers[_LAST_STOPPED] = float(job)

    def is_stopped(self, job: int) -> bool:
        return self._numbers[_LAST_STOPPED] >= job

    def close(self) -> None:
        """Called once, by the process that made it."""
        self._numbers.shm.close()
        self._numbers.shm.unlink()
