"""Taking a typed line apart, and finding the fighters that it names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence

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


def _crowd_words(stage: Stage, fighter: Participant) -> list[str]:
    """The plural of its kind, its side and its group."""
    sheet = stage.encounter.fighters[fighter.sheet_number]
    plural = f"{sheet.name}{'es' if sheet.name.endswith(('s', 'x', 'ch', 'sh')) else 's'}"
    return [
        each
        for each in (plural * (fighter.name != sheet.name), sheet.side, getattr(sheet, "group", ""))
        if each
    ]


def crowds(stage: Stage) -> dict[str, list[str]]:
    """The words for several fighters: "thugs", a group, a side, "all"."""
    found: dict[str, list[str]] = {}
    for name, fighter in stage.fighters.items():
        kind = stage.encounter.fighters[fighter.sheet_number].name
        plurals = [f"{kind}s", f"{kind}es"] if name != kind else []
        for word in dict.fromkeys(map(slug, [*plurals, *_crowd_words(stage, fighter)])):
            found.setdefault(word, []).append(name)
    return {word: list(stage.fighters) for word in ("all", "everyone")} | found


def crowd_labels(stage: Stage) -> dict[str, str]:
    """Those worth a button, each by its word."""
    labels = {slug(word): word for each in stage.fighters.values() for word in _crowd_words(stage, each)}
    everyone = crowds(stage)
    return {word: f"All: {label}" for word, label in labels.items() if len(everyone[word]) > 1} | {
        "all": "Everyone"
    }


def members(stage: Stage, selectors: Iterable[str], suits: Callable[[Participant], bool] = bool) -> list[str]:
    """A selector is a fighter's name, or a word for several. Of those it gives who suit, or the first."""
    found: list[str] = []
    for each in selectors:
        if each in stage.fighters:
            found.append(each)
        elif crowd := crowds(stage).get(each):
            found += [name for name in crowd if suits(stage.fighters[name])] or crowd[:1]
        else:
            raise BadInput(unknown("fighter", each, stage.fighters))
    return list(dict.fromkeys(found))


def _selectors(stage: Stage, typed: str) -> list[str]:
    fitting = best_fits(typed, stage.fighters)
    if len(fitting) == 1 and slug(fitting[0]) == slug(typed):
        return fitting
    if slug(typed) in (everyone := crowds(stage)):
        return [slug(typed)]
    if not fitting and len(typed) > 2 and len(near := best_fits(typed, everyone)) == 1:
        return near
    if not fitting and (run := RANGE.fullmatch(typed)):
        each = [
            best_fits(f"{run[1]} {number}", stage.fighters) for number in range(int(run[2]), int(run[3]) + 1)
        ]
        return [names[0] for names in each] if all(len(names) == 1 for names in each) else []
    if len(fitting) > 1:
        raise ambiguous(typed, fitting)
    return fitting


def take_selectors(
    stage: Stage, words: Sequence[str], is_a_list: bool = False
) -> tuple[list[str], list[str]]:
    """What the first words name, and the words after them.

    Several are joined by commas or "and", or by nothing in a list.
    """
    found: list[str] = []
    rest = list(words)
    while True:
        for length in range(min(len(rest), LONGEST_NAME), 0, -1):
            if "," not in rest[:length] and (named := _selectors(stage, " ".join(rest[:length]))):
                found, rest = found + named, rest[length:]
                break
        else:
            if found and is_a_list:
                return list(dict.fromkeys(found)), rest
            raise BadInput(unknown("fighter", rest[0], stage.fighters) if rest else "Name a fighter too.")
        if rest[:1] in ([","], ["and"]):
            rest = rest[1:]
        elif not is_a_list:
            return list(dict.fromkeys(found)), rest


def take_fighters(
    stage: Stage, words: Sequence[str], suits: Callable[[Participant], bool] = bool, is_a_list: bool = False
) -> tuple[list[str], list[str]]:
    selectors, rest = take_selectors(stage, words, is_a_list)
    return members(stage, selectors, suits), rest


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
