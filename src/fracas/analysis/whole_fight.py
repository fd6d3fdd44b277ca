"""The odds of a whole fight: exact if its states fit a budget, and otherwise sampled."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from math import ceil
from typing import Unpack

from fracas.analysis.engine.flow import Flow
from fracas.analysis.engine.packing import playback_of
from fracas.analysis.engine.state_graph import StateGraph
from fracas.analysis.simulation import Simulation, quick_count, simulate
from fracas.analysis.workers import How
from fracas.core.engine.participant import DEAD, DOWN, NOBODY
from fracas.core.errors import BadInput, Cancelled, TooBig
from fracas.core.left_out import left_out
from fracas.core.sheets import Encounter

STATES = 400_000
MEGABYTES = 1500
MOST_STATES = 1_000_000_000
# Reruns have a budget too, since a fight with few states can still have very many rolls in a step.
RERUNS_A_STATE = 10
STEPS_TO_SIZE_UP = 80_000
RERUNS_AT_A_TIME = 5000
# After this share of the budget, the states found so far are enough to judge the rest by.
TRIAL = 0.03
# Once the fight is this unlikely to be going on, the rest changes no digit that is reported.
ALL_BUT_OVER = 1e-13


@dataclass(frozen=True)
class Exactly:
    """A chance that has no interval. Like `Chance`, it is read as `.p`."""

    p: float


@dataclass(frozen=True)
class Fate:
    """The exact chances of how one fighter ends the fight."""

    side: str
    down: Exactly
    """Out of the fight at its end, and alive."""
    dead: Exactly


@dataclass(frozen=True)
class ExactOdds:
    """The exact chance of each outcome and each length of a fight."""

    states: int
    wins: dict[str, Exactly]
    draws: Exactly
    deaths: dict[str, Exactly]
    """By side, the chance that anyone on it dies."""
    mean_rounds: float
    lengths: dict[int, Exactly]
    fighters: dict[str, Fate]
    left_out: str
    method: str = "exact"


@dataclass(frozen=True)
class SampledOdds(Simulation):
    """A simulation, given in place of exact odds that would not fit the budget."""

    why: str = ""
    """What kept it from being exact."""
    method: str = "sampled"


def fight_odds(
    encounter: Encounter,
    *,
    states: int = STATES,
    megabytes: int = MEGABYTES,
    seed: int | None = None,
    **how: Unpack[How],
) -> ExactOdds | SampledOdds:
    """The chance of each outcome and each length, when everyone follows its tactics."""
    try:
        return exact_odds(encounter, states=states, megabytes=megabytes, **how)
    except TooBig as error:
        sampled = simulate(encounter, quick_count(encounter), seed=seed, **how)
        return SampledOdds(**vars(sampled), why=str(error))


def exact_odds(
    encounter: Encounter, *, states: int = STATES, megabytes: int = MEGABYTES, **how: Unpack[How]
) -> ExactOdds:
    """Raises `TooBig` past the budget. It runs in this process alone."""
    if not (1 <= states <= MOST_STATES and megabytes >= 1):
        raise BadInput(f"The budget must be from 1 to {MOST_STATES:,} states, and at least 1 MB.")
    fight = encounter.fight()
    solver = _Solver(StateGraph(fight), states, megabytes, how)
    while (flow := solver.solve()) is None:
        fight.restore_from(playback_of(solver.graph.states[0].packed))
        solver.graph = StateGraph(fight)
    return _summarize(encounter, flow)


@dataclass
class _Solver:
    """Finds a fight's states within a budget, and pushes the chances through them."""

    graph: StateGraph
    states: int
    megabytes: int
    how: How
    is_sized_up: bool = False

    def solve(self) -> Flow | None:
        """None if a rule asked for the number of a round that the graph merged with others."""
        if not self._explore():
            return None
        flow = Flow(self.graph)
        while not flow.is_over() and flow.going_on > ALL_BUT_OVER:
            if flow.is_between_rounds() and flow.round + 1 == self.graph.fight.max_rounds:
                flow.enter_the_last_round()
                if not self._explore():
                    return None
            flow.step()
            self._report_progress(1 - 0.1 * flow.going_on**0.1)
        return flow

    def _explore(self) -> bool:
        graph = self.graph
        while not (graph.is_complete() or graph.is_outdated()):
            graph.explore(ceil(RERUNS_AT_A_TIME / graph.work_a_rerun))
            self._size_up()
            if len(graph.states) > self.states:
                raise TooBig(f"This fight has over {self.states:,} states.")
            allowed = self.states * RERUNS_A_STATE
            foreseen = graph.work * len(graph.states) / (int(graph.explored) + 1)
            if graph.work > allowed or (graph.work > TRIAL * allowed and foreseen > 2 * allowed):
                raise TooBig(f"This fight has too many ways to roll for a budget of {self.states:,} states.")
            if graph.memory > self.megabytes << 20:
                raise TooBig(f"This fight's states need over {self.megabytes:,} MB.")
            self._report_progress(0.9 * int(graph.explored) / len(graph.states))
        return not graph.is_outdated()

    def _size_up(self) -> None:
        """A few random fights show a hopeless case far sooner than counting its states would."""
        if not self.is_sized_up and len(self.graph.states) > TRIAL * self.states:
            self.is_sized_up = True
            steps = min(STEPS_TO_SIZE_UP, self.states / 5) / self.graph.work_a_rerun
            if self.graph.likely_size(ceil(steps)) > self.states:
                raise TooBig(f"This fight looks to have over {self.states:,} states.")

    def _report_progress(self, share: float) -> None:
        if progress := self.how.get("progress"):
            progress(share)
        if (stop := self.how.get("stop")) and stop.is_set():
            raise Cancelled("Stopped.")


def _summarize(encounter: Encounter, flow: Flow) -> ExactOdds:
    seats, sides = encounter.seats(), encounter.sides
    alive = [seat for seat in seats if encounter.fighters[seat.sheet].starts != "dead"]
    sums: defaultdict[tuple[str, int], float] = defaultdict(float)
    for (winner, *statuses), p in flow.take_endings():
        dead = [seat for seat in alive if statuses[seat.number] == DEAD]
        for key in (
            ("wins", winner),
            *(("deadly", side) for side in {seat.side for seat in dead}),
            *(("dead", seat.number) for seat in dead),
            *(("down", seat.number) for seat in seats if statuses[seat.number] == DOWN),
        ):
            sums[key] += p

    def exactly(what: str, number: int) -> Exactly:
        # Rounding leaves a certainty a hair from 1.
        return Exactly(round(sums[what, number], 12))

    return ExactOdds(
        states=len(flow.graph.states),
        wins={side: exactly("wins", number) for number, side in enumerate(sides)},
        draws=exactly("wins", NOBODY),
        deaths={side: exactly("deadly", number) for number, side in enumerate(sides)},
        mean_rounds=round(sum(length * p for length, p in flow.lengths.items()), 10),
        lengths={length: Exactly(round(p, 12)) for length, p in flow.lengths.items() if round(p, 12)},
        fighters={
            seat.name: Fate(seat.side_name, exactly("down", seat.number), exactly("dead", seat.number))
            for seat in seats
        },
        left_out=left_out(encounter),
    )
