"""House rules that a group writes in TOML: a maneuver, a modifier, or a changed row of results."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import Name, Note, OrText, Phrases, Sheet, Suggested, Whole, Written, word_from
from fracas.core.rule_sets import RuleRecord
from fracas.core.settings import Value
from fracas.core.words import listed, look_up, nearest, quoted, slug, unknown
from fracas.systems.faserip.conditions import EXAMPLES, RANKED, STATES, Condition, read_conditions
from fracas.systems.faserip.engine.tables import results
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, MENTAL, ROWS
from fracas.systems.faserip.engine.tables.columns import COLORS
from fracas.systems.faserip.engine.tables.results import Result
from fracas.systems.faserip.house_rules import written

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter
    from fracas.systems.faserip.sheet import FighterSheet

KINDS_OF_ATTACK = (*ATTACK_TYPES, MENTAL.id, "close", "ranged", "weapon", "unarmed")
HITS = (results.MISS, results.HIT, results.BULLSEYE, results.SLAM, results.STUN, results.KILL)


def _columns(value: object) -> object:
    """Takes "-2CS" too."""
    return re.sub(r"(?i)\s*cs\s*$", "", value).replace("\u2212", "-") if isinstance(value, str) else value


def _as_texts(value: object) -> object:
    return [str(each) for each in value] if isinstance(value, list) else value


Shift = Annotated[Whole, Field(ge=-20, le=20), BeforeValidator(_columns), OrText()]
OtherRoll = Annotated[str, word_from("roll", [name for name in ROWS if name not in ATTACK_TYPES])]


class OwnRule(Sheet):
    name: Name
    summary: Note = ""
    author: Name = ""
    needs: Phrases = []
    conflicts: Phrases = []
    secret: bool = False

    def record(self, encounter: FaseripEncounter) -> RuleRecord:
        return RuleRecord(
            slug(self.name),
            self.name,
            " ".join(filter(None, [self.summary, self.in_words()])),
            self.maker(),
            author=self.author,
            needs=tuple(map(slug, self.needs)),
            conflicts=tuple(map(slug, self.conflicts)),
            is_secret=self.secret or self.gives_away(encounter),
        )

    def in_words(self) -> str:
        raise NotImplementedError

    def maker(self) -> Callable[[Mapping[str, Value]], HouseRule]:
        raise NotImplementedError

    def words_used(self) -> list[tuple[str, str, str]]:
        """Each name in the rule: its key, what it names, and the word."""
        return []

    def gives_away(self, encounter: FaseripEncounter) -> bool:
        """Whether it names any side, fighter or attack but those of the heroes now present."""
        sheets = zip(encounter.fighters, encounter.are_heroes(), strict=True)
        present = [sheet for sheet, is_hero in sheets if is_hero and sheet.arrives == 1]
        names = [word for sheet in present for word in (sheet.name, sheet.side, *sheet.names())]
        public = {*KINDS_OF_ATTACK, *map(slug, [*encounter.area_names(), *names, *_attack_words(present)])}
        return any(slug(word) not in public for _, _, word in self.words_used())

    def absent_attacks(self, encounter: FaseripEncounter) -> list[str]:
        """A group's rule about fire is no error in a fight that has none."""
        known = [*KINDS_OF_ATTACK, *_attack_words(encounter.fighters)]
        words = [word for _, kind, word in self.words_used() if kind == "attack"]
        return [word for word in words if not nearest(word, known, likeness=0.8)]

    def check_names(self, encounter: FaseripEncounter) -> None:
        """A misspelled name would make a rule that never applies."""
        fighters = [name for sheet in encounter.fighters for name in (sheet.name, *sheet.names())]
        known = {
            "area": encounter.area_names(),
            "name": [*STATES, *encounter.sides, *fighters],
            "attack": [*KINDS_OF_ATTACK, *_attack_words(encounter.fighters), *self.absent_attacks(encounter)],
        }
        for key, kind, word in self.words_used():
            if slug(word) not in map(slug, known[kind]):
                what = "fighter, side or state" if kind == "name" else kind
                cure = f'If this fight has none, leave the rule out: without = ["{slug(self.name)}"].'
                raise Misplaced(f"{unknown(what, word, dict.fromkeys(known[kind]))} {cure}", key)


def _attack_words(sheets: Iterable[FighterSheet]) -> list[str]:
    return [
        word for sheet in sheets for each in sheet.all_attacks() for word in (each.name, each.kind) if word
    ]


def _shifts_in_words(shifts: Mapping[str, int]) -> str:
    return listed([f"{shift:+}CS {what}" for what, shift in shifts.items() if shift])


