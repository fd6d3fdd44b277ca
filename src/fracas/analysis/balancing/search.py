"""Finding the smallest changes that meet a target."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from math import prod

from fracas.analysis.balancing.gauges import Gauges, gauge
from fracas.analysis.balancing.levers import Lever, with_levers_set
from fracas.analysis.balancing.target import ANY_LENGTH, Span, Target, reading_of
from fracas.analysis.workers import WorkerPool
from fracas.core.engine.seeded import mixed
from fracas.core.errors import BadInput, TooBig
from fracas.core.sheets import Encounter

Steps = tuple[int, ...]
"""A combination: for each lever, an index into its values."""

# Enough for five levers with their usual 13 values.
MOST_COMBINATIONS = 400_000
MOST_TRIED = 120
AT_A_TIME = 8
LONG_FIGHT = 10
# A combination that is foreseen to miss by more than this is tried only if nothing else works.
FAR_MISS = 0.5
# A candidate plays 3% and then 20% of the fights that confirm an answer. A sure miss drops out after each.
SCREENINGS = (0.03, 0.2)


class Search:
    """Tries each lever alone, foresees from that which combinations may do, and plays the smallest."""

    def __init__(
        self,
        workers: WorkerPool,
        encounter: Encounter,
        levers: Sequence[Lever],
        target: Target,
        seed: int,
        fights: int,
    ) -> None:
        self.workers, self.encounter, self.levers, self.target = workers, encounter, levers, target
        self.seed, self.fights = seed, fights
        self.start: Steps = tuple(lever.start for lever in levers)
        self.nearest = self.start
        """The nearest miss, if `find` found nothing."""
        self.possible = prod(len(lever.values) for lever in levers)
        if self.possible > MOST_COMBINATIONS:
            raise TooBig(
                f"These levers make {self.possible:,} combinations, and the limit is {MOST_COMBINATIONS:,}."
            )
        self.tried: dict[Steps, Gauges] = {}
        self.confirmed: dict[Steps, Gauges] = {}
        """The combinations that met the target on fresh dice."""
        self._fresh: dict[Steps, Gauges] = {}
        self._built: dict[Steps, Encounter | None] = {self.start: encounter}

    def at(self, steps: Steps) -> Encounter | None:
        """The encounter with these values, or None if they cannot go together."""
        if steps not in self._built:
            self._built[steps] = None
            settings = {
                lever.place: lever.values[step] for lever, step in zip(self.levers, steps, strict=True)
            }
            with suppress(BadInput):
                changed = with_levers_set(self.encounter, settings)
                if self.target.side in changed.sides:
                    self._built[steps] = changed
        return self._built[steps]

    def moved(self, steps: Steps, lever: int, step: int) -> Steps:
        return (*steps[:lever], step, *steps[lever + 1 :])

    def size(self, steps: Steps) -> tuple[int, int]:
        """How large a change is: by its steps in all, and then by the number of levers moved."""
        moves = [abs(step - start) for step, start in zip(steps, self.start, strict=True)]
        return sum(moves), sum(map(bool, moves))

    def gauges(self, wanted: Iterable[Steps], seed: int, fights: int, share: float) -> dict[Steps, Gauges]:
        encounters = {steps: built for steps in wanted if (built := self.at(steps))}
        return gauge(self.workers, encounters, self.target.side, seed, fights, share)

    def confirm(self, steps: Steps) -> Gauges:
        """Plays a combination in full, on dice that the search has not seen."""
        if steps not in self._fresh:
            self._fresh |= self.gauges([steps], mixed(self.seed, "confirm"), self.fights, 0.1)
        return self._fresh[steps]

    def find(self, wanted: int) -> list[Steps]:
        if self._meets(self.start):
            self.tried |= self.confirmed
            return [self.start]
        self.tried |= self.gauges([self.start], self.seed, self._screening_fights(1), 0.05)
        alone = [
            self.moved(self.start, number, step)
            for number, lever in enumerate(self.levers)
            for step in range(len(lever.values))
            if step != lever.start
        ]
        self.tried |= self.gauges(alone, self.seed, self._screening_fights(0), 0.2)
        if (asked := self.target).rounds == ANY_LENGTH:
            # Armor that nobody can dent may meet the target and be dull to play, so that is the last resort.
            bearable = max(LONG_FIGHT, 2 * self.confirm(self.start).rounds.mean)
            self.target = replace(asked, rounds=Span(0, bearable))
            answers, self.target = self._combine(wanted), asked
            if answers or all(each.rounds.mean <= bearable for each in self.tried.values()):
                return answers
        return self._combine(wanted)

    def _combine(self, wanted: int) -> list[Steps]:
        foreseen, most_tried = self._foreseen_misses(), len(self.tried) + MOST_TRIED
        near = sorted(
            (each for each in foreseen if foreseen[each] <= FAR_MISS),
            key=lambda s: (self.size(s), foreseen[s]),
        )
        far = sorted((each for each in foreseen if foreseen[each] > FAR_MISS), key=foreseen.__getitem__)
        for queue, enough in ((iter(near), wanted), (iter(far), 1)):
            fresh = (
                each
                for each in queue
                if each != self.start and not self._goes_past_an_answer(each) and self.at(each)
            )
            while len(self._answers()) < enough and len(self.tried) < most_tried:
                if not (batch := list(islice(fresh, AT_A_TIME))):
                    break
                self._screen(batch, wanted)
        # The nearest miss gets a full run, since a short screening may have dropped it by bad luck.
        if not self.confirmed:
            self.nearest = min(self.tried, key=lambda each: self.target.miss(reading_of(self.tried[each])))
            self._meets(self.nearest)
        return self._answers()[:wanted]

    def _meets(self, steps: Steps) -> bool:
        if self.target.is_met(gauges := self.confirm(steps)):
            self.confirmed[steps] = gauges
        return steps in self.confirmed

    def _screening_fights(self, number: int) -> int:
        return max(int(self.fights * SCREENINGS[number]), 20)

    def _screen(self, candidates: list[Steps], wanted: int) -> None:
        for number in range(len(SCREENINGS)):
            behind = [
                each
                for each in candidates
                if each not in self.tried or self.tried[each].fights < self._screening_fights(number)
            ]
            self.tried |= self.gauges(behind, self.seed, self._screening_fights(number), 0.05)
            candidates = [each for each in candidates if not self.target.is_surely_missed(self.tried[each])]
        for steps in sorted(candidates, key=self.size):
            if len(self._answers()) < wanted and not self._goes_past_an_answer(steps):
                self.tried[steps] = self.confirm(steps)
                self._meets(steps)

    def _answers(self) -> list[Steps]:
        return sorted((each for each in self.confirmed if not self._goes_past_an_answer(each)), key=self.size)

    def _goes_past_an_answer(self, steps: Steps) -> bool:
        """Whether it makes all the changes of a known answer and more: two extra thugs, where one will do."""
        return any(
            answer != steps
            and all(
                min(start, step) <= known <= max(start, step)
                for start, step, known in zip(self.start, steps, answer, strict=True)
            )
            for answer in self.confirmed
        )

    def _foreseen_misses(self) -> dict[Steps, float]:
        """How far each combination would miss, if its levers' separate effects simply added up."""
        base = reading_of(self.tried[self.start])

        def shift(lever: int, step: int) -> list[float]:
            alone = self.tried.get(self.moved(self.start, lever, step), self.tried[self.start])
            return [new - old for new, old in zip(reading_of(alone), base, strict=True)]

        places = [range(len(lever.values)) for lever in self.levers]
        shifts = [[shift(lever, step) for step in steps] for lever, steps in enumerate(places)]
        return {
            steps: self.target.miss(tuple(map(sum, zip(base, *parts, strict=True))))
            for steps, parts in zip(product(*places), product(*shifts), strict=True)
        }
