"""Matching what people type to the words that we know, and wording what we say back."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from typing import TypeVar

from fracas.core.errors import BadInput

T = TypeVar("T")

LONGEST_QUOTE = 60
MOST_LISTED = 36
# What `str.isprintable` refuses, though names are spelled with it.
SPELLING_MARKS = re.compile(
    "[\u200c\u200d"  # The joiners of Persian words and of emoji.
    "\u200e\u200f\u061c\u180e"  # Marks that shape or place their neighbors, and override nothing.
    "\U000e0020-\U000e007f"  # The tags that spell a flag such as Scotland's.
    "\U0001f000-\U0001faff]"  # Emoji that are newer than this Python.
)


def slug(text: str) -> str:
    """The text without case or punctuation, so that "Throwing_Blunt" matches "throwing-blunt"."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\s_\-\u2010-\u2015]+", "-", folded).strip("-")


def is_plain_text(text: str) -> bool:
    """Whether it holds no control character, direction override or hidden space."""
    return text.isprintable() or SPELLING_MARKS.sub("", text).isprintable()


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if is_plain_text(c) or c == "\n" else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value).replace("\n", "\\n")
    return f'"{text[:LONGEST_QUOTE]}{"..." if len(text) > LONGEST_QUOTE else ""}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    by_slug = {slug(each): each for each in known}
    if f"{slug(word)}-1" in by_slug:  # The first of six thugs.
        return by_slug[f"{slug(word)}-1"]
    matches = difflib.get_close_matches(slug(word[:LONGEST_QUOTE]), by_slug, 1, likeness)
    return by_slug[matches[0]] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Says that the word is not one of the known ones, and which of them was probably meant."""
    known = list(known)
    complaint = f"unknown {kind} {quoted(word)}."
    if guess := nearest(word, known):
        return f'{complaint} Did you mean "{guess}"?'
    if not known:
        return f"{complaint} There is none to choose from."
    if len(known) > MOST_LISTED:
        return f'{complaint} The nearest is "{nearest(word, known, 0)}".'
    return f"{complaint} Use {listed(known, 'or')}."


def look_up(kind: str, word: str, known: Mapping[str, T]) -> T:
    """What the word names, in any case or spacing."""
    wanted = slug(word)
    for name, value in known.items():
        if slug(name) == wanted:
            return value
    raise BadInput(unknown(kind, word, known))


def one_of(kind: str, word: str, known: Iterable[str]) -> str:
    """The known word as we spell it."""
    return look_up(kind, word, {each: each for each in known})


def first_free(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself, or else with "-2", "-3" and so on."""
    numbered = (f"{name}-{number}" for number in count(2))
    return next(each for each in chain([name], numbered) if not is_taken(each))
