"""The decisions that rules put to a person."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from fracas.core.engine.participant import Participant
from fracas.core.words import slug

# The purpose of the choice to skip a declaration, in a game that has them.
PUT_OFF = "declare later"

Phrase = str | Participant | tuple[str | Participant, ...]
"""Words in which a fighter stands for its name, which a player may know otherwise: `("let go of ", held)`."""


def _parts(phrase: Phrase) -> tuple[str | Participant, ...]:
    return phrase if isinstance(phrase, tuple) else (phrase,)


def in_words(phrase: Phrase, name_of: Callable[[str], str] = str) -> str:
    return "".join(part if isinstance(part, str) else name_of(part.name) for part in _parts(phrase))


def fighters_in(phrase: Phrase) -> list[str]:
    return [part.name for part in _parts(phrase) if not isinstance(part, str)]


def is_known_to(fighter: Participant, phrase: Phrase) -> bool:
    return all(isinstance(part, str) or fighter.knows_of(part) for part in _parts(phrase))


@lru_cache(maxsize=1024)
def told_apart(labels: tuple[str, ...]) -> tuple[str, ...]:
    """The second of two that are alike gets a "(2)"."""
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        seen[word := slug(label)] += 1
        distinct.append(label if seen[word] == 1 else f"{label} ({seen[word]})")
    return tuple(distinct)


@dataclass(frozen=True, kw_only=True)
class Decision:
    purpose: str
    """A short, stable name, such as "target"."""
    prompt: str
    """For the GM."""
    phrase: Phrase = ""
    """What is asked, without the fighter's name before it. A player's prompt is made from this."""
    suggested: int
    """What the fighter's tactics would answer, or the default for a GM's call."""
    optional: bool = False
    """An extra that a player would speak up for, so a brisk table can take the suggestion unasked."""
    for_gm: bool = False
    is_general: bool = False
    """It is about the whole fight, and is only filed under a fighter."""
    is_last_resort: bool = False
    """A way round the rules. It is never asked, and is taken only if what the GM said needs it."""


@dataclass(frozen=True, kw_only=True)
class Choice(Decision):
    """One of some options. The answer is its place in the list."""

    options: tuple[str, ...]
    phrases: tuple[Phrase, ...] = ()
    """What the options were made from."""
    secret: frozenset[str] = frozenset()
    """Options that the fighter cannot know of. Only the GM is offered them."""
    barred: tuple[str, ...] = ()
    """More options, numbered after the others, which the rules do not allow here."""
    pointless: tuple[str, ...] = ()
    """Options that would do no good just now, and so are not kept up out of habit."""


@dataclass(frozen=True, kw_only=True)
class Amount(Decision):
    least: int
    most: int


@dataclass(frozen=True, kw_only=True)
class Breach(Choice):
    """Something is about to be done against the rules, for the reason in the prompt. The table may refuse."""

    purpose: str = "force"
    options: tuple[str, ...] = ("yes",)
    suggested: int = 0


@dataclass(frozen=True)
class Band:
    name: str
    result: str
    lowest: int
    """The lowest face that reaches it. Over 100, none does."""


@dataclass(frozen=True)
class Scale:
    """How the coming d100 will be read."""

    title: str
    bands: tuple[Band, ...]
    purse: int = 0
    """Points that the roller could add to it."""
    purse_name: str = ""
    is_spending: bool = False
    """Some will be added, so the roll needs its die and not just a color."""

    def chances(self, added: int = 0) -> list[int]:
        """In percent, of each band or a better one."""
        return [min(max(101 - band.lowest + added * (band.lowest <= 100), 0), 100) for band in self.bands]
