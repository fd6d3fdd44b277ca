"""The tables in which a group writes house rules, as far as they are the same in every game."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import Name, Note, OrText, Phrases, Sheet, Whole, Written, word_from
from fracas.core.house_rules.written import WrittenCheck, WrittenModifier
from fracas.core.no_bearing import title_of
from fracas.core.own_rules.conditions import Condition, read_conditions
from fracas.core.own_rules.names import TRAIT_MEASURES, fixed_values, is_a_trait, is_among, known_words
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.rule_sets import RuleRecord
from fracas.core.settings import Value
from fracas.core.words import counted, listed, nearest, quoted, slug, unknown

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

Maker = Callable[[Mapping[str, Value]], HouseRule]
SLIP = 0.8
"""How like a known word another must be, to be taken for a misspelling of it."""
ABSENCES = {
    "attack": "no attack here is that",
    "area": "no area here is that",
    "name": "nobody here is that",
    **dict.fromkeys(TRAIT_MEASURES, "nobody here has that"),
}


def bare_number(value: object) -> object:
    """Takes "-2CS" too."""
    return re.sub(r"(?i)\s*cs\s*$", "", value).replace("\u2212", "-") if isinstance(value, str) else value


Shift = Annotated[Whole, Field(ge=-20, le=20), BeforeValidator(bare_number), OrText()]
Difficulty = Annotated[Name, BeforeValidator(str), Written(type=["integer", "string"])]


class WordUsed(NamedTuple):
    """A name in a rule: the key that it is under, and whether it names an area, an attack, a tag..."""

    key: str
    kind: str
    word: str


class OwnRule(Sheet):
    """What every rule in TOML has. A game's subclass gives it that game's `vocabulary`."""

    vocabulary: ClassVar[Vocabulary]

    name: Name
    summary: Note = ""
    author: Name = ""
    needs: Phrases = []
    conflicts: Phrases = []
    secret: bool | None = None

    def record(self, encounter: Encounter) -> RuleRecord:
        return RuleRecord(
            slug(self.name),
            self.name,
            self.in_full(),
            self.maker(),
            author=self.author,
            needs=tuple(map(slug, self.needs)),
            conflicts=tuple(map(slug, self.conflicts)),
            is_secret=self.secret or self.gives_away(encounter),
        )

    def in_full(self) -> str:
        return " ".join(filter(None, [self.summary, self.in_words()]))

    def in_words(self) -> str:
        raise NotImplementedError

    def maker(self) -> Maker:
        raise NotImplementedError

    def words_used(self) -> list[WordUsed]:
        return []

    def shifts_in_words(self, shifts: Mapping[str, int]) -> list[str]:
        return [f"{shift:+}{self.vocabulary.unit} {what}" for what, shift in shifts.items() if shift]

    def gives_away(self, encounter: Encounter) -> bool:
        """Whether it names what no hero now present is or has. `secret = false` excuses a trait."""
        sheets = zip(encounter.fighters, encounter.are_heroes(), strict=True)
        present = [sheet for sheet, is_hero in sheets if is_hero and sheet.arrives == 1]
        return any(
            not is_among(word, known_words(kind, present, encounter, self.vocabulary))
            for _, kind, word in self.words_used()
            if self.secret is None or not is_a_trait(kind, word, encounter)
        )

    def asks_for(self, note: str) -> bool:
        """Whether it reads a talent or a power that the game itself leaves out."""
        traits = [word for _, kind, word in self.words_used() if kind in TRAIT_MEASURES]
        return any(is_among(word, [note, title_of(note)]) for word in traits)

    def absences(self, encounter: Encounter, is_strict: bool) -> list[str]:
        """A note on each name that fits nothing here. If strict, a misspelled attack is an error."""
        notes = []
        for key, kind, word in self.words_used():
            known = dict.fromkeys(known_words(kind, encounter.fighters, encounter, self.vocabulary))
            if is_among(word, known):
                continue
            guess = nearest(word, known, SLIP)
            if guess and kind == "attack" and is_strict:
                cure = f'If this fight has none, leave the rule out: without = ["{slug(self.name)}"].'
                raise Misplaced(f"{unknown(kind, word, known)} {cure}", key)
            hint = f": did you mean {quoted(guess)}?" if guess else ""
            notes.append(f"{quoted(word)} ({ABSENCES[kind]}{hint})")
        return notes


class ConditionalRule(OwnRule):
    """A rule that applies when all its conditions hold."""

    when: Phrases = []

    def is_about_an_attack(self) -> bool:
        """Then it speaks of "attacker" and "target", and otherwise of "fighter"."""
        raise NotImplementedError

    def conditions(self) -> list[Condition]:
        return [each for phrase in self.when for each in read_conditions(phrase, self.vocabulary)]

    def fixed_values(self, condition: Condition, encounter: Encounter) -> list[int]:
        """For each fighter, or none if the measure can change in a fight."""
        return fixed_values(condition, encounter, self.vocabulary) if self._is_fixed(condition) else []

    def _is_fixed(self, condition: Condition) -> bool:
        return condition.measure in (*self.vocabulary.scores, *TRAIT_MEASURES, "name", "hero")

    def is_constant(self) -> bool:
        """Whether it depends only on who rolls, and with what."""
        return all(
            each.subject != "target" and (each.measure == "attack" or self._is_fixed(each))
            for each in self._single_conditions()
        )

    def _single_conditions(self) -> list[Condition]:
        return [part for each in self.conditions() for part in each.any_of or [each]]

    def when_in_words(self) -> str:
        return f" when {listed([phrase.rstrip('.') for phrase in self.when])}" if self.when else ""

    def words_used(self) -> list[WordUsed]:
        return [WordUsed("when", each.measure, w) for each in self._single_conditions() for w in each.words]

    def check_conditions(self) -> None:
        of_attack = self.is_about_an_attack()
        for phrase in self.when:
            try:
                subjects = [each.subject for each in read_conditions(phrase, self.vocabulary)]
            except BadInput as error:
                raise Misplaced(str(error), "when") from None
            if any(subject and (subject == "fighter") == of_attack for subject in subjects):
                cure = 'of "attacker" or "target"' if of_attack else 'of "fighter", or the round'
                raise Misplaced(f"{quoted(phrase)} does not fit this rule. Speak {cure}.", "when")


class BaseModifier(ConditionalRule):
    """`[[modifiers]]`. A game narrows the keys of `rolls` to its own."""

    to_hit: Shift = 0
    to_damage: Shift = 0
    armor: Shift = 0
    rolls: dict[str, Shift] = {}

    def is_about_an_attack(self) -> bool:
        return bool(self.to_hit or self.to_damage or self.armor_in_words())

    def shifts_by_purpose(self) -> dict[str, int]:
        return {each: shift for name, shift in self.rolls.items() for each in self.vocabulary.rolls[name]}

    def armor_in_words(self) -> list[str]:
        return [f"{self.armor:+} to the target's armor"] if self.armor else []

    def in_words(self) -> str:
        shifts = {"to hit": self.to_hit, "damage": self.to_damage}
        shifts |= {self.vocabulary.roll_in_words(name): shift for name, shift in self.rolls.items()}
        return f"{listed(self.shifts_in_words(shifts) + self.armor_in_words())}{self.when_in_words()}."

    def maker(self) -> Maker:
        return partial(WrittenModifier, self)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.rolls) if self.is_about_an_attack() else not any(self.rolls.values()):
            raise BadInput('give it either "to_hit", "to_damage" and "armor" for attacks, or else "rolls".')
        self.check_conditions()
        return self


class BaseCheck(ConditionalRule):
    """`[[checks]]`: a roll to make, and what failing it costs. A game narrows `roll` to its own scores."""

    after: Annotated[str, word_from("moment", ["damage", "round"])] = "damage"
    roll: Name
    against: Difficulty
    damage: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    stun: Annotated[Whole, Field(ge=0, le=100)] = 0

    def is_about_an_attack(self) -> bool:
        return self.after == "damage"

    def difficulty(self) -> int:
        return self.vocabulary.difficulty(self.against)

    def roll_in_words(self) -> str:
        return f"{self.roll.replace('_', ' ').title()} against {self.against}"

    def in_words(self) -> str:
        who = "A target who is hurt" if self.is_about_an_attack() else "As each round ends, a fighter"
        costs = [f"takes {self.damage} damage"] * bool(self.damage)
        costs += [f"loses {counted(self.stun, 'turn')}"] * bool(self.stun)
        return f"{who} checks {self.roll_in_words()}{self.when_in_words()}. If it fails, it {listed(costs)}."

    def maker(self) -> Maker:
        return partial(WrittenCheck, self)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.damage or self.stun):
            raise BadInput('failing it costs nothing. Give it "damage" or "stun".')
        try:
            self.difficulty()
        except BadInput as error:
            raise Misplaced(str(error), "against") from None
        self.check_conditions()
        return self
