"""Events as they are kept: already put into words, once for the GM and once for the players."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from fracas.core.events import Audience, Event, FighterEvent, Level, OrderSettled
from fracas.play.questions import Key

UNSEEN = "someone unseen"
SECRET_REASON = "the GM's modifier"
GM = "\N{NULL}gm"
"""In place of a side, as the one who is looking. No side can have this name."""


@dataclass(frozen=True)
class Words:
    text: str
    ending: str = ""
    """The same as the end of the line before, if it can be told so."""


@dataclass(frozen=True)
class Logged:
    """The event's own fields can be read from it too."""

    kind: str
    level: Level
    seen_by: Audience
    side: str
    words: Words
    public: Words | None
    """What players are told, where that differs."""
    facts: dict[str, Any]
    roll: Key | None = None

    def __getattr__(self, name: str) -> Any:
        if name != "facts" and name in self.facts:
            return self.facts[name]
        raise AttributeError(name)

    def tell(self) -> str:
        return self.words.text

    def is_visible_to(self, side: str) -> bool:
        return side == GM or self.seen_by == "everyone" or (self.seen_by == "side" and side == self.side)

    def for_players(self) -> Logged:
        """With nothing but its words."""
        return Logged(self.kind, self.level, self.seen_by, self.side, self.public or self.words, None, {})


class Line(NamedTuple):
    level: Level
    text: str
    roll: Key | None = None


def lines(events: Iterable[Logged], side: str = GM) -> list[Line]:
    told: list[Line] = []
    follows_on = False
    for event in events:
        if is_seen := event.is_visible_to(side):
            shown = event if side == GM else event.for_players()
            if follows_on and shown.words.ending:
                told[-1] = told[-1]._replace(text=told[-1].text + shown.words.ending)
            else:
                told.append(Line(shown.level, shown.words.text, shown.roll))
        follows_on = is_seen
    return told


@dataclass(frozen=True)
class Secrets:
    """What the players are not to learn from a name."""

    names: tuple[str, ...]
    hidden: frozenset[str]
    disguises: Mapping[str, str]
    """Aliases, and the names of secret rules and effects, each with what is said in its place."""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # Every name is matched, so that a secret "Rook" is not found within a public "Rook Two".
        longest_first = sorted({*self.names, *self.disguises}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def name_of(self, name: str) -> str:
        return UNSEEN if name in self.hidden else self.disguises.get(name, name)

    def mask(self, text: str, but: str = "") -> str:
        if not (self.hidden or self.disguises):
            return text
        return self._pattern.sub(lambda found: found[0] if found[0] == but else self.name_of(found[0]), text)

    def offered(self, options: Sequence[str], to: str) -> dict[str, str]:
        """Those that this fighter's player may know of: each as it is shown, and as the rules know it."""
        shown: dict[str, str] = {}
        for option in options:
            label = self.mask(option, but=to)
            if label == option or not (UNSEEN in label or SECRET_REASON in label):
                shown.setdefault(label, option)
        return shown

    def log(self, event: Event, before: Event | None, roll: Key | None) -> Logged:
        fighter, side = (event.fighter, event.side) if isinstance(event, FighterEvent) else ("", "")
        is_hidden = fighter in self.hidden
        seen_by: Audience = "side" if is_hidden and event.seen_by == "everyone" else event.seen_by
        shown = event
        if isinstance(event, OrderSettled):
            shown = replace(event, fighters=tuple(each for each in event.fighters if each not in self.hidden))
        facts = event.as_json()
        words = Words(facts.pop("text"), event.ending(before) if before else "")
        but = fighter if is_hidden else ""
        public = Words(
            self.mask(words.text if shown is event else shown.tell(), but), self.mask(words.ending, but)
        )
        return Logged(
            event.kind, event.level, seen_by, side, words, None if public == words else public, facts, roll
        )
