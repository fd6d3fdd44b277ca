"""Finding each set of seven abilities in lines of text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fracas.core.errors import BadInput
from fracas.core.importer import Character, excerpt
from fracas.core.words import listed
from fracas.systems.faserip.importing.labels import ABILITIES, ABILITY_NAMED, FIELD
from fracas.systems.faserip.importing.markup import Line
from fracas.systems.faserip.importing.values import RANK, Value, read_value, value_at

# Lines of other words that may lie between two abilities.
WIDEST_GAP = 3
# So many numbers in front that do not fit their ranks are die rolls, and not slips.
FEWEST_ROLLS = 3
NEAR_THE_START = 100

_WORDS = "|".join(sorted(ABILITY_NAMED, key=len, reverse=True))
LABEL = re.compile(
    rf"(?<![\w'\u2019])(?:\((?P<initial>[faserip])\)(?:ighting|gility|trength|ndurance|eason|ntuition|syche)|(?P<word>{_WORDS}))"
    r"(?![^\W\d]|['\u2019])(?:\s?\((?:[faserip]|[a-z]{7,9}(?<=ing|ity|gth|nce|ion)|reason|psyche)\))?"
    r"(?P<mark>[\s:=).,;>\]\"_-]{0,80}+)[(\[]?",
    re.IGNORECASE,
)
RANK_FIRST = re.compile(
    rf"(?P<rank>{RANK}(?: ?\(\d{{1,4}}\))?) (?P<word>{'|'.join(ABILITIES)})\b", re.IGNORECASE
)
ENDS_IN_A_LABEL = re.compile(rf"\b(?:{'|'.join(ABILITIES)})[\W\d]*$", re.IGNORECASE)
BEFORE_A_LABEL = re.compile(r"(?:^|[\t,;:.(\[/\"]|  |\d\)?| -)\W{0,3}$")
AFTER_A_VALUE = re.compile(rf"\s*(?:$|[^\w\s]|(?:{_WORDS})(?![a-z]))|\t|  ", re.IGNORECASE)


class Hit(NamedTuple):
    ability: str
    value: Value
    line: int
    """Its place among the lines."""
    start: int
    end: int

    def is_readable(self) -> bool:
        return bool(self.value.rank or self.value.lead)


@dataclass
class Block:
    hits: dict[str, Hit] = field(default_factory=dict)
    doubled: int = 0
    """How many abilities come twice on one line."""

    def in_order(self) -> list[Hit]:
        return sorted(self.hits.values(), key=lambda hit: (hit.line, hit.start))

    def readable(self) -> int:
        return sum(hit.is_readable() for hit in self.hits.values())


def find_blocks(lines: list[Line]) -> list[Block]:
    hits = [hit for place, line in enumerate(lines) for hit in _hits(line.text, place)]
    runs: list[list[Hit]] = []
    for hit in hits:
        between = range(runs[-1][-1].line + 1, hit.line) if runs else ()
        if not runs or sum(bool(lines[place].text) for place in between) > WIDEST_GAP:
            runs.append([])
        runs[-1].append(hit)
    return [block for run in runs for block in _blocks_in(run) if block.readable() > 2]


def starts_with_an_ability(text: str) -> str:
    """Which one, if the text opens with its label and its rank."""
    hit = next(_hits(text[:NEAR_THE_START], 0), None) if LABEL.match(text) else None
    return hit.ability if hit and hit.start == 0 and hit.is_readable() else ""


def _hits(text: str, line: int) -> Iterator[Hit]:
    turned = list(RANK_FIRST.finditer(text))
    # "Good Fighting, Poor Agility", but not the middle of "Fighting Good Agility Poor".
    if len(turned) > 2 and not ENDS_IN_A_LABEL.search(text[: turned[0].start()][-20:]):
        for each in turned:
            if (found := value_at(each["rank"])) and (ability := ABILITY_NAMED.get(each["word"].casefold())):
                yield Hit(ability, found[0], line, *each.span())
        return
    position = last_end = 0
    while label := LABEL.search(text, position):
        part = "initial" if label["initial"] else "word"
        position, ability = label.end(part), ABILITY_NAMED.get(label[part].casefold())
        is_next = last_end > 0 and label.start() - last_end < 4
        if ability and (found := _after(label, label[part].islower(), is_next)):
            position = last_end = found[1]
            yield Hit(ability, found[0], line, label.start(), found[1])


def _after(label: re.Match[str], is_lower_case: bool, is_next: bool) -> tuple[Value, int] | None:
    """The rank after a label, unless the two are only words in a sentence: "a good man", "I am"."""
    text, start, end = label.string, label.start(), label.end()
    is_apart = is_next or bool(BEFORE_A_LABEL.search(text[max(start - 6, 0) : start]))
    is_marked = bool(re.match(r" ?[:=)\t]", label["mark"]))
    if found := value_at(text, end):
        if re.search(r"[:=\s]-$", label["mark"]) and text[end].isdecimal():
            return Value(f"-{found[0].text}"), found[1]
        is_ended = AFTER_A_VALUE.match(text, found[1]) or FIELD.match(text, found[1] + 1)
        return found if is_marked or is_ended or (is_apart and not is_lower_case) else None
    word = re.split(r"[\s,;]", text[end : end + 40])[0]
    is_alone = start == 0 and len(text) < 30 and bool(label["mark"]) and not is_lower_case
    return (Value(word), end + len(word)) if is_alone or (is_marked and is_apart) else None


def _blocks_in(run: list[Hit]) -> Iterator[Block]:
    """Each Fighting starts a block, unless all seven come in some other order."""
    block, place = Block(), 0
    while place < len(run):
        hit, earlier = run[place], block.hits.get(run[place].ability)
        is_whole = len(block.hits) == len(ABILITIES)
        if (is_whole or not block.hits) and _is_in_another_order(run[place : place + len(ABILITIES) + 1]):
            yield block
            block = Block({each.ability: each for each in run[place : place + len(ABILITIES)]})
            place += len(ABILITIES)
            continue
        if earlier and earlier.line == hit.line and earlier is run[place - 1] and hit.is_readable():
            block.doubled += 1
        elif hit.ability == "fighting" or is_whole:
            yield block
            block = Block({hit.ability: hit})
        elif earlier is None or (hit.is_readable() and not earlier.is_readable()):
            block.hits[hit.ability] = hit
        place += 1
    yield block


def _is_in_another_order(hits: list[Hit]) -> bool:
    order = [hit.ability for hit in hits if hit.is_readable()]
    is_all = len(set(order[: len(ABILITIES)])) == len(ABILITIES)
    return is_all and order[0] != "fighting" and ("fighting", "agility") not in pairwise(order)


def read_abilities(character: Character, values: dict[str, tuple[str, Value]]) -> None:
    """Each ability comes with its place."""
    are_rolls = sum(value.lead_disagrees() for _, value in values.values()) >= FEWEST_ROLLS
    for ability in ABILITIES:
        if ability in values:
            place, value = values[ability]
            try:
                number, assumed = read_value(value, are_rolls)
            except BadInput as error:
                character.refuse(place, f"{ability}: {error}")
                continue
            character.give(ability, number, place, value.text)
            if assumed:
                character.assume(place, f"in {ability} {excerpt(value.text)}, {assumed}")
    if missing := [ability for ability in ABILITIES if ability not in values]:
        character.refuse(character.place, f"it has no rank for {listed(missing)}.")
