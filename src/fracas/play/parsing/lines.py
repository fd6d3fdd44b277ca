"""Taking a typed line apart, and finding the fighters that it names."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from fracas.core.engine.participant import Participant
from fracas.core.errors import BadInput
from fracas.core.short_names import ambiguous, best_fits
from fracas.core.words import is_plain_text, quoted, slug, unknown
from fracas.play.stepping.stage import Stage

LONGEST_LINE = 1000
MOST_WORDS = 100
LONGEST_NAME = 6
WORD = re.compile(r'["\u201c\u201d]([^"\u201c\u201d]*)["\u201c\u201d]|(,|[^\s,]+)')
RANGE = re.compile(r"(\D+?) ?(\d{1,3})-(\d{1,3})")


def split(line: str) -> tuple[list[str], bool]:
    """The words, with a comma as one, and whether the line ends in the ! that forces it."""
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A line holds at most {LONGEST_LINE:,} characters.")
    text = line.replace("\u2212", "-").strip()
    words = [quote or word for quote, word in WORD.findall(text.removesuffix("!")) if quote or word]
    if len(words) > MOST_WORDS or not all(map(is_plain_text, words)):
        raise BadInput(f"A line holds at most {MOST_WORDS} words, and no control character.")
    return words, text.endswith("!")


def word_for(name: str) -> str:
    """The name as one word of a line."""
    unquoted = " ".join(re.sub('["\u201c\u201d]', " ", name).split())
    return f'"{unquoted}"'


def crowds(stage: Stage) -> dict[str, list[str]]:
    """The words for several fighters: "thugs", a group, a side, "all"."""
    found: dict[str, list[str]] = {}
    for name, fighter in stage.fighters.items():
        sheet = stage.encounter.fighters[fighter.sheet_number]
        plural = [f"{sheet.name}s", f"{sheet.name}es"] if name != sheet.name else []
        for word in dict.fromkeys(
            map(slug, filter(None, [*plural, sheet.side, getattr(sheet, "group", None)]))
        ):
            found.setdefault(word, []).append(name)
    return {word: list(stage.fighters) for word in ("all", "everyone")} | found


def _named(stage: Stage, typed: str, suits: Callable[[Participant], bool]) -> list[str]:
    fitting = best_fits(typed, stage.fighters)
    if len(fitting) == 1 and slug(fitting[0]) == slug(typed):
        return fitting
    everyone = crowds(stage)
    crowd = everyone.get(slug(typed))
    if crowd is None and not fitting and len(typed) > 2 and len(near := best_fits(typed, everyone)) == 1:
        crowd = everyone[near[0]]
    if crowd is not None:
        return [name for name in crowd if suits(stage.fighters[name])] or crowd[:1]
    if not fitting and (run := RANGE.fullmatch(typed)):
        each = [
            best_fits(f"{run[1]} {number}", stage.fighters) for number in range(int(run[2]), int(run[3]) + 1)
        ]
        return [names[0] for names in each] if all(len(names) == 1 for names in each) else []
    if len(fitting) > 1:
        raise ambiguous(typed, fitting)
    return fitting


def take_fighters(
    stage: Stage, words: Sequence[str], suits: Callable[[Participant], bool] = bool, is_a_list: bool = False
) -> tuple[list[str], list[str]]:
    """The fighters that the first words name, and the words after them.

    Several are joined by commas or "and", or by nothing in a list. A crowd gives only those who suit.
    """
    found: list[str] = []
    rest = list(words)
    while True:
        for length in range(min(len(rest), LONGEST_NAME), 0, -1):
            if "," not in rest[:length] and (names := _named(stage, " ".join(rest[:length]), suits)):
                found, rest = found + names, rest[length:]
                break
        else:
            if found and is_a_list:
                return list(dict.fromkeys(found)), rest
            raise BadInput(unknown("fighter", rest[0], stage.fighters) if rest else "Name a fighter too.")
        if rest[:1] in ([","], ["and"]):
            rest = rest[1:]
        elif not is_a_list:
            return list(dict.fromkeys(found)), rest


def only_fighters(
    stage: Stage, words: Sequence[str], suits: Callable[[Participant], bool] = bool
) -> list[str]:
    names, rest = take_fighters(stage, words, suits, True)
    if rest:
        raise BadInput(unknown("fighter", rest[0], stage.fighters))
    return names


def one_fighter(stage: Stage, words: Sequence[str]) -> tuple[str, list[str]]:
    names, rest = take_fighters(stage, words)
    if len(names) > 1:
        raise BadInput(f"That names {len(names)} fighters, from {quoted(names[0])} on. Name one.")
    return names[0], rest
