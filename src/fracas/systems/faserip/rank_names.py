"""Ranks as people write them: "Remarkable", "rm", "Rm (30)", "30"."""

from __future__ import annotations

import re
from contextlib import suppress

from fracas.core.errors import BadInput
from fracas.core.words import quoted, unknown
from fracas.systems.faserip.engine.tables.ranks import BEYOND_NUMBER, NAMES, STANDARD, rank_of

# fmt: off
ABBREVIATIONS = (
    "sh0 s0 shiftzero none", "fe fb feeb", "pr", "ty typ", "gd go", "ex exc", "rm re rem", "in inc", "am amz",
    "mn mo mon", "un unea", "shx sx x", "shy sy y", "shz sz z", "cl1000 c1000",
    "cl3000 c3000", "cl5000 c5000", "b by bey",
)
# fmt: on
FAN_RANKS = ("fantastic", "spectacular", "wondrous", "wonderous")
LONGEST = 40
# "Good+10", "Ex-" and "Rm -1CS" mean more or less than the rank. "Rm-30" and "Rm - 30" do not.
SIGNED = re.compile(r"\+|^[-\u2212]|[-\u2212]$|[ (][-\u2212]\d|\d ?cs\b", re.IGNORECASE)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


SPELLINGS = {
    spelling: rank
    for rank, name in enumerate(NAMES)
    for spelling in (_bare(name), *ABBREVIATIONS[rank].split())
}


def rank_named(text: str) -> int:
    if _bare(text) in FAN_RANKS:
        raise BadInput(
            f"{quoted(text)} is a rank of a fan-made table, which Fracas does not use. Give a number."
        )
    if _bare(text) not in SPELLINGS:
        raise BadInput(unknown("rank", text, NAMES))
    return SPELLINGS[_bare(text)]


def rank_number(value: object) -> int:
    """The number that a rank stands for. A name alone is its rank's standard number."""
    text = str(value).strip()
    if isinstance(value, bool) or not isinstance(value, int | float | str) or not 0 < len(text) <= LONGEST:
        raise BadInput(f'{quoted(value)} is not a rank. Give a name such as "Good", or a number.')
    if re.fullmatch(r"[-+\u2212]?[\d.,]+", text):
        return _number(text)
    if SIGNED.search(text):
        raise BadInput(f"{quoted(text)} is not a rank. Leave out the + or -, and give what it comes to.")
    if _bare(text) in SPELLINGS:
        return STANDARD[rank_named(text)]
    both = re.fullmatch(
        r"(?P<name>.*?[^\W\d_].*?)[\s(\[/:=,-]*(?P<number>\d+)\s*[)\]]?", text
    ) or re.fullmatch(r"\(?(?P<number>\d+)[\s()\[/:=,-]*(?P<name>[^\W\d_].*?)\s*[)\]]?", text)
    rank = rank_named(both["name"] if both and _bare(both["name"]) not in ("class", "shift") else text)
    assert both, "a known name alone was returned above"
    number = _number(both["number"])
    if rank_of(number) != rank:
        raise BadInput(
            f"{quoted(text)} disagrees with itself: {number} is {NAMES[rank_of(number)]}. Give just one."
        )
    return number


def _number(text: str) -> int:
    with suppress(ValueError):
        if 0 <= (number := int(re.sub(r"\.0\Z", "", text))) <= BEYOND_NUMBER:
            return number
    raise BadInput(f"{quoted(text)} is not a rank number. Give digits alone, from 0 to {BEYOND_NUMBER}.")
