"""An encounter's fights, one row of measures for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from fracas.analysis.engine.paired import rows_of
from fracas.analysis.workers import Job, WorkerPool
from fracas.core.engine.participant import DEAD, STANDING
from fracas.core.engine.seeded import mixed
from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter

Measure = tuple[str, str]
"""What is measured, and for which side or fighter."""
Rows = NDArray[np.float32]

MOST_SHEETS_FOLLOWED = 40
MOST_SIDES_IN_A_ROUND_ROBIN = 8


def measures_of(encounter: Encounter, labels: Sequence[str]) -> list[Measure]:
    return [
        *((what, side) for what in ("wins", "deaths") for side in encounter.sides),
        ("rounds", ""),
        ("rolls", ""),
        *((what, label) for what in ("standing", "dealt") for label in labels),
    ]


def pairings(encounter: Encounter) -> list[Encounter]:
    """An encounter for each pair of sides."""
    if len(encounter.sides) > MOST_SIDES_IN_A_ROUND_ROBIN:
        raise BadInput(f"A round robin holds at most {MOST_SIDES_IN_A_ROUND_ROBIN} sides.")
    data = encounter.as_data()
    # No side may get a hero's rules just for being the first of its pair.
    sheets = zip(data["fighters"], encounter.fighters, strict=True)
    fighters = [given | {"hero": sheet.is_marked_as_a_hero()} for given, sheet in sheets]
    rosters = (
        [each for each in fighters if each["side"] in pair] for pair in combinations(encounter.sides, 2)
    )
    # `is_under_way` lets an order name someone who is on neither side of the pair.
    return [
        encounter.from_data(data | {"fighters": each}, encounter.own_rules, is_under_way=True)
        for each in rosters
    ]


class Sample:
    """One version's fights so far. In a round robin, a row is the mean over every pair of sides."""

    def __init__(self, encounter: Encounter, is_round_robin: bool) -> None:
        self.encounter = encounter
        self.bouts = pairings(encounter) if is_round_robin else [encounter]
        # Labels come from the whole encounter, since a bout of two sides might label a sheet differently.
        self._labels = {
            sheet.names()[0]: label
            for sheet, label in zip(encounter.fighters, encounter.labels(), strict=True)
        }
        self.measures = measures_of(encounter, self._labels_in(encounter))
        self.rows: Rows = np.zeros((0, len(self.measures)), np.float32)
        self.fired: Counter[str] = Counter()
        counts = Counter(each for bout in self.bouts for each in measures_of(bout, self._labels_in(bout)))
        self.bouts_with = np.array([counts[each] for each in self.measures], np.float32)

    def _labels_in(self, bout: Encounter) -> list[str]:
        is_followed = len(self.encounter.fighters) <= MOST_SHEETS_FOLLOWED
        return [self._labels[sheet.names()[0]] for sheet in bout.fighters] if is_followed else []

    def columns(self, measures: Sequence[Measure]) -> list[int]:
        return [self.measures.index(each) for each in measures]

    def __len__(self) -> int:
        return len(self.rows)

    def measured(self, bout: Encounter, raw: bytes, fired: Counter[str]) -> Rows:
        seats, rules = bout.seats(), bout.house_rules
        numbers = np.frombuffer(raw, "<i8").reshape(-1, 3 + 2 * len(seats) + len(rules))
        winner, length, rolls = numbers[:, :3].T
        status, dealt = (numbers[:, 3 + n : 3 + 2 * len(seats) : 2] for n in (0, 1))
        times = numbers[:, 3 + 2 * len(seats) :].sum(axis=0).tolist()
        fired.update({rule.id: each for rule, each in zip(rules, times, strict=True)})

        found = {("rounds", ""): length, ("rolls", ""): rolls / length}
        living = [seat for seat in seats if bout.fighters[seat.sheet].starts != "dead"]
        for number, side in enumerate(bout.sides):
            found["wins", side] = winner == number
            found["deaths", side] = (status[:, [s.number for s in living if s.side == number]] == DEAD).any(
                axis=1
            )
        for number, label in enumerate(self._labels_in(bout)):
            its = [seat.number for seat in seats if seat.sheet == number]
            found["standing", label] = (status[:, its] == STANDING).mean(axis=1)
            found["dealt", label] = dealt[:, its].mean(axis=1)
        rows = np.zeros((len(numbers), len(self.measures)), np.float32)
        rows[:, self.columns(list(found))] = np.transpose(list(found.values()))
        # Pieces arrive in any order. Rounded to 1/1024, floats give one sum whatever the order.
        return np.round(rows * 1024) / np.float32(1024)


def grow(workers: WorkerPool, wanted: Mapping[Sample, int], seed: int, share: float) -> None:
    """Plays each sample's next fights. Fights of one number have the same dice in every sample."""
    work = [
        (sample, Job(rows_of, bout, mixed(seed, place) if place else seed, range(len(sample), size)))
        for sample, size in wanted.items()
        for place, bout in enumerate(sample.bouts)
        if size > len(sample)
    ]
    more = {sample: np.zeros((len(job.fights), len(sample.measures)), np.float32) for sample, job in work}
    fired: dict[Sample, Counter[str]] = {sample: Counter() for sample in more}
    for piece, raw in workers.complete([job for _, job in work], share):
        sample, job = work[piece.job]
        start = piece.fights.start - len(sample)
        more[sample][start : start + len(piece.fights)] += sample.measured(job.encounter, raw, fired[sample])
    for sample, sums in more.items():
        sample.rows = np.concatenate([sample.rows, sums / sample.bouts_with])
        sample.fired += fired[sample]
