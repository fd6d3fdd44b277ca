"""Tuning an encounter to meet a target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Unpack

from fracas.analysis.balancing.gauges import Gauges, gauge
from fracas.analysis.balancing.levers import read_levers, usual_levers
from fracas.analysis.balancing.search import Search, Steps
from fracas.analysis.balancing.target import USUAL, Target, read_target
from fracas.analysis.intervals import is_surely_below
from fracas.analysis.simulation import check_count, quick_count
from fracas.analysis.workers import How, WorkerPool
from fracas.core.engine.seeded import fresh_seed, mixed
from fracas.core.left_out import left_out_of_all
from fracas.core.sheets import Encounter

ANSWERS = 3
MOST_FIGHTS_BY_DEFAULT = 20_000


@dataclass(frozen=True)
class Adjustment:
    """One lever's change, in words."""

    lever: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.lever} from {self.before} to {self.after}"


@dataclass(frozen=True)
class Version:
    """The encounter after some changes, and how it then plays."""

    changes: list[Adjustment]
    gauges: Gauges
    encounter: Encounter = field(repr=False, compare=False)


@dataclass(frozen=True)
class Balance:
    """What `balance` found: the changes that meet the target, and what lies a step from the best."""

    seed: int
    target: Target
    levers: dict[str, list[str]]
    tried: int
    possible: int
    as_written: Gauges
    answers: list[Version]
    """The smallest change comes first. It is empty if nothing that was tried meets the target."""
    best: Version
    """The first answer, or else the nearest miss. `harder`, `easier` and `tactics` start from it."""
    harder: Version | None
    easier: Version | None
    tactics: dict[str, Gauges]
    left_out: str


def balance(
    encounter: Encounter,
    target: str | Target = USUAL,
    levers: Sequence[str] = (),
    *,
    fights: int | None = None,
    seed: int | None = None,
    **how: Unpack[How],
) -> Balance:
    """Offers up to three small changes that meet the target, each confirmed over `fights` fresh fights.

    If adding one thug is enough, it does not also offer adding two.
    """
    target = read_target(target, encounter) if isinstance(target, str) else target
    fights = min(quick_count(encounter) // 3, MOST_FIGHTS_BY_DEFAULT) if fights is None else fights
    check_count(fights)
    seed = fresh_seed() if seed is None else seed
    chosen = read_levers(encounter, levers or usual_levers(encounter))
    with WorkerPool(**how) as workers:
        search = Search(workers, encounter, chosen, target, seed, fights)
        answers = search.find(ANSWERS)
        best = answers[0] if answers else search.nearest
        tuned = _version(search, search.start, best)
        harder, easier = _harder_and_easier(search, best)
        tactics = gauge(
            workers,
            _other_tactics(tuned.encounter, target.side),
            target.side,
            mixed(seed, "confirm"),
            fights,
            1,
        )
    versions = [_version(search, search.start, each) for each in answers]
    return Balance(
        seed=seed,
        target=target,
        levers={each.name: each.words for each in chosen},
        tried=len(search.tried),
        possible=search.possible,
        as_written=search.confirm(search.start),
        answers=versions,
        best=tuned,
        harder=harder,
        easier=easier,
        tactics=tactics,
        left_out=left_out_of_all([encounter, *(each.encounter for each in (*versions, tuned))]),
    )


def _version(search: Search, before: Steps, after: Steps) -> Version:
    encounter = search.at(after)
    assert encounter is not None
    changes = [
        Adjustment(lever.name, lever.word(old), lever.word(new))
        for lever, old, new in zip(search.levers, before, after, strict=True)
        if old != new
    ]
    return Version(changes, search.confirm(after), encounter)


def _harder_and_easier(search: Search, steps: Steps) -> tuple[Version | None, Version | None]:
    """The single steps that move the chance to win furthest, if they surely move it."""
    nearby = [
        search.moved(steps, number, step)
        for number, lever in enumerate(search.levers)
        for step in (steps[number] - 1, steps[number] + 1)
        if 0 <= step < len(lever.values)
    ]
    rough = search.gauges(nearby, search.seed, max(search.fights // 5, 1), 0.3)
    ranked = sorted(rough, key=lambda each: rough[each].wins.p)
    if not ranked:
        return None, None
    now = search.confirm(steps).wins
    hardest, easiest = (_version(search, steps, each) for each in (ranked[0], ranked[-1]))
    return (
        hardest if is_surely_below(hardest.gauges.wins, now) else None,
        easiest if is_surely_below(now, easiest.gauges.wins) else None,
    )


def _other_tactics(encounter: Encounter, side: str) -> dict[str, Encounter]:
    foes = [each for each in encounter.sides if each != side]
    return {
        f"{name} play {adverb}": encounter.with_tactics(tactics, sides)
        for name, sides in ((side, [side]), (foes[0] if len(foes) == 1 else "their foes", foes))
        for tactics, adverb in (("plain", "plainly"), ("sensible", "sensibly"))
        if any(sheet.tactics != tactics for sheet in encounter.fighters if sheet.side in sides)
    }
