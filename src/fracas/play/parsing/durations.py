"""Spans of time as people say them: "8 hours", "2d", "1 week 3 days"."""

from __future__ import annotations

import re

from fracas.core.errors import BadInput
from fracas.core.words import counted, quoted

HOURS_IN = {"hour": 1, "day": 24, "week": 7 * 24}
SPAN = re.compile(r"[ ,]*(?:and )?(\d{1,6}|an? ) ?(h|hr|hour|d|day|w|wk|week)s?\b", re.IGNORECASE)


def hours_of(text: str) -> int:
    if text.strip() == "0":
        return 0
    if not text.strip() or SPAN.sub("", text).strip():
        raise BadInput(f'{quoted(text)} is no span of time. Say "8 hours", "2 days" or "1 week".')
    by_initial = {unit[0]: hours for unit, hours in HOURS_IN.items()}
    return sum(
        (int(n) if n.isdecimal() else 1) * by_initial[unit[0].lower()] for n, unit in SPAN.findall(text)
    )


def in_words(hours: int) -> str:
    days, hours = divmod(hours, 24)
    return " ".join(counted(n, unit) for n, unit in ((days, "day"), (hours, "hour")) if n) or "a breather"
