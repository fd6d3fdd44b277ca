"""Measuring what rules do, with fights spent only where the answer is still open."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import combinations
from math import ceil, sqrt
from typing import Unpack

from fracas.analysis.comparing.contrasts import Contrast, Contrasts
from fracas.analysis.comparing.differences import changes, fights_that_differ
from fracas.analysis.comparing.results import Change, Comparison, Habit, RuleEffect, Synergy, Verdict
from fracas.analysis.comparing.samples import Sample, grow
from fracas.analysis.comparing.synergy import synergy
from fracas.analysis.engine.observer import Habits, habits_of
from fracas.analysis.pool import ClusterLost
from fracas.analysis.workers import How, Job, WorkerPool
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput, Cancelled
from fracas.core.left_out import left_out_of_all
from fracas.core.sheets import Encounter

WITHIN = 0.005
FINEST, COARSEST = 0.001, 0.2
STRONGEST_PAIRED = 4
# The first pass, at the usual precision. A rule that changes none of these fights needs no more.
FIRST_FIGHTS = 1000
FEWEST_FIGHTS = 100
# A margin shrinks as the square root of the fights. Playing 2% more than that calls for saves another pass.
TO_SPARE = 1.02
# Over 3,000 fights are played in stages, since the need is overestimated until the shared sample has grown.
A_LONG_WAY, SHARE_OF_A_LONG_WAY = 3000, 0.6
# Scales the extra fights that a shared sample gets. It would be 1 if paired fights had nothing in common.
WORTH_OF_SHARING = 0.5
TURNS_OBSERVED, TURNS_GLANCED_AT = 200, 20
FEWEST_CHANCES_TO_FLAG = 100
# A maneuver that is taken this often is flagged as always best.
ALWAYS = 0.95


def compare(
    encounter: Encounter,
    rules: Sequence[str | Contrast] = (),
    *,
    within: float = WITHIN,
    pairs: int = STRONGEST_PAIRED,
    round_robin: bool = False,
    seed: int | None = None,
    **how: Unpack[How],
) -> Comparison:
    """What each of these rules, sets, presets or "ruling=value" does. With none, every house rule.

    Each change in the chance to win is found to `within` this much. The `pairs` strongest rules are
    also tried two by two. In a `round_robin`, each side fights each other by itself.
    """
    if not FINEST <= within <= COARSEST:
        raise BadInput(f"The precision must be from {FINEST * 100:g} to {COARSEST * 100:g} points.")
    maker = Contrasts(encounter)
    asked = [rules] if isinstance(rules, str) else rules
    named = [each for rule in asked for each in (maker.named(rule) if isinstance(rule, str) else [rule])]
    contrasts = list({each.id: each for each in named}.values()) or maker.everything()
    if not contrasts:
        raise BadInput("This game has no house rule or ruling to try. Name a change, such as max-rounds=10.")
    if odd := next((each for each in contrasts if {*each.before.sides} != {*each.after.sides}), None):
        raise BadInput(f"{odd.name}: the two encounters must have the same sides.")
    with WorkerPool(**how) as workers:
        study = _Study(workers, fresh_seed() if seed is None else seed, round_robin)
        study.begin(contrasts, within)
        is_done, failure, tried, found = False, "", 0, list[Synergy]()
        try:
            study.refine(contrasts, within)
            study.observe(contrasts)
            tried, found = study.try_pairs(maker, contrasts, pairs, min(2 * within, COARSEST))
            is_done = True
        except Cancelled:
            pass
        except ClusterLost as error:
            failure = str(error)
    fights = sum(len(sample) * len(sample.bouts) for sample in study.samples.values())
    effects = [study.effect(each, len(contrasts)) for each in contrasts]
    unplayed = left_out_of_all(each.after for each in contrasts)
    return Comparison(
        study.seed, within, round_robin, not is_done, fights, effects, tried, found, unplayed, failure
    )


class _Study:
    """The fights of one comparison. Contrasts that share a version of the encounter share its sample."""

    def __init__(self, workers: WorkerPool, seed: int, is_round_robin: bool) -> None:
        self.workers, self.seed, self.is_round_robin = workers, seed, is_round_robin
        self.samples: dict[Hashable, Sample] = {}
        self.habits: dict[Sample, Habits] = {}
        self._arms: dict[str, tuple[Sample, Sample]] = {}

    def arms(self, contrast: Contrast) -> tuple[Sample, Sample]:
        if contrast.id not in self._arms:
            self._arms[contrast.id] = self._sample(contrast.before), self._sample(contrast.after)
        return self._arms[contrast.id]

    def _sample(self, encounter: Encounter) -> Sample:
        # Two versions of a rule in Python differ in nothing but their class.
        classes = tuple(rule.make for rule in encounter.house_rules if rule.make in encounter.own_rules)
        key = json.dumps(encounter.as_data() | {"without": []}, sort_keys=True, default=str), classes
        if key not in self.samples:
            self.samples[key] = Sample(encounter, self.is_round_robin)
        return self.samples[key]

    def begin(self, contrasts: Sequence[Contrast], within: float) -> None:
        bouts = len(self.arms(contrasts[0])[0].bouts)
        first = max(ceil(FIRST_FIGHTS * WITHIN / within), FEWEST_FIGHTS)
        self._grow(dict.fromkeys(contrasts, max(first // bouts, FEWEST_FIGHTS)), 0.15)

    def refine(self, contrasts: Sequence[Contrast], within: float) -> None:
        """Plays until each interval is narrow enough. Stopping on where it lies would bias the answer."""
        while True:
            wanted = {}
            for contrast in contrasts:
                arms = self.arms(contrast)
                widest = max(each.margin for (what, _), each in changes(*arms, 1).items() if what == "wins")
                if widest > within:
                    fights = min(map(len, arms))
                    goal = TO_SPARE * fights * (widest / within) ** 2
                    stage = max(SHARE_OF_A_LONG_WAY * goal, 2 * fights, A_LONG_WAY)
                    wanted[contrast] = ceil(min(goal, stage))
            if not wanted:
                return
            self._grow(wanted, 0.5)

    def _grow(self, wanted: dict[Contrast, int], share: float) -> None:
        """A sample that serves many contrasts is worth more fights, by the square root of their number."""
        uses = Counter(sample for contrast in wanted for sample in set(self.arms(contrast)))
        sizes: dict[Sample, int] = {}
        for contrast, size in wanted.items():
            for sample in self.arms(contrast):
                sizes[sample] = max(
                    sizes.get(sample, 0), ceil(size * max(WORTH_OF_SHARING * sqrt(uses[sample]), 1))
                )
        grow(self.workers, sizes, self.seed, share)

    def observe(self, contrasts: Sequence[Contrast]) -> None:
        """Counts the maneuvers chosen. That is slow, so only a seldom offered one is watched for long."""
        arms = [self.arms(each) for each in contrasts]
        self._watch([after for _, after in arms], TURNS_GLANCED_AT)
        self._watch([before for before, _ in arms], TURNS_OBSERVED)
        unsure = [
            after
            for before, after in arms
            if any(each.open < FEWEST_CHANCES_TO_FLAG for each in self._new_maneuvers(before, after, 0))
        ]
        self._watch(unsure, TURNS_OBSERVED)

    def _watch(self, samples: Sequence[Sample], turns: int) -> None:
        work = []
        habits: dict[Sample, Habits] = {sample: Counter() for sample in samples}
        for sample in habits:
            for bout in sample.bouts:
                fights = ceil(turns / len(sample.bouts) / len(bout.seats()))
                if any(sheet.tactics != "plain" for sheet in bout.fighters):
                    work.append((sample, Job(habits_of, bout, self.seed, range(fights))))
        for piece, more in self.workers.complete([job for _, job in work], 0.1):
            habits[work[piece.job][0]].update(more)
        self.habits |= habits

    def try_pairs(
        self, maker: Contrasts, contrasts: Sequence[Contrast], most: int, within: float
    ) -> tuple[int, list[Synergy]]:
        """Tries the strongest added rules two by two. Returns the number of pairs, and any synergies."""
        added = [each for each in contrasts if each.rules == [each.id] and each.before is maker.encounter]
        effects = [self.effect(each, len(contrasts)) for each in added if not each.note]
        ranked = sorted((each for each in effects if each.fired), key=lambda each: -each.size)
        strongest = ranked[: max(most, 0)]
        pairs = []
        for one, other in combinations(strongest, 2):
            with suppress(BadInput):  # They conflict.
                pairs.append((one, other, maker.of_rules(f"{one.id}+{other.id}", [one.id, other.id])))
        if pairs:
            self.begin([both for *_, both in pairs], within)
            self.refine([both for *_, both in pairs], within)
        found = [synergy(one, other, self.effect(both, 1), len(pairs)) for one, other, both in pairs]
        return len(pairs), [each for each in found if each]

    def effect(self, contrast: Contrast, contrasts: int) -> RuleEffect:
        before, after = self.arms(contrast)
        measured = changes(before, after, contrasts * len(before.measures))
        differing = fights_that_differ(before, after)
        fired = sum(after.fired[id] for id in contrast.rules) if contrast.rules else differing
        is_real = any(each.is_real for (what, _), each in measured.items() if what != "rolls")
        verdict: Verdict = (
            "real" if is_real else "within the noise" if fired or differing else "never came up"
        )

        def of(wanted: str) -> dict[str, Change]:
            return {who: each for (what, who), each in measured.items() if what == wanted}

        return RuleEffect(
            id=contrast.id,
            name=contrast.name,
            note=contrast.note,
            verdict=verdict,
            fights=len(after) * len(after.bouts) if contrast.rules else min(len(before), len(after)),
            fired=fired,
            adds_rules=bool(contrast.rules),
            wins=of("wins"),
            deaths=of("deaths"),
            rounds=measured["rounds", ""],
            rolls=measured["rolls", ""],
            standing=of("standing"),
            dealt=of("dealt"),
            maneuvers=self._new_maneuvers(before, after, fired),
        )

    def _new_maneuvers(self, before: Sample, after: Sample, fired: int) -> list[Habit]:
        known, habits = self.habits.get(before, Counter()), self.habits.get(after, Counter())
        new = sorted(name for name, what in habits if what == "open" and not known[name, "open"])
        found = []
        for name in new:
            chances, taken = habits[name, "open"], habits[name, "taken"]
            is_sure = chances >= FEWEST_CHANCES_TO_FLAG
            # If the rule fired in the full sample and has one maneuver, that was taken, however seldom.
            is_never = not taken and not (fired and len(new) == 1)
            if is_sure and taken >= ALWAYS * chances:
                found.append(Habit(name, chances, taken, "always best"))
            else:
                found.append(Habit(name, chances, taken, "never best" if is_sure and is_never else None))
        return found
