"""What an answer leaves out that could change it, and the one sentence that says so."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from fracas.core.no_bearing import is_harmless_note, is_harmless_remark, title_of
from fracas.core.words import counted, listed, printable

if TYPE_CHECKING:
    from fracas.core.sheets import BaseFighter, Encounter

MOST_THINGS = 5
MOST_OWNERS = 2
MOST_CLAUSES = 3
LONGEST_WORDS = 40


def left_out(encounter: Encounter, fighters: Collection[str] | None = None) -> str:
    """One sentence of a bounded length, or "" if nothing that bears on a fight is left out.

    `fighters` names those that the answer is about. By default it is about all who start alive.
    """
    return left_out_of_all([encounter], fighters)


def left_out_of_all(versions: Iterable[Encounter], fighters: Collection[str] | None = None) -> str:
    """The same for one answer about several encounters: whatever any of them leaves out."""
    things = defaultdict[str, dict[str, None]](dict)
    lines = defaultdict[str, set[str]](set)
    for encounter in versions:
        names = {sheet.name for sheet in encounter.fighters if _is_concerned(sheet, fighters)}
        others = tuple(f"{sheet.name}, " for sheet in encounter.fighters if sheet.name not in names)
        for owner, notes in notes_of(encounter, lambda sheet: _is_concerned(sheet, fighters)).items():
            if owner in encounter.roster_remarks:
                lines[owner] |= {n for n in notes if not n.startswith(others) and not is_harmless_remark(n)}
            else:
                things[owner] |= dict.fromkeys(title_of(n) for n in notes if not is_harmless_note(n))
    clauses = [*_on_things(things), *_on_lines(+Counter({file: len(each) for file, each in lines.items()}))]
    if len(clauses) > 1:
        clauses[-1] = f"and {clauses[-1]}"
    return f"This result leaves out {'; '.join(clauses)}." if clauses else ""


def notes_of(
    encounter: Encounter, wanted: Callable[[BaseFighter], bool] = lambda _: True
) -> dict[str, list[str]]:
    """All that is not simulated, harmless or not. Two waves of one name each go by their own label."""
    sheets = zip(encounter.labels(), encounter.fighters, strict=True)
    labelled = [sheet.model_copy(update={"name": label}) for label, sheet in sheets if wanted(sheet)]
    return encounter.model_copy(update={"fighters": labelled}).not_simulated()


def _is_concerned(sheet: BaseFighter, fighters: Collection[str] | None) -> bool:
    return sheet.starts != "dead" if fighters is None else any(name in fighters for name in sheet.names())


def _on_things(things: Mapping[str, Collection[str]]) -> list[str]:
    """Those who lack the same things share a clause, and those who lack the most come first."""
    owners = defaultdict[tuple[str, ...], list[str]](list)
    for owner in sorted(things, key=lambda each: -len(things[each])):
        if things[owner]:
            owners[tuple(things[owner])].append(owner)
    groups = list(owners.items())
    clauses = [
        f"{_some(titles, MOST_THINGS, 'more')} ({_some(names, MOST_OWNERS, 'others')})"
        for titles, names in groups[:MOST_CLAUSES]
    ]
    if rest := groups[MOST_CLAUSES:]:
        more = sum(len(titles) * len(names) for titles, names in rest)
        whose = _some([name for _, names in rest for name in names], MOST_OWNERS, "others")
        clauses.append(f"{counted(more, 'more thing')} ({whose})")
    return clauses


def _on_lines(lines: Counter[str]) -> list[str]:
    if not lines:
        return []
    return [f"{counted(lines.total(), 'unread line')} of {_some(lines, MOST_OWNERS, 'other rosters')}"]


def _some(words: Iterable[str], most: int, rest: str) -> str:
    """The first few, and a count of the rest. One alone is named, which is as short as counting it."""
    whole = (printable(" ".join(each.split())) for each in words)
    cut = [f"{each[:LONGEST_WORDS]}..." if len(each) > LONGEST_WORDS else each for each in whole]
    return listed(cut if len(cut) <= most + 1 else [*cut[:most], f"{len(cut) - most:,} {rest}"])
