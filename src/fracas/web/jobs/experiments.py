"""The lab's jobs, run in another process so that the table never waits for them."""

from __future__ import annotations

import pickle
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from importlib import import_module
from multiprocessing import get_context
from threading import Event
from typing import Annotated, Any, Literal, TypeVar

import cloudpickle
from pydantic import BaseModel, Field

import fracas
from fracas.analysis.balancing.target import USUAL
from fracas.analysis.highlights import Highlight
from fracas.analysis.simulation import quick_count
from fracas.analysis.whole_fight import STATES
from fracas.analysis.workers import How, become_a_helper
from fracas.core.errors import BadInput
from fracas.core.game import find_game
from fracas.core.sheets import Encounter
from fracas.reports.lab.balance import tuned_file
from fracas.reports.lab.describing import Result
from fracas.reports.lab.saved import as_fragment, as_page

T = TypeVar("T")
MOST_KEPT = 12
NICENESS = 10
Words = Annotated[str, Field(max_length=300)]

_done: Any
_stopping: Any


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
    fragment: str
    page: str
    sheet: bytes
    seed: int = 0
    stories: dict[str, Highlight] = field(default_factory=dict)
    tuned: list[str] = field(default_factory=list)
    """An encounter file for each answer."""


@dataclass(frozen=True)
class Experiment:
    id: str
    name: str
    encounter: Encounter
    order: LabRequest
    findings: Future[LabResult]


class Lab:
    """One job runs at a time, and a new one stops it."""

    def __init__(self) -> None:
        context = get_context("spawn")
        # The number of the job that is running with its share that is done, and the last to be stopped.
        self._done, self._stopping = context.Value("d", 0, lock=False), context.Value("q", 0, lock=False)
        self._pool: ProcessPoolExecutor | None = None
        self._experiments: dict[str, Experiment] = {}
        self._started = 0

    def start(self, name: str, encounter: Encounter, unhurt: Encounter, order: LabRequest) -> Experiment:
        self.stop()
        self._started += 1
        task = (self._started, name, cloudpickle.dumps((encounter, unhurt)), order)
        experiment = Experiment(secrets.token_hex(6), name, encounter, order, self._submit(_run, *task))
        self._experiments[experiment.id] = experiment
        if len(self._experiments) > MOST_KEPT:
            del self._experiments[next(iter(self._experiments))]
        return experiment

    def warm_up(self, system: str) -> None:
        """The process takes over a second to start, which it can do while the GM fills in the form."""
        self._submit(_get_ready, system)

    def _submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        try:
            return self._process().submit(work, *arguments)
        except BrokenProcessPool:  # It was ended while nobody was looking.
            self._pool = None
            return self._process().submit(work, *arguments)

    def _process(self) -> ProcessPoolExecutor:
        self._pool = self._pool or ProcessPoolExecutor(
            1, get_context("spawn"), _start, (self._done, self._stopping)
        )
        return self._pool

    def share_done(self) -> float:
        return max(float(self._done.value) - self._started, 0)

    def find(self, id: str) -> Experiment:
        if id not in self._experiments:
            raise BadInput("That result is no longer kept. Run it again.")
        return self._experiments[id]

    def stop(self) -> None:
        self._stopping.value = self._started

    def close(self) -> None:
        self.stop()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _start(done: Any, stopping: Any) -> None:
    global _done, _stopping
    _done, _stopping = done, stopping
    become_a_helper(NICENESS)


def _get_ready(system: str) -> None:
    find_game(system)
    import_module("fracas.reports.lab.charts")


def _run(number: int, name: str, packed: bytes, order: LabRequest) -> LabResult:
    stop = Event()

    def note(share: float) -> None:
        _done.value = number + min(share, 0.999)
        if _stopping.value >= number:
            stop.set()

    encounter, unhurt = pickle.loads(packed)
    result = _result(encounter, order, {"workers": None, "progress": note, "stop": stop})
    report = fracas.report(result, encounter, name)
    fragment = as_fragment(report)
    findings = LabResult(str(fragment), as_page(report.title, fragment), fracas.as_csv(report))
    if isinstance(result, fracas.Simulation):
        return replace(findings, seed=result.seed, stories=result.stories)
    if isinstance(result, fracas.Balance):
        return replace(
            findings,
            tuned=[tuned_file(unhurt, each, result.target) for each in result.answers if each.changes],
        )
    return findings


def _result(encounter: Encounter, order: LabRequest, how: How) -> Result:
    seed, fights = order.seed, order.fights
    match order.tool:
        case "sim":
            return fracas.simulate(
                encounter, quick_count(encounter) if fights is None else fights, seed=seed, **how
            )
        case "odds":
            return fracas.fight_odds(
                encounter, states=STATES if order.states is None else order.states, seed=seed, **how
            )
        case "compare":
            return fracas.compare(
                encounter,
                order.rules,
                within=order.within / 100,
                round_robin=order.round_robin,
                seed=seed,
                **how,
            )
        case "balance":
            return fracas.balance(
                encounter, order.target or USUAL, order.levers, fights=fights, seed=seed, **how
            )
        case "sweep":
            return fracas.sweep(encounter, order.levers, fights=fights, seed=seed, **how)
