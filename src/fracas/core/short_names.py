"""Names as typed in a hurry: "t3" for Thug 3, "ann" for Granite Annie, "hammer" for Sledgehammer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from fracas.core.errors import Ambiguous, BadInput
from fracas.core.words import listed, quoted, slug, unknown

MOST_LISTED = 6
SHORTEST_ENDING = 4
SHORTEST_RUN = 4
EXACT, WORDS, START, INITIALS, ENDING = range(5)


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    """Its words and numbers, without case, accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(re.findall(r"\d+|[^\W\d_]+", re.sub(r"['\u2019]", "", bare.casefold())))


def fit(typed: str, name: str) -> int | None:
    """How well it fits, where lower is better, or None."""
    wanted, parts = _parts(typed), _parts(name)
    if slug(typed) == slug(name) or (wanted and "".join(wanted) == "".join(parts)):
        return EXACT
    if not wanted or wanted[0].isdecimal():
        return None
    if wanted[-1].isdecimal() and parts and wanted[-1] != parts[-1]:
        return None
    remaining, is_whole = iter(parts), True
    for piece in wanted:
        part = next(
            (
                each
                for each in remaining
                if each == piece or (each.startswith(piece) and not piece.isdecimal())
            ),
            None,
        )
        if part is None:
            initials = "".join(each if each.isdecimal() else each[0] for each in parts)
            if "".join(wanted) == initials:
                return INITIALS
            is_an_ending = len(wanted) == 1 and any(each.endswith(piece) for each in parts)
            return ENDING if is_an_ending and len(piece) >= SHORTEST_ENDING else None
        is_whole = is_whole and part == piece
    return WORDS if is_whole else START


def best_fits(typed: str, names: Iterable[str]) -> list[str]:
    fits = {name: found for name in names if (found := fit(typed, name)) is not None}
    best = [name for name, found in fits.items() if found == min(fits.values())]
    return [name for name in best if slug(name) == slug(typed)] or best


def meant(kind: str, typed: str, names: Iterable[str]) -> str:
    names = list(names)
    fitting = best_fits(typed, names)
    if len(fitting) > 1:
        raise ambiguous(typed, fitting)
    if not fitting:
        raise BadInput(unknown(kind, typed, names))
    return fitting[0]


def ambiguous(typed: str, fitting: list[str]) -> Ambiguous:
    shown = fitting if len(fitting) <= MOST_LISTED else [*fitting[: MOST_LISTED - 1], "others"]
    return Ambiguous(f"{quoted(typed)} could be {listed(shown, 'or')}. Type more of it.")


def in_runs(names: Iterable[str]) -> list[str]:
    """Numbered names that follow one another become one, as they would be typed: "Thug 1-6"."""

    def start_of(entry: tuple[int, str]) -> tuple[str, int]:
        found = re.fullmatch(r"(.+) ([0-9]{1,9})", entry[1])
        return (found[1], int(found[2]) - entry[0]) if found else ("", entry[0])

    runs = ([name for _, name in run] for _, run in groupby(enumerate(names), start_of))
    return [
        name
        for run in runs
        for name in (run if len(run) < SHORTEST_RUN else [f"{run[0]}-{run[-1].rpartition(' ')[2]}"])
    ]
