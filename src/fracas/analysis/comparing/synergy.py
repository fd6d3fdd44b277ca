"""Whether two rules do more together than apart."""

from __future__ import annotations

from math import hypot

from fracas.analysis.comparing.differences import threshold
from fracas.analysis.comparing.results import RuleEffect, Synergy
from fracas.analysis.intervals import Z, logit, unlogit


def synergy(one: RuleEffect, other: RuleEffect, both: RuleEffect, pairs: int) -> Synergy | None:
    """Chances do not add near 0 or 1, so the two must beat their sum in odds as well as in points."""
    found = []
    for side, together in both.wins.items():
        parts = one.wins[side], other.wins[side]
        start, apart = together.before, (parts[0].change, parts[1].change)
        by_odds = unlogit(sum(logit(start + each) for each in apart) - logit(start)) - start
        error = hypot(*(each.margin for each in (together, *parts))) / Z
        beyond = together.change - max(sum(apart), by_odds, *apart, 0)
        if beyond > threshold(pairs * len(both.wins)) * error:
            found.append(Synergy((one.id, other.id), side, apart, together.change))
    return max(found, key=lambda each: each.together, default=None)
