"""The lab's jobs, run in another process so that the table never waits for them."""

from __future__ import annotations

import pickle
import secrets
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from threading import Event
from typing import Annotated, Literal

import cloudpickle
from cachetools import FIFOCache
from pydantic import BaseModel, Field

import fracas
from fracas.analysis.balancing.target import USUAL
from fracas.analysis.highlights import Highlight
from fracas.analysis.process_pool import ProcessPool
from fracas.analysis.simulation import quick_count
from fracas.analysis.whole_fight import STATES
from fracas.analysis.workers import How
from fracas.core.errors import BadInput
from fracas.core.game import find_game
from fracas.core.sheets import Encounter
from fracas.reports.lab.balance import tuned_file
from fracas.reports.lab.describing import Result
from fracas.reports.lab.saved import as_fragment, as_page
from fracas.web.jobs.progress import SharedProgress

MOST_KEPT = 12
NICENESS = 10
SECONDS_TO_STOP = 5.0
Words = Annotated[str, Field(max_length=300)]


class LabRequest(BaseModel):
    """What the GM has asked for. A blank number is left to the lab."""

    tool: Literal["sim", "odds", "compare", "balance", "sweep"]
    campaign: Words = ""
    seed: int | None = None
    fights: int | None = None
    states: int | None = None
    within: float = 0.5
    target: Words = ""
    rules: Annotated[list[Words], Field(max_length=200)] = []
    levers: Annotated[list[Words], Field(max_length=20)] = []
    round_robin: bool = False


@dataclass(frozen=True)
class LabResult:
    """A finished job's report: as part of the lab's page, as a page to save, and as CSV."""

    fragment: str
    page: str
    sheet: bytes
    seed: int = 0
    stories: dict[str, Highlight] = field(default_factory=dict)
    tuned: list[str] = field(default_factory=list)
    """An encounter file for each answer."""


@dataclass(frozen=True)
class Experiment:
    """One job of the lab, running or finished."""

    id: str
    name: str
    encounter: Encounter
    request: LabRequest
    result: Future[LabResult]


class Lab:
    """Runs the GM's jobs one at a time, and keeps the latest. A new job stops the one that is running."""

    def __init__(self) -> None:
        self._process = ProcessPool(niceness=NICENESS)
        self._experiments = FIFOCache[str, Experiment](MOST_KEPT)
        self._latest = 0

    @cached_property
    def _progress(self) -> SharedProgress:
        """Made for the first job, since shared memory starts a process to look after it."""
        return SharedProgress()

    def start(self, name: str, encounter: Encounter, unhurt: Encounter, request: LabRequest) -> Experiment:
        """`unhurt` is the encounter without a campaign's wounds, from which tuned files are written."""
        self.stop()
        self._latest += 1
        packed = cloudpickle.dumps((encounter, unhurt))
        result = self._process.submit(_run, self._progress, self._latest, name, packed, request)
        experiment = Experiment(secrets.token_hex(6), name, encounter, request, result)
        self._experiments[experiment.id] = experiment
        return experiment

    def warm_up(self, system: str) -> None:
        """The process takes over a second to start, which it can do while the GM fills in the form."""
        self._process.submit(_get_ready, system)

    def share_done(self) -> float:
        return self._progress.share_done(self._latest)

    def find(self, id: str) -> Experiment:
        if id not in self._experiments:
            raise BadInput("That result is no longer kept. Run it again.")
        return self._experiments[id]

    def stop(self) -> None:
        self._progress.stop_up_to(self._latest)

    def close(self) -> None:
        with closing(self._process):
            if self._experiments:
                self.stop()
                # A job that is given time to stop cleans up after its own workers.
                wait([each.result for each in self._experiments.values()], SECONDS_TO_STOP)
                self._progress.close()


def _get_ready(system: str) -> None:
    find_game(system)
    import_module("fracas.reports.lab.charts")


def _run(progress: SharedProgress, number: int, name: str, packed: bytes, request: LabRequest) -> LabResult:
    stop = Event()

    def note(share: float) -> None:
        progress.report(number, share)
        if progress.is_stopped(number):
            stop.set()

    encounter, unhurt = pickle.loads(packed)
    result = _result(encounter, request, {"workers": None, "progress": note, "stop": stop})
    report = fracas.report(result, encounter, name)
    fragment = as_fragment(report)
    laid_out = LabResult(str(fragment), as_page(report.title, fragment), fracas.as_csv(report))
    if isinstance(result, fracas.Simulation):
        return replace(laid_out, seed=result.seed, stories=result.stories)
    if isinstance(result, fracas.Balance):
        return replace(
            laid_out,
            tuned=[tuned_file(unhurt, each, result.target) for each in result.answers if each.changes],
        )
    return laid_out


def _result(encounter: Encounter, request: LabRequest, how: How) -> Result:
    seed, fights = request.seed, request.fights
    match request.tool:
        case "sim":
            return fracas.simulate(
                encounter, quick_count(encounter) if fights is None else fights, seed=seed, **how
            )
        case "odds":
            return fracas.fight_odds(
                encounter, states=STATES if request.states is None else request.states, seed=seed, **how
            )
        case "compare":
            return fracas.compare(
                encounter,
                request.rules,
                within=request.within / 100,
                round_robin=request.round_robin,
                seed=seed,
                **how,
            )
        case "balance":
            return fracas.balance(
                encounter, request.target or USUAL, request.levers, fights=fights, seed=seed, **how
            )
        case "sweep":
            return fracas.sweep(encounter, request.levers, fights=fights, seed=seed, **how)
