"""Events as they are kept: already put into words, once for the GM and once for the players."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.core.events import Audience, Event, FighterEvent, Level
from fracas.core.secrets import Secrets
from fracas.play.stepping.questions import Key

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
    follows_on, last_kind = False, ""
    for event in events:
        if is_seen := event.is_visible_to(side):
            shown = event if side == GM else event.for_players()
            if follows_on and shown.words.ending:
                told[-1] = told[-1]._replace(text=told[-1].text + shown.words.ending)
            else:
                told.append(Line(shown.level, shown.words.text, shown.roll))
            last_kind = event.kind
        # In a run of one kind, such as initiative rolls, an unseen one must leave no break in the line.
        follows_on = is_seen or (follows_on and event.kind == last_kind and bool(event.words.ending))
    return told


def logged(event: Event, before: Event | None, roll: Key | None, secrets: Secrets) -> Logged:
    facts = event.as_json()
    words = Words(facts.pop("text"), event.ending(before) if before else "")
    seen_by, side = _audience(event, secrets)
    public = None
    if seen_by != "gm":
        shown = event.for_players(secrets)
        public = Words(shown.tell(), shown.ending(before.for_players(secrets)) if before else "")
    return Logged(
        event.kind, event.level, seen_by, side, words, None if public == words else public, facts, roll
    )


def _audience(event: Event, secrets: Secrets) -> tuple[Audience, str]:
    """Only a side that knows of everyone in an event can see it."""
    side, named = event.side if isinstance(event, FighterEvent) else "", event.fighters_named()
    hiders = [secrets.hidden[name] for name in named if name in secrets.hidden]
    if not hiders or event.seen_by == "gm":
        return event.seen_by, side
    knowing = hiders[0] if event.seen_by == "everyone" else side
    return ("side", knowing) if secrets.are_known(named, knowing) else ("gm", side)
