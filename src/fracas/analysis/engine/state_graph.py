"""Every state that a fight can reach, found by rerunning its steps."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from fracas.analysis.engine.packing import Packer, playback_of
from fracas.analysis.engine.surveyor import Surveyor
from fracas.core.engine.fight import Fight
from fracas.core.engine.tape import Playback

# Measured: a state's objects and its place in the index, and one way on from it.
BYTES_A_STATE: Final[i64] = 420
BYTES_A_TRANSITION: Final[i64] = 12


@final
@mypyc_attr(acyclic=True)
class State:
    def __init__(self, packed: bytes, is_decided: bool, is_an_ending: bool) -> None:
        self.packed: Final = packed
        self.is_decided: Final = is_decided
        self.is_an_ending: Final = is_an_ending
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
        self._start: Playback | None = None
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
            if state.is_an_ending or not surveyor.next_path():
                self._close(state)
                continue
            if self._start is None:
                self._start = playback_of(state.packed)
            fight.restore_from(self._start.rewound())
            round = fight.rounds_begun()
            fight.step(surveyor)
            state.opens_a_round = fight.rounds_begun() > round
            if not surveyor.is_a_repeat:
                surveyor.arrive_at(self._number_of_present_state())
            self.work += self.work_a_rerun
            reruns -= 1

    def _close(self, state: State) -> None:
        state.leads_to, state.chances = self._surveyor.take_ends()
        for way in range(len(state.leads_to)):
            if not state.is_decided and self.states[state.leads_to[way]].is_decided:
                state.chance_to_decide += state.chances[way]
        self.memory += BYTES_A_TRANSITION * len(state.leads_to)
        self._start = None
        self.explored += 1

    def _number_of_present_state(self) -> i64:
        fight = self.fight
        round, last = fight.rounds_begun(), max(fight.max_rounds, 2)
        if self._last_special_round + 2 < last and round + 1 < last:
            last = self._last_special_round
        fight.pretend_it_is_round(min(round, last))
        packed = self._packer.ending_of(fight) if fight.finished else self._packer.state_of(fight)
        number = self._numbers.get(packed)
        if number is None:
            number = self._numbers[packed] = len(self.states)
            self.states.append(State(packed, fight.length > 0, fight.finished))
            self.memory += BYTES_A_STATE + len(packed)
        return number

    def before_the_last_round(self, state: i64) -> i64:
        """The same state with one round left to play, after which the rules call a draw."""
        self.fight.restore_from(playback_of(self.states[state].packed))
        self.fight.pretend_it_is_round(self.fight.max_rounds - 1)
        return self._number_of_present_state()