class ManeuverSheet(OwnRule):
    to_hit: Shift = 0
    to_damage: Shift = 0
    to_be_hit: Shift = 0
    attacks: Annotated[Phrases, Suggested(*KINDS_OF_ATTACK)] = []

    def in_words(self) -> str:
        fits = f" for {listed(self.attacks, 'or')} attacks" if self.attacks else ""
        shifts = {"to hit": self.to_hit, "damage": self.to_damage, "to be hit that round": self.to_be_hit}
        return f"A maneuver{fits}: {_shifts_in_words(shifts)}."

    def maker(self) -> Callable[[Mapping[str, Value]], HouseRule]:
        return partial(written.WrittenManeuver, self)

    def words_used(self) -> list[tuple[str, str, str]]:
        return [("attacks", "attack", word) for word in self.attacks]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.to_hit or self.to_damage or self.to_be_hit):
            raise BadInput('it changes nothing. Give it "to_hit", "to_damage" or "to_be_hit".')
        if re.search(r"[,+]", self.name) or slug(self.name) in ("none", "aim", "blindside"):
            raise Misplaced(
                'a maneuver cannot be called "none", "aim" or "blindside", or hold , or +.', "name"
            )
        return self


class ModifierSheet(OwnRule):
    when: Annotated[Phrases, Suggested(*EXAMPLES)] = []
    to_hit: Shift = 0
    to_damage: Shift = 0
    rolls: dict[OtherRoll, Shift] = {}

    def conditions(self) -> list[Condition]:
        return [each for phrase in self.when for each in read_conditions(phrase)]

    def is_constant(self) -> bool:
        """Whether it depends only on who rolls, and with what."""
        fixed = (*RANKED, "name", "hero", "attack")
        return all(each.subject != "target" and each.measure in fixed for each in self._tests())

    def _tests(self) -> list[Condition]:
        return [test for each in self.conditions() for test in each.any_of or [each]]

    def in_words(self) -> str:
        shifts = {"to hit": self.to_hit, "damage": self.to_damage}
        shifts |= {f"on every {ROWS[name].purpose}": shift for name, shift in self.rolls.items()}
        when = f" when {listed([phrase.rstrip('.') for phrase in self.when])}" if self.when else ""
        return f"{_shifts_in_words(shifts)}{when}."

    def maker(self) -> Callable[[Mapping[str, Value]], HouseRule]:
        return partial(written.FeatModifier if self.rolls else written.AttackModifier, self)

    def words_used(self) -> list[tuple[str, str, str]]:
        return [("when", each.measure, word) for each in self._tests() for word in each.words]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.to_hit or self.to_damage) == any(self.rolls.values()) or (
            self.rolls and not any(self.rolls.values())
        ):
            raise BadInput('give it either "to_hit" and "to_damage" for attacks, or "rolls" for other FEATs.')
        for phrase in self.when:
            try:
                subjects = [each.subject for each in read_conditions(phrase)]
            except BadInput as error:
                raise Misplaced(str(error), "when") from None
            if any(subject and (subject == "fighter") != bool(self.rolls) for subject in subjects):
                cure = 'of "fighter", or the round' if self.rolls else 'of "attacker" or "target"'
                raise Misplaced(f"{quoted(phrase)} does not fit this modifier. Speak {cure}.", "when")
        return self


class RowSheet(OwnRule):
    row: Annotated[str, word_from("row", ROWS)]
    results: Annotated[
        Phrases,
        BeforeValidator(_as_texts),
        Written(
            type=["array", "string"],
            items={"type": ["string", "integer"], "examples": [each.name.lower() for each in HITS]},
        ),
    ]

    def as_results(self) -> list[Result]:
        return [self._result(word) for word in self.results]

    def _result(self, word: str) -> Result:
        if self.row in ("dodge", "block"):
            text = "0" if slug(word) == "none" else str(_columns(word))
            if not re.fullmatch(r"[-+]?1?\d", text):
                raise BadInput(f"{quoted(word)} is not a column shift, such as -2.")
            return results.shift_result(int(text))
        is_a_hit = self.row in ATTACK_TYPES and ATTACK_TYPES[self.row].deals_damage
        known = {each.name: each for each in (HITS if is_a_hit else ROWS[self.row].results)}
        if results.NO_EFFECT in known.values() and slug(word) == "no":
            return results.NO_EFFECT
        return look_up("result", word, known)

    def in_words(self) -> str:
        by_color = [f"{color} {each.name}" for color, each in zip(COLORS, self.as_results(), strict=True)]
        return f"The {self.row} row is now: {', '.join(by_color)}."

    def maker(self) -> Callable[[Mapping[str, Value]], HouseRule]:
        return partial(written.WrittenRow, self)

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            if len(self.as_results()) != len(COLORS):
                raise BadInput("give four results: for white, green, yellow and red.")
        except BadInput as error:
            raise Misplaced(str(error), "results") from None
        return self
