"""What an answer leaves out that could change it, and the one sentence that says so."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from fracas.core.no_bearing import is_harmless_note, is_harmless_remark, title_of, words_passed_over
from fracas.core.words import counted, listed, printable

if TYPE_CHECKING:
    from fracas.core.sheets import BaseFighter, Encounter

# Fewer of each fighter's things are named while the sentence is too long to take in.
THINGS_NAMED = (5, 3, 1)
LONGEST_SENTENCE = 300
MOST_OWNERS = 2
MOST_CLAUSES = 3
MOST_QUOTED = 2
LONGEST_WORDS = 40
WHAT_IT_IS = re.compile(r'[^"]*"[^"]*" is ((?:an?|another) (?:[^."]|"[^"]*")+)')


def left_out(encounter: Encounter, fighters: Collection[str] | None = None) -> str:
    """One sentence of a bounded length, or "" if nothing that bears on a fight is left out.

    `fighters` names those that the answer is about. By default it is about all who start alive.
    """
    return left_out_of_all([encounter], fighters)


def left_out_of_all(versions: Iterable[Encounter], fighters: Collection[str] | None = None) -> str:
    """The same for one answer about several encounters: whatever any of them leaves out."""
    # The inner dicts are sets that keep their order.
    things, lines = (defaultdict[str, dict[str, None]](dict) for _ in range(2))
    for encounter in versions:
        names = {sheet.name for sheet in encounter.fighters if _is_concerned(sheet, fighters)}
        others = tuple(f"{sheet.name}, " for sheet in encounter.fighters if sheet.name not in names)
        for owner, notes in notes_of(encounter, lambda sheet: _is_concerned(sheet, fighters)).items():
            if owner in encounter.roster_remarks:
                lines[owner] |= dict.fromkeys(
                    n for n in notes if not (is_harmless_remark(n) or n.startswith(others))
                )
            else:
                things[owner] |= dict.fromkeys(title_of(n) for n in notes if not is_harmless_note(n))
    for most in THINGS_NAMED:
        if len(sentence := _sentence([*_on_things(things, most), *_on_lines(lines)])) <= LONGEST_SENTENCE:
            break
    return sentence


def _sentence(clauses: list[str]) -> str:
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


def _on_things(things: Mapping[str, Collection[str]], most: int) -> list[str]:
    """Those who lack the same things share a clause, and those who lack the most come first."""
    owners = defaultdict[tuple[str, ...], list[str]](list)
    for owner in sorted(things, key=lambda each: -len(things[each])):
        if things[owner]:
            owners[tuple(map(_short, things[owner]))].append(_short(owner))
    groups = list(owners.items())
    clauses = [
        f"{_some(titles, most, 'more')} ({_some(names, MOST_OWNERS, 'others')})"
        for titles, names in groups[:MOST_CLAUSES]
    ]
    if rest := groups[MOST_CLAUSES:]:
        more = sum(len(titles) * len(names) for titles, names in rest)
        whose = _some([name for _, names in rest for name in names], MOST_OWNERS, "others")
        clauses.append(f"{counted(more, 'more thing')} ({whose})")
    return clauses


def _on_lines(lines: Mapping[str, Collection[str]]) -> list[str]:
    """The first are quoted, since only the GM can tell a secret identity from a weakness."""
    if not (rosters := [file for file in lines if lines[file]]):
        return []
    quotes = [_quote(remark) for file in rosters for remark in lines[file]]
    files = _some(list(map(_short, rosters)), MOST_OWNERS, "other rosters")
    return [f"{_some(quotes, MOST_QUOTED, 'more lines')} (passed over in {files})"]


def _quote(remark: str) -> str:
    """A scrap such as "/90" means nothing without what the remark says that it is."""
    kind = WHAT_IT_IS.match(remark)
    return f'"{_short(words_passed_over(remark))}"' + (f" as {_short(kind[1])}" if kind else "")


def _some(words: Sequence[str], most: int, rest: str) -> str:
    """The first few, and a count of the rest. One alone is named, which is as short as counting it."""
    return listed(words if len(words) <= most + 1 else [*words[:most], f"{len(words) - most:,} {rest}"])


def _short(words: str) -> str:
    line = printable(" ".join(words.split()))
    return f"{line[:LONGEST_WORDS]}..." if len(line) > LONGEST_WORDS else line
