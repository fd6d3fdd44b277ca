"""Standing orders, read from plain words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from fracas.core.errors import BadInput
from fracas.core.words import quoted, unknown


class Wording(NamedTuple):
    example: str
    pattern: str
    """Its named groups set the fields of the same names."""
    sets: dict[str, Any]


@dataclass(frozen=True)
class StandingOrders:
    """Those that every game takes. A game subclasses this with more fields and wordings."""

    wordings: ClassVar[tuple[Wording, ...]] = (
        Wording("focus", r"focus(?: fire| attacks)?", {"targets": "focus"}),
        Wording("focus on NAME", r"focus(?: fire| attacks)? on (?P<focus_on>.+)", {}),
        Wording("spread", r"spread(?: out| fire| attacks)?", {"targets": "spread"}),
        Wording("protect NAME", r"protect (?P<protect>.+)", {}),
        Wording(
            "flee below 25%", r"flee (?:below|under) (?:health )?(?P<flee_below>\d{1,8} ?%?)(?: [a-z ]+)?", {}
        ),
    )

    targets: str = ""
    focus_on: str | None = None
    protect: str | None = None
    flee_below: str = "0"
    defense: str = ""

    def vigor_to_flee_below(self, full: int) -> int:
        number = int(self.flee_below.rstrip("% "))
        return -(-full * number // 100) if self.flee_below.endswith("%") else number


def always(*defenses: str) -> tuple[Wording, ...]:
    """The orders that fix a fighter's defense."""
    fixed = [Wording(f"always {each}", f"always {each}", {"defense": each}) for each in defenses]
    return (*fixed, Wording("never defend", "never defend", {"defense": "none"}))


AnyOrders = TypeVar("AnyOrders", bound=StandingOrders)


def read_orders(phrases: Iterable[str], kind: type[AnyOrders]) -> AnyOrders:
    values: dict[str, Any] = {}
    said: dict[str, str] = {}
    for phrase in phrases:
        for field, value in _read(phrase, kind.wordings).items():
            if values.setdefault(field, value) != value:
                raise BadInput(f"{quoted(phrase)} contradicts {quoted(said[field])}. Keep one of them.")
            said[field] = phrase
    if "protect" in said and "targets" in said:
        raise BadInput(
            f"{quoted(said['protect'])} and {quoted(said['targets'])} both pick targets. Keep one."
        )
    if values.get("flee_below", "").endswith("%") and int(values["flee_below"].rstrip("% ")) > 100:
        raise BadInput(f"{quoted(said['flee_below'])} is over 100%.")
    return kind(**values)


def _read(phrase: str, wordings: tuple[Wording, ...]) -> dict[str, Any]:
    for wording in wordings:
        if match := re.fullmatch(wording.pattern, phrase.rstrip("."), re.IGNORECASE):
            return wording.sets | {
                field: text for field, text in match.groupdict().items() if text is not None
            }
    raise BadInput(unknown("order", phrase, [wording.example for wording in wordings]))
