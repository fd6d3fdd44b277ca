"""When a group's own rule applies, read from plain words such as "target is stunned"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from fracas.core.errors import BadInput
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.words import quoted, slug, unknown

ENDLESS = 1 << 50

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
HAS = r"(?: (?P<negated>has no|has not|does not have|lacks)| has)"
TRAITS = ("tag", "talent", "power")
ANY_TRAIT = "trait"


@dataclass(frozen=True)
class Condition:
    """It holds if what it measures is between `least` and `most`. A yes is measured as 1."""

    subject: str
    """The attacker, the target, the fighter who rolls, the attack, or none of them."""
    measure: str
    is_negated: bool
    least: int = 1
    most: int = 1
    words: tuple[str, ...] = ()
    any_of: tuple[Condition, ...] = ()
    """In place of a measure of its own, as in "target is stunned or held"."""


def read_conditions(phrase: str, game: Vocabulary) -> list[Condition]:
    """All must hold."""
    if re.search(rf" or {ANOTHER}", phrase, re.IGNORECASE):
        raise BadInput(f'{quoted(phrase)} joins two conditions with "or". Write a modifier for each.')
    parts = re.split(rf",? and {ANOTHER}|, {ANOTHER}", phrase, flags=re.IGNORECASE)
    return [_read(part, game) for part in parts]


def without_article(word: str) -> str:
    return re.sub(r"(?i)^an? ", "", word)


def _read(phrase: str, game: Vocabulary) -> Condition:
    def matches(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, phrase.rstrip("."), re.IGNORECASE)

    scores = "|".join(["health", *game.scores]).replace("_", "[ _]")
    if found := matches(rf"{WHO} (?P<measure>{scores}){COMPARED}"):
        return _compared(found["subject"].lower(), found["measure"].lower().replace(" ", "_"), found, game)
    if found := matches(rf"(?:the )?(?P<measure>round{'|distance' * game.has_distance}){COMPARED}"):
        measure = found["measure"].lower()
        return _compared("attack" if measure == "distance" else "", measure, found, game)
    if found := matches(r"(?:the )?attack is(?P<negated> not)? (?P<words>.+)"):
        words = tuple(map(without_article, _either(found["words"])))
        return Condition("attack", "attack", bool(found["negated"]), words=words)
    if found := matches(rf"{WHO}{HAS}(?: the| an?)?(?: (?P<kind>{'|'.join(TRAITS)}))? (?P<words>.+)"):
        kind, words = (found["kind"] or ANY_TRAIT).lower(), _either(found["words"])
        return Condition(found["subject"].lower(), kind, bool(found["negated"]), words=words)
    if found := matches(rf"{WHO} is(?P<negated> not)? (?P<place>in )?(?P<words>.+)"):
        subject, negated, words = found["subject"].lower(), bool(found["negated"]), _either(found["words"])
        if found["place"]:
            return Condition(subject, "area", negated, words=words)
        return Condition(subject, "any", negated, any_of=tuple(_being(subject, each, game) for each in words))
    raise BadInput(unknown("condition", phrase, game.examples()))


def _either(words: str) -> tuple[str, ...]:
    return tuple(re.split(r",? or |, ", words, flags=re.IGNORECASE))


def _being(subject: str, word: str, game: Vocabulary) -> Condition:
    if (state := slug(without_article(word))) in game.states:
        return Condition(subject, state, False)
    return Condition(subject, "name", False, words=(word,))


def _compared(subject: str, measure: str, found: re.Match[str], game: Vocabulary) -> Condition:
    text = found["value"]
    if measure in game.scores:
        value = game.level(text)
    elif not re.fullmatch(r"\d{1,8}( ?%)?" if measure == "health" else r"\d{1,8}", text):
        raise BadInput(f"{quoted(text)} is not a number that {measure} can be compared with.")
    elif text.endswith("%"):
        measure, value = "health percent", 2 * int(text.rstrip("% "))
    else:
        value = int(text)
    least, most = next(each for ways, each in BOUNDS.items() if found["how"].lower() in ways.split("|"))
    return Condition(subject, measure, bool(found["negated"]), value + least, value + most)
