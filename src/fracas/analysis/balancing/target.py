"""What a GM wants of a fight: "heroes win 80-95%, under 2% deaths, 3 to 6 rounds"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from math import inf, log
from typing import NamedTuple

from fracas.analysis.balancing.gauges import Gauges
from fracas.analysis.intervals import logit
from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter
from fracas.core.words import one_of, quoted, slug

TENSE, NOT_DEADLY = "win 80-95%", "under 2% deaths"
USUAL = f"{TENSE}, {NOT_DEADLY}"
EXAMPLE = "heroes win 80-95%, under 2% deaths, 3 to 6 rounds"
LONGEST = 300
NUMBER = r"(\d{1,4}(?:\.\d+)?|\.\d+)\s*(?:%|percent)?"
SPAN = re.compile(rf"(?:between\s*)?{NUMBER}\s*(?:-|\u2013|\u2014|to|\.\.|and)\s*{NUMBER}")
AT_MOST = re.compile(
    rf"(?:under|below|(?:less|fewer) than|at most|up to|<=?)\s*{NUMBER}|{NUMBER}\s*or (?:less|fewer)"
)
AT_LEAST = re.compile(rf"(?:over|above|more than|at least|>=?)\s*{NUMBER}|{NUMBER}\s*(?:or more|\+)")
DENIED = re.compile(r"\b(?:no|not|never)\b")
NO_DEATHS = re.compile(r"(?:\band\s+)?\b(?:no deaths?|(?:nobody|no one) dies)")
BETWEEN_CLAUSES = re.compile(r";|\bbut\b|(?<!\d),|,(?!\d)|(?<![\d%])\s+and\s|\sand\s+(?!\d)")
ABOUT = re.compile(NUMBER)
NOT_A_SIDE = re.compile(r"\d|^(we|party|heroes)$")
TOPICS = {"wins": r"\b(wins?|victory)\b", "deaths": r"\b(deaths?|dead|die|dies)\b", "rounds": r"\brounds?\b"}
# "Win 80%" can only mean about that.
LEEWAY = {"wins": 5, "rounds": 0.5}
# In measuring a miss, five rounds in place of four count about as much as doubled odds.
WEIGHT_OF_LENGTH = 3


class Span(NamedTuple):
    """A range of values, with both its ends."""

    low: float
    high: float


ANY_CHANCE, ANY_LENGTH = Span(0, 1), Span(0, inf)


@dataclass(frozen=True)
class Target:
    """The ranges that one side's `Gauges` should fall in."""

    side: str
    wins: Span = ANY_CHANCE
    deaths: Span = ANY_CHANCE
    """The chance that anyone on the side dies."""
    rounds: Span = ANY_LENGTH
    """On average."""

    def _spans(self, gauges: Gauges) -> list[tuple[Span, float, float]]:
        rounds = gauges.rounds
        return [
            (self.wins, gauges.wins.low, gauges.wins.high),
            (self.deaths, gauges.deaths.low, gauges.deaths.high),
            (self.rounds, rounds.low or rounds.mean, rounds.high or rounds.mean),
        ]

    def is_surely_met(self, gauges: Gauges) -> bool:
        return all(span.low <= low and high <= span.high for span, low, high in self._spans(gauges))

    def is_surely_missed(self, gauges: Gauges) -> bool:
        return any(high < span.low or span.high < low for span, low, high in self._spans(gauges))

    def is_met(self, gauges: Gauges) -> bool:
        values = [
            (self.wins, gauges.wins.p),
            (self.deaths, gauges.deaths.p),
            (self.rounds, gauges.rounds.mean),
        ]
        return all(span.low <= value <= span.high for span, value in values)

    def miss(self, reading: tuple[float, ...]) -> float:
        """How far a `reading_of` some gauges lies outside the target."""
        lows = _reading(self.wins.low, self.deaths.low, max(self.rounds.low, 1))
        highs = _reading(self.wins.high, self.deaths.high, self.rounds.high)
        # A bound of 0% or 100% is no bound. `logit` gives it a finite reading, so it must be skipped.
        chances = (self.wins, self.deaths)
        has_floor = [span.low > 0 for span in (*chances, self.rounds)]
        has_ceiling = [*(span.high < 1 for span in chances), True]
        under = sum(
            max(low - value, 0) for low, value, has in zip(lows, reading, has_floor, strict=True) if has
        )
        over = sum(
            max(value - high, 0) for high, value, has in zip(highs, reading, has_ceiling, strict=True) if has
        )
        return under + over

    def __str__(self) -> str:
        clauses = {
            f"{self.side} win {_in_words(self.wins, 100, '%')}": self.wins != ANY_CHANCE,
            f"{_in_words(self.deaths, 100, '%')} deaths": self.deaths != ANY_CHANCE,
            f"{_in_words(self.rounds, 1, '')} rounds": self.rounds != ANY_LENGTH,
        }
        return ", ".join(clause for clause, is_set in clauses.items() if is_set) or "anything"


