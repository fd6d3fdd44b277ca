"""Standing orders, read from plain words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.words import quoted, unknown

# Each order as it is suggested, the wordings accepted for it, and what it sets besides its named groups.
WORDINGS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("focus", r"focus(?: fire| attacks)?", {"targets": "focus"}),
    ("focus on NAME", r"focus(?: fire| attacks)? on (?P<focus_on>.+)", {}),
    ("spread", r"spread(?: out| fire| attacks)?", {"targets": "spread"}),
    ("protect NAME", r"protect (?P<protect>.+)", {}),
    ("flee below 20", r"flee (?:below|under) (?:health )?(?P<flee_below>\d{1,8} ?%?)(?: health)?", {}),
    ("spend karma", r"spend karma", {"karma": "spend"}),
    ("save karma", r"save karma", {"karma": "save"}),
    ("pull punches", r"pull punches(?: to (?P<most_damage>\d{1,8}))?", {"pulls_punches": True}),
    *(
        (f"always {each}", f"always {each}", {"defense": each})
        for each in ("dodge", "evade", "block", "catch")
    ),
    ("never defend", r"never defend", {"defense": "none"}),
)


@dataclass(frozen=True)
class Orders:
    targets: str = ""
    focus_on: str | None = None
    protect: str | None = None
    flee_below: str = "0"
    karma: str = ""
    pulls_punches: bool = False
    most_damage: int | None = None
    defense: str = ""

    def health_to_flee_below(self, full_health: int) -> int:
        number = int(self.flee_below.rstrip("% "))
        return -(-full_health * number // 100) if self.flee_below.endswith("%") else number


def read_orders(phrases: Iterable[str]) -> Orders:
    values: dict[str, Any] = {}
    said: dict[str, str] = {}
    for phrase in phrases:
        for field, value in _read(phrase).items():
            if values.setdefault(field, value) != value:
                raise BadInput(f"{quoted(phrase)} contradicts {quoted(said[field])}. Keep one of them.")
            said[field] = phrase
    if "protect" in said and "targets" in said:
        raise BadInput(
            f"{quoted(said['protect'])} and {quoted(said['targets'])} both pick targets. Keep one."
        )
    return Orders(**values)


def _read(phrase: str) -> dict[str, Any]:
    for _, pattern, fixed in WORDINGS:
        if match := re.fullmatch(pattern, phrase.rstrip("."), re.IGNORECASE):
            named = {field: text for field, text in match.groupdict().items() if text is not None}
            return fixed | {
                field: int(text) if field == "most_damage" else text for field, text in named.items()
            }
    raise BadInput(unknown("order", phrase, [example for example, _, _ in WORDINGS]))
