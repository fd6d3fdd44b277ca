"""Every state that a fight can reach, found by rerunning its steps."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from fracas.analysis.engine.packing import Packer, playback_of
from fracas.analysis.engine.pile import Pile
from fracas.analysis.engine.surveyor import Surveyor, Wanderer, Waypoint
from fracas.core.engine.fight import Fight
from fracas.core.engine.tape import Tape

# Measured: a state's objects and its place in the index, and one way on from it.
BYTES_A_STATE: Final[i64] = 300
BYTES_A_TRANSITION: Final[i64] = 12
# Roughly, on duels, since their states are far from equally likely.
CHAO_FALLS_SHORT_BY: Final = 12


@final
@mypyc_attr(acyclic=True)
class State:
    """Between two steps, or else at a waypoint: then it is where its step began, and the rolls since."""

    def __init__(self, packed: bytes, is_decided: bool, is_an_ending: bool) -> None:
        self.packed: Final = packed
        self.is_decided: Final = is_decided
        self.is_an_ending: Final = is_an_ending
        self.route: vec[i64] | None = None
        self.opens_a_round = False
        self.chance_to_decide = 0.0
        self.leads_to = vec[i32]()
        self.chances = vec[float]()


@final
class StateGraph:
    """State 0 is the fight as it stands. Rounds that no rule tells apart share their states."""

    def __init__(self, fight: Fight) -> None:
        self.fight: Final = fight
        self.states: Final[list[State]] = []
        self.explored: i64 = 0
        # About how long it has taken, in reruns of a step in a duel.
        self.work = 0.0
        self.memory: i64 = 0
        self._last_special_round: Final[i64] = fight.last_special_round
        self._numbers: Final[dict[bytes, int]] = {}
        self._packer: Final = Packer()
        self._surveyor: Final = Surveyor(fight)
        self._waypoints: Final[dict[Waypoint, int]] = {}
        self._arrivals: Final = Pile()
        self._start: Tape | None = None
        self._number_of_present_state()
        self.work_a_rerun: Final = max(len(self.states[0].packed) / 200, len(fight.participants) / 4) + 0.5

    def is_outdated(self) -> bool:
        """A rule has turned out to care about a later round, so states were merged that differ."""
        return self.fight.last_special_round != self._last_special_round

    def is_complete(self) -> bool:
        return self.explored == len(self.states)

    def explore(self, reruns: i64) -> None:
        fight, surveyor = self.fight, self._surveyor
        while reruns > 0 and not self.is_complete():
            state = self.states[self.explored]
            if self._start is None:
                self._start = playback_of(state.packed)
                surveyor.start_after(state.route)
            if state.is_an_ending or not surveyor.next_path():
                self._close(state)
                continue
            fight.restore_from(self._start.rewound())
            round = fight.rounds_begun()
            fight.step(surveyor)
            state.opens_a_round = fight.rounds_begun() > round and state.route is None
            waypoint = surveyor.waypoint
            number = self._number_of_present_state() if waypoint is None else self._number_of(waypoint, state)
            self._arrivals.add(number, surveyor.chance())
            self.work += self.work_a_rerun
            reruns -= 1

    def _close(self, state: State) -> None:
        state.leads_to, state.chances = self._arrivals.take()
        for way in range(len(state.leads_to)):
            if not state.is_decided and self.states[state.leads_to[way]].is_decided:
                state.chance_to_decide += state.chances[way]
        self.memory += BYTES_A_TRANSITION * len(state.leads_to)
        self._start = None
        self.explored += 1

    def _add(self, state: State) -> int:
        self.states.append(state)
        self.memory += BYTES_A_STATE + len(state.packed)
        return len(self.states) - 1

    def _number_of(self, waypoint: Waypoint, start: State) -> i64:
        number = self._waypoints.get(waypoint)
        if number is None:
            state = State(start.packed, start.is_decided, False)
            state.route = self._surveyor.route()
            number = self._waypoints[waypoint] = self._add(state)
        return number

    def _present_state(self) -> bytes:
        fight = self.fight
        round, last = fight.rounds_begun(), max(fight.max_rounds, 2)
        if self._last_special_round + 2 < last and round + 1 < last:
            last = self._last_special_round
        fight.pretend_it_is_round(min(round, last))
        return self._packer.ending_of(fight) if fight.finished else self._packer.state_of(fight)

    def _number_of_present_state(self) -> i64:
        packed = self._present_state()
        number = self._numbers.get(packed)
        if number is None:
            state = State(packed, self.fight.length > 0, self.fight.finished)
            number = self._numbers[packed] = self._add(state)
        return number

    def likely_size(self, steps: i64) -> float:
        """A rough guess from random fights, by Chao's estimate of the states that they did not visit."""
        fight, table, opening = self.fight, Wanderer(), playback_of(self.states[0].packed)
        visits: dict[bytes, int] = {}
        fight.restore_from(opening.rewound())
        for _ in range(steps):
            fight.step(table)
            packed = self._present_state()
            visits[packed] = visits.get(packed, 0) + 1
            if fight.finished:
                fight.restore_from(opening.rewound())
        counts = list(visits.values())
        return len(counts) + CHAO_FALLS_SHORT_BY * counts.count(1) ** 2 / (2 * counts.count(2) + 2)

    def before_the_last_round(self, state: i64) -> i64:
        """The same state with one round left to play, after which the rules call a draw."""
        self.fight.restore_from(playback_of(self.states[state].packed))
        self.fight.pretend_it_is_round(self.fight.max_rounds - 1)
        return self._number_of_present_state()