def reading_of(gauges: Gauges) -> tuple[float, ...]:
    """The three gauges, on scales where the effects of two levers roughly add up."""
    return _reading(gauges.wins.p, gauges.deaths.p, gauges.rounds.mean)


def _reading(wins: float, deaths: float, rounds: float) -> tuple[float, ...]:
    return logit(wins), logit(deaths), WEIGHT_OF_LENGTH * log(max(rounds, 0.1))


def _in_words(span: Span, scale: int, unit: str) -> str:
    low, high = (f"{each * scale:g}" for each in span)
    if not span.high:
        return f"0{unit}"
    if span.high == (1 if unit else inf):
        return f"over {low}{unit}"
    return f"{low}-{high}{unit}" if span.low else f"under {high}{unit}"


def read_target(text: str, encounter: Encounter) -> Target:
    if len(text) > LONGEST:
        raise BadInput(f"A target holds at most {LONGEST} characters.")
    side, rest = _side_named(text.casefold(), encounter)
    spans = {}
    for clause in filter(None, map(str.strip, BETWEEN_CLAUSES.split(NO_DEATHS.sub("; 0% deaths", rest)))):
        clause = {"tense": TENSE, "not deadly": NOT_DEADLY}.get(clause, clause)
        topics = [topic for topic, words in TOPICS.items() if re.search(words, clause)]
        if len(topics) != 1 or topics[0] in spans:
            raise _not_understood(clause)
        named = re.match(r"(?:the )?(.+?)\s+wins?\b", clause)
        if named and (slug(named[1]) in map(slug, encounter.sides) or not NOT_A_SIDE.search(named[1])):
            side, clause = one_of("side", named[1], encounter.sides), clause[named.end(1) :]
        spans[topics[0]] = _span(re.sub(r"(?<=\d),(?=\d)", ".", clause), topics[0])
    if not spans:
        raise _not_understood(text)
    return Target(side, **spans)


def _side_named(text: str, encounter: Encounter) -> tuple[str, str]:
    """The side to win, and the text without its name, which may hold a comma, a number or "dead"."""
    for side in sorted(encounter.sides, key=len, reverse=True):
        rest, is_named = re.subn(rf"(?<!\w){re.escape(side.casefold())}\s+(?=wins?\b)", "", text, count=1)
        if is_named:
            return side, re.sub(r"\bthe\s+(?=wins?\b)", "", rest)
    return encounter.heroes_side, text


def _span(clause: str, topic: str) -> Span:
    scale, top = (1, inf) if topic == "rounds" else (100, 100.0)
    numbers = [float(each) for each in ABOUT.findall(clause)]
    at_most, at_least = AT_MOST.search(clause), AT_LEAST.search(clause)
    if DENIED.search(clause):
        if not (at_most or at_least):
            raise _not_understood(clause)
        at_most, at_least = at_least, at_most
    if SPAN.search(clause) and len(numbers) == 2:
        low, high = sorted(numbers)
    elif len(numbers) != 1:
        raise _not_understood(clause)
    elif at_most or (topic == "deaths" and not at_least):
        low, high = 0, numbers[0]
    elif at_least:
        low, high = numbers[0], top
    else:
        low, high = max(numbers[0] - LEEWAY[topic], 0), min(numbers[0] + LEEWAY[topic], top)
    if max(numbers) > top:
        raise BadInput(f"{quoted(clause)}: a chance is at most 100%.")
    if scale == 100 and max(numbers) < 1 and not re.search("%|percent", clause):
        raise BadInput(f"{quoted(clause)}: write a chance in percent, with its % sign.")
    return Span(low / scale, high / scale)


def _not_understood(clause: str) -> BadInput:
    return BadInput(f'{quoted(clause)} is not understood. Write a target like this: "{EXAMPLE}".')
