"""Pushing a fight's chances through its states, round by round."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from fracas.analysis.engine.packing import unpacked
from fracas.analysis.engine.pile import Pile
from fracas.analysis.engine.state_graph import StateGraph

# A state with less chance than this is dropped. A billion of them would not reach the tenth decimal.
NEGLIGIBLE: Final = 1e-19


@final
class Flow:
    def __init__(self, graph: StateGraph) -> None:
        self.graph: Final = graph
        self.round: i64 = 0
        self.lengths: Final[dict[int, float]] = {}
        # The chance that the fight was still going on when this round began.
        self.going_on = 1.0
        self._moving: Final = Pile()
        self._waiting: Final = Pile()
        self._ended: Final = Pile()
        self._waiting.add(0, 1.0)

    def is_between_rounds(self) -> bool:
        return len(self._moving.states) == 0

    def is_over(self) -> bool:
        return self.is_between_rounds() and len(self._waiting.states) == 0

    def enter_the_last_round(self) -> None:
        """This adds states to the graph, which must be explored before the next `step`."""
        states, chances = self._waiting.take()
        for place in range(len(states)):
            self._waiting.add(self.graph.before_the_last_round(i64(states[place])), chances[place])

    def step(self) -> None:
        is_new_round = self.is_between_rounds()
        states, chances = (self._waiting if is_new_round else self._moving).take()
        if is_new_round:
            self.round += 1
            self.going_on = sum(chances)
        decided = 0.0
        for place in range(len(states)):
            number, chance = i64(states[place]), chances[place]
            state = self.graph.states[number]
            if state.is_an_ending:
                self._ended.add(number, chance)
            elif state.opens_a_round and not is_new_round:
                self._waiting.add(number, chance)
            elif chance > NEGLIGIBLE:
                decided += chance * state.chance_to_decide
                leads_to, ways = state.leads_to, state.chances
                for way in range(len(leads_to)):
                    self._moving.add(i64(leads_to[way]), chance * ways[way])
        if decided:
            self.lengths[self.round] = self.lengths.get(self.round, 0.0) + decided

    def take_endings(self) -> list[tuple[tuple[int, ...], float]]:
        """Each is the winner and then every fighter's status, with its chance."""
        states, chances = self._ended.take()
        return [(unpacked(self.graph.states[states[n]].packed), chances[n]) for n in range(len(states))]
