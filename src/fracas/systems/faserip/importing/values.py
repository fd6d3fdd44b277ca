"""A rank among other words: after a die roll, before a second form, or in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fracas.core.errors import BadInput
from fracas.core.importer import excerpt
from fracas.core.words import unknown
from fracas.systems.faserip.engine.tables.ranks import NAMES, STANDARD, rank_of
from fracas.systems.faserip.rank_names import FAN_RANKS, SPELLINGS, rank_named, rank_number

FAN_CODES = ("fa", "fn", "sp", "wo", "wn")
_WORDS = sorted(
    [*(each for each in SPELLINGS if each.isalpha()), *FAN_RANKS, *FAN_CODES], key=len, reverse=True
)
NUMBER = r"(?:\d,000|\d{1,7}(?:\.00?)?)(?![\d]|[.,]\d{3}(?!\d)|\.\d)"
RANK = (
    r"(?<![^\W\d_])(?:(?:shift|sh)[-. _]{0,3}(?:[xyz0]|zero)|s0|(?:class|cl|c)[-. _]{0,3}[135],?000"
    rf"|{'|'.join(_WORDS)})(?![^\W\d_]|['\u2019]\w)"
)
NOT_A_RANK_NUMBER = (
    r"(?! ?(?:cs\b|%|areas?\b|rounds?\b|turns?\b|mph|tons?\b|lbs?\b|f(?:ee)?t\b|miles?\b|d\d))"
)
VALUE = re.compile(
    rf"(?:(?P<rolled>(?:roll(?:ed)?|d100|d%)[ :=]{{0,3}})?(?P<lead>{NUMBER})%?"
    r"(?P<gap>[\s()\[\]:=>\u2192,/.-]{0,30}+))?"
    rf"(?P<rank>{RANK})\.?"
    rf"(?:(?P<joint>[\s()\[\]{{:=/,-]{{0,30}}+)(?P<trail>{NUMBER}){NOT_A_RANK_NUMBER})?"
    rf"|(?P<alone>{NUMBER})(?![^\W_])",
    re.IGNORECASE,
)
STANDARDS = {str(number) for number in STANDARD}
ANOTHER = re.compile(rf"[ (\[]{{0,3}}{RANK}", re.IGNORECASE)
PAIRED = re.compile(rf"/ ?{RANK}[ (\[]{{1,3}}(\d{{1,7}}) ?/", re.IGNORECASE)
SIGN = re.compile(r" ?\+|-(?![ \w-])| ?\(?-\d ?cs", re.IGNORECASE)
RANK_OR_POINTS = re.compile(
    rf"(?:(?<![\w+.,])(?P<lead>{NUMBER})(?P<gap> ?[(/] ?| ))?(?P<rank>{RANK})"
    rf"(?:(?: rank)?[ \t(\[/:-]{{0,3}}+(?P<trail>{NUMBER}){NOT_A_RANK_NUMBER})?"
    rf"|(?<![\w+.,-])(?P<alone>{NUMBER})(?![^\W_]){NOT_A_RANK_NUMBER}",
    re.IGNORECASE,
)
# Words that show the one before them to be a rank, and not "in", "am" or "good" as in any sentence.
RANKED = re.compile(
    r"\.?\s*(?:$|[^\w\s]|\d|(?:rank|level|intensity|protection|damage|dmg|material|m\.?s|strength|ability|power"
    r"|body|armou?r|force|energy|edged?|blunt|shooting|throw\w*|physical|resistance|range|vs|versus|against"
    r"|\w*speed|fire|heat|cold|electric\w*|sonic)\b)",
    re.IGNORECASE,
)
POINTS = re.compile(
    r"\)?\s*(?:$|[,;.)/\]]|(?:points?|pts?|damage|dmg|protection|edged|blunt|force|energy|shooting|vs)\b)",
    re.I,
)
COUNTED = re.compile(r"(?:range|shots?|ammo|radius|rate|roll(?:ed)?|\bx)\W{0,3}$", re.IGNORECASE)
TOLD = re.compile(r"(?:damage|dmg|rank|material)\W{0,3}$", re.IGNORECASE)
ORDINARY = (
    "in",
    "am",
    "go",
    "re",
    "un",
    "mo",
    "mon",
    "by",
    "b",
    "x",
    "y",
    "z",
    "shy",
    "inc",
    "beyond",
    "none",
)


class Value(NamedTuple):
    """The parts of a rank as written. Any may be missing."""

    text: str
    lead: str = ""
    rank: str = ""
    trail: str = ""
    is_rolled: bool = False
    """The number in front is certainly a die roll."""
    may_be_two: bool = False
    """As in "10 (Amazing 50)", which is two forms unless its neighbors show die rolls."""

    def lead_disagrees(self) -> bool:
        return bool(self.lead and self.rank) and not self.may_be_two and not _fits(self.rank, self.lead)


class Reading(NamedTuple):
    number: int
    assumed: str = ""


def _bare(rank: str) -> str:
    return re.sub(r"[\W_]", "", rank.casefold())


def _whole(digits: str) -> int:
    return rank_number(digits.replace(",", "").partition(".")[0])


def _is_fan_made(rank: str) -> bool:
    return _bare(rank) in (*FAN_RANKS, *FAN_CODES)


@lru_cache(maxsize=1024)
def _fits(rank: str, digits: str) -> bool:
    try:
        return _is_fan_made(rank) or rank_of(_whole(digits)) == rank_named(rank)
    except BadInput:
        return False


def value_at(text: str, start: int = 0) -> tuple[Value, int] | None:
    """The first form, and where it ends."""
    if not (found := VALUE.match(text, start)):
        return None
    lead, rank, trail = found["lead"] or found["alone"] or "", found["rank"] or "", found["trail"] or ""
    end = found.end()
    if trail and not _fits(rank, trail):
        is_another = found["joint"].strip() and ANOTHER.match(text, end)
        if is_another or (lead and _fits(rank, lead)):
            trail, end = "", found.end("rank")
    elif trail and lead in STANDARDS and lead != trail and re.search(r"[(\[/]", found["gap"]):
        return Value(lead, lead, rank, trail, may_be_two=True), found.end("lead")
    if not trail and (paired := PAIRED.match(text, end)) and _fits(rank, paired[1]):
        trail = paired[1]  # Good/Amazing (8/46)
    if closer := re.match(r" ?[)\]}]", text[end : end + 2]):
        end += closer.end() * bool(re.search(r"[(\[{][^)\]}]*$", text[max(start - 1, 0) : end]))
    if sign := SIGN.match(text, end):
        return Value(text[start : sign.end() + 4].strip()), sign.end()
    is_rolled = bool(found["rolled"] or (lead and trail and lead != trail))
    return Value(text[start:end].strip(), lead, rank, trail, is_rolled), end


@lru_cache(maxsize=1024)
def read_value(value: Value, leads_are_rolls: bool = False) -> Reading:
    if not (value.rank or value.lead):
        if not value.text or re.match(rf"{RANK}|[-\d]", value.text, re.IGNORECASE):
            raise BadInput(f"{excerpt(value.text)} is not a rank. Give the rank or number that it comes to.")
        raise BadInput(unknown("rank", value.text, NAMES))
    if value.may_be_two and not leads_are_rolls:
        return Reading(_whole(value.lead))
    is_roll = bool(value.rank and value.lead) and (value.is_rolled or leads_are_rolls) and len(value.lead) < 4
    digits = value.trail or ("" if is_roll else value.lead)
    if _is_fan_made(value.rank):
        if not digits:
            cause = "is a rank of a fan-made table, which Fracas does not use"
            raise BadInput(f"{excerpt(value.rank)} {cause}. Give a number.")
        return Reading(_whole(digits), f"{excerpt(value.rank)} is a fan-made rank, so its number is used")
    if value.rank and digits and not _fits(value.rank, digits):
        actual = f"{digits} is {NAMES[rank_of(_whole(digits))]}"
        raise BadInput(f"{excerpt(value.text)} disagrees with itself: {actual}. Give just one.")
    number = _whole(digits) if digits else STANDARD[rank_named(value.rank)]
    return Reading(number, f"{value.lead} is taken for a die roll" if is_roll else "")


class Mention(NamedTuple):
    value: Value
    start: int
    end: int


def mentions(text: str) -> Iterator[Mention]:
    """Whatever in a sentence is surely meant as a rank, or as points."""
    for found in RANK_OR_POINTS.finditer(text):
        lead, rank, trail = found["lead"] or found["alone"] or "", found["rank"] or "", found["trail"] or ""
        before = text[max(found.start() - 12, 0) : found.start()]
        is_counted = bool(lead and COUNTED.search(before))
        if not rank:
            is_meant = not is_counted and bool(TOLD.search(before) or POINTS.match(text, found.end()))
        else:
            is_meant = bool(trail and _fits(rank, trail)) or _is_meant_as_a_rank(found)
        if is_meant:
            lead = "" if is_counted else lead
            is_rolled = bool(lead) and found["gap"] == " " and bool(trail or not _fits(rank, lead))
            yield Mention(Value(found[0], lead, rank, trail, is_rolled), *found.span())


def _is_meant_as_a_rank(found: re.Match[str]) -> bool:
    rank, text, end = found["rank"], found.string, found.end("rank")
    is_set_off = not rank.islower() or not re.search(r"\w", text[: min(found.start(), 12)])
    is_ranked = bool(RANKED.match(text, end))
    if _bare(rank) not in (*ORDINARY, *FAN_CODES) or rank == "Am":
        return is_set_off or is_ranked
    is_a_phrase = re.match(r"-[^\W\d]| \w+ (?:form|mode)", text[end : end + 20])  # Un-dead. In armor form.
    return len(rank) > 1 and is_set_off and is_ranked and not is_a_phrase
