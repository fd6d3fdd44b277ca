"""When a group's own modifier applies, read from plain words such as "target is stunned"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from fracas.core.errors import BadInput
from fracas.core.words import quoted, slug, unknown
from fracas.systems.faserip.engine.tables.ranks import rank_of
from fracas.systems.faserip.rank_names import rank_number

ENDLESS = 1 << 50
STATES = ("stunned", "held", "holding", "dodging", "dying", "surprised", "outnumbered", "hero")
RANKED = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche", "body_armor")
EXAMPLES = (
    *(f"target is {state}" for state in STATES),
    "attacker is NAME",
    "attacker is in AREA",
    "attacker health is below 25%",
    "target agility is at least Amazing",
    "attack is edged or fire",
    "distance is above 2",
    "round is 1",
)

WHO = r"(?:the )?(?P<subject>attacker|target|fighter)(?:['\u2019]s)?"
IS = r"(?: is)?(?P<negated> not)?"
# Each way to compare, and its bounds as steps from the value.
BOUNDS = {
    "at least|>=": (0, ENDLESS),
    "at most|<=": (-ENDLESS, 0),
    "below|under|less than|<": (-ENDLESS, -1),
    "above|over|more than|>": (1, ENDLESS),
    "=|": (0, 0),
}
COMPARED = rf"{IS} (?P<how>{'|'.join(BOUNDS)}) ?(?P<value>.+)"
ANOTHER = r"(?=(?:the )?(?:attacker|target|fighter|attack|round|distance)\b)"


@dataclass(frozen=True)
class Condition:
    subject: str
    """The attacker, the target, the fighter who rolls, the attack, or none of them."""
    measure: str
    is_negated: bool
    least: int = 1
    most: int = 1
    words: tuple[str, ...] = ()
    any_of: tuple[Condition, ...] = ()
    """In place of a measure of its own, as in "target is stunned or held"."""


def read_conditions(phrase: str) -> list[Condition]:
    """All must hold."""
    if re.search(rf" or {ANOTHER}", phrase, re.IGNORECASE):
        raise BadInput(f'{quoted(phrase)} joins two conditions with "or". Write a modifier for each.')
    return [_read(part) for part in re.split(rf",? and {ANOTHER}|, {ANOTHER}", phrase, flags=re.IGNORECASE)]


def _read(phrase: str) -> Condition:
    def matches(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, phrase.rstrip("."), re.IGNORECASE)

    abilities = "|".join(RANKED).replace("_", "[ _]")
    if found := matches(rf"{WHO} (?P<measure>health|{abilities}){COMPARED}"):
        return _compared(found["subject"].lower(), found["measure"].lower().replace(" ", "_"), found)
    if found := matches(rf"(?:the )?(?P<measure>round|distance){COMPARED}"):
        measure = found["measure"].lower()
        return _compared("attack" if measure == "distance" else "", measure, found)
    if found := matches(r"(?:the )?attack is(?P<negated> not)? (?P<words>.+)"):
        words = tuple(re.sub(r"(?i)^an? ", "", word) for word in _either(found["words"]))
        return Condition("attack", "attack", bool(found["negated"]), words=words)
    if found := matches(rf"{WHO} is(?P<negated> not)? (?P<place>in )?(?P<words>.+)"):
        subject, negated, words = found["subject"].lower(), bool(found["negated"]), _either(found["words"])
        if found["place"]:
            return Condition(subject, "area", negated, words=words)
        return Condition(subject, "any", negated, any_of=tuple(_being(subject, word) for word in words))
    raise BadInput(unknown("condition", phrase, EXAMPLES))


def _either(words: str) -> tuple[str, ...]:
    return tuple(re.split(r",? or |, ", words, flags=re.IGNORECASE))


def _being(subject: str, word: str) -> Condition:
    state = slug(word).removeprefix("a-")
    return (
        Condition(subject, state, False)
        if state in STATES
        else Condition(subject, "name", False, words=(word,))
    )


def _compared(subject: str, measure: str, found: re.Match[str]) -> Condition:
    text = found["value"]
    if measure in RANKED:
        value = rank_of(rank_number(text))
    elif not re.fullmatch(r"\d{1,8}( ?%)?" if measure == "health" else r"\d{1,8}", text):
        raise BadInput(f"{quoted(text)} is not a number that {measure} can be compared with.")
    elif text.endswith("%"):
        measure, value = "health percent", 2 * int(text.rstrip("% "))
    else:
        value = int(text)
    least, most = next(each for ways, each in BOUNDS.items() if found["how"].lower() in ways.split("|"))
    return Condition(subject, measure, bool(found["negated"]), value + least, value + most)
