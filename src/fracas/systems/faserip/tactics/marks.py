"""The values of a fighter's tracks, as tactics see them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.ranks import STANDARD, rank_of

# A larger value is taken for its rank's standard number, so that a tally has few values to study.
LARGEST_EXACT: Final[i64] = 20

Marks = tuple[int, ...]


def _in_round_numbers(value: i64) -> i64:
    size = value if value > 0 else -value
    if size <= LARGEST_EXACT:
        return value
    standard = STANDARD[rank_of(size)]
    return standard if value > 0 else -standard


def has_marks(fighter: Fighter) -> bool:
    for track in fighter.rules.guiding_tracks:
        if track[fighter]:
            return True
    return False


def marks_of(fighter: Fighter) -> Marks:
    return tuple([int(_in_round_numbers(track[fighter])) for track in fighter.rules.guiding_tracks])


def set_marks(fighter: Fighter, marks: Marks) -> None:
    tracks = fighter.rules.guiding_tracks
    for place in range(len(tracks)):
        tracks[place][fighter] = marks[place]


def has_gained(fighter: Fighter, before: Marks) -> bool:
    """Whether any of its tracks has moved away from 0."""
    tracks = fighter.rules.guiding_tracks
    for place in range(len(tracks)):
        if abs(int(_in_round_numbers(tracks[place][fighter]))) > abs(before[place]):
            return True
    return False
