"""House rules that a group writes in TOML for FASERIP: maneuvers, modifiers, checks and rows."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import Phrases, Suggested, Whole, Written, word_from
from fracas.core.own_rules.sheets import BaseCheck, BaseModifier, Maker, OwnRule, Shift, WordUsed, bare_number
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.words import listed, look_up, quoted, slug
from fracas.systems.faserip.engine.tables import results
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, ROWS
from fracas.systems.faserip.engine.tables.columns import COLORS
from fracas.systems.faserip.engine.tables.ranks import rank_of
from fracas.systems.faserip.engine.tables.results import Result
from fracas.systems.faserip.extensions import BUILT_IN_TYPES, FIGHTER_KEYS
from fracas.systems.faserip.house_rules import written
from fracas.systems.faserip.rank_names import rank_number

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter
    from fracas.systems.faserip.sheet import FighterSheet

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
HITS = (results.MISS, results.HIT, results.BULLSEYE, results.SLAM, results.STUN, results.KILL)


class FaseripVocabulary(Vocabulary):
    unit = "CS"
    states = ("stunned", "held", "holding", "dodging", "dying", "surprised", "outnumbered", "hero")
    kinds_of_attack = (*BUILT_IN_TYPES, "close", "ranged", "weapon", "unarmed")
    scores = (*ABILITIES, "body_armor")
    has_distance = True
    rolls = {name: (row.purpose,) for name, row in ROWS.items() if name not in ATTACK_TYPES}
    own_examples = (
        "attacker is in AREA",
        "attacker has the talent Guns",
        "target has the power Flight",
        "target agility is at least Amazing",
        "attack is edged or fire",
        "distance is above 2",
    )

    def level(self, text: str) -> int:
        return rank_of(rank_number(text))

    def score_of(self, sheet: FighterSheet, key: str) -> int:
        return rank_of(getattr(sheet, key))

    def difficulty(self, text: str) -> int:
        return self.level(text)

    def traits(self, sheet: FighterSheet) -> dict[str, list[str]]:
        powers = [*sheet.powers, *(key.name for key in FIGHTER_KEYS if sheet.value_for(key))]
        powers += ["body armor"] * bool(sheet.body_armor)
        return {"tag": sheet.tags, "talent": [*sheet.talents, *sheet.known_talents()], "power": powers}

    def attack_words(self, sheet: FighterSheet) -> list[str]:
        return [word for each in sheet.all_attacks() for word in (each.name, each.kind, each.type) if word]

    def areas(self, encounter: FaseripEncounter) -> list[str]:
        return encounter.area_names()

    def heroes(self, encounter: FaseripEncounter) -> list[bool]:
        return encounter.have_a_heros_rules()

    def roll_in_words(self, name: str) -> str:
        return f"on every {ROWS[name].purpose}"


FASERIP = FaseripVocabulary()
When = Annotated[Phrases, Suggested(*FASERIP.examples())]


def _as_texts(value: object) -> object:
    return [str(each) for each in value] if isinstance(value, list) else value


class ManeuverSheet(OwnRule):
    vocabulary = FASERIP

    to_hit: Shift = 0
    to_damage: Shift = 0
    to_be_hit: Shift = 0
    attacks: Annotated[Phrases, Suggested(*FASERIP.kinds_of_attack)] = []

    def in_words(self) -> str:
        fits = f" for {listed(self.attacks, 'or')} attacks" if self.attacks else ""
        shifts = {"to hit": self.to_hit, "damage": self.to_damage, "to be hit that round": self.to_be_hit}
        return f"A maneuver{fits}: {listed(self.shifts_in_words(shifts))}."

    def maker(self) -> Maker:
        return partial(written.WrittenManeuver, self)

    def words_used(self) -> list[WordUsed]:
        return [WordUsed("attacks", "attack", word) for word in self.attacks]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.to_hit or self.to_damage or self.to_be_hit):
            raise BadInput('it changes nothing. Give it "to_hit", "to_damage" or "to_be_hit".')
        if re.search(r"[,+]", self.name) or slug(self.name) in ("none", "aim", "blindside"):
            raise Misplaced(
                'a maneuver cannot be called "none", "aim" or "blindside", or hold , or +.', "name"
            )
        return self


class ModifierSheet(BaseModifier):
    vocabulary = FASERIP

    when: When = []
    armor: Annotated[Whole, Field(ge=-100_000, le=100_000)] = 0
    rolls: dict[Annotated[str, word_from("roll", FASERIP.rolls)], Shift] = {}
    armor_percent: Annotated[Whole, Field(ge=0, le=1000)] = 100

    def armor_in_words(self) -> list[str]:
        share = [f"{self.armor_percent}% of the target's armor counts"] * (self.armor_percent != 100)
        return super().armor_in_words() + share

    def maker(self) -> Maker:
        if self.rolls:
            return partial(written.FeatModifier, self)
        return partial(written.ArmorModifier if self.armor_in_words() else written.AttackModifier, self)


class CheckSheet(BaseCheck):
    vocabulary = FASERIP

    when: When = []
    roll: Annotated[str, word_from("ability", ABILITIES)]

    def maker(self) -> Maker:
        return partial(
            written.CheckAfterDamage if self.is_about_an_attack() else written.CheckAfterRound, self
        )


class RowSheet(OwnRule):
    vocabulary = FASERIP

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
            text = "0" if slug(word) == "none" else str(bare_number(word))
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

    def maker(self) -> Maker:
        return partial(written.WrittenRow, self)

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            if len(self.as_results()) != len(COLORS):
                raise BadInput("give four results: for white, green, yellow and red.")
        except BadInput as error:
            raise Misplaced(str(error), "results") from None
        return self
