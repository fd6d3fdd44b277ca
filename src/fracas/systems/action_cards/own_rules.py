"""House rules that a group writes in TOML for Action Cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from fracas.core.fields import Phrases, Suggested, Whole, word_from
from fracas.core.own_rules.sheets import BaseCheck, BaseModifier, Shift
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.words import one_of
from fracas.systems.action_cards.engine.fighter import DEATHS_DOOR, DEFENSES, WEIGHTS
from fracas.systems.action_cards.events import AREAS, LADDER

if TYPE_CHECKING:
    from fracas.systems.action_cards.sheet import FighterSheet


class CardsVocabulary(Vocabulary):
    states = ("stunned", "outnumbered", "hero")
    kinds_of_attack = ("muscle", "device", "magic", *WEIGHTS[1:], "close", "ranged", "weapon", "unarmed")
    scores = ("armor",)
    rolls = {
        "defense": tuple(DEFENSES[1:]),
        "initiative": ("initiative",),
        "checks": ("check", "check to stay up", "shake off", "death check"),
    }
    own_examples = ("target is a mook", "target armor is at least medium", "attack is magic")

    def level(self, text: str) -> int:
        return WEIGHTS.index(one_of("weight", text, WEIGHTS))

    def score_of(self, sheet: FighterSheet, key: str) -> int:
        return WEIGHTS.index(sheet.armor)

    def difficulty(self, text: str) -> int:
        return LADDER.index(one_of("result", text, LADDER))

    def traits(self, sheet: FighterSheet) -> dict[str, list[str]]:
        tags = [*sheet.tags, *["mook"] * sheet.mook, *["shield"] * sheet.shield]
        return {"tag": tags, "talent": [ability.name for ability in sheet.abilities]}


CARDS = CardsVocabulary()
When = Annotated[Phrases, Suggested(*CARDS.examples())]


class ModifierSheet(BaseModifier):
    vocabulary = CARDS

    when: When = []
    rolls: dict[Annotated[str, word_from("roll", CARDS.rolls)], Shift] = {}


class CheckSheet(BaseCheck):
    vocabulary = CARDS

    when: When = []
    roll: Annotated[str, word_from("area", AREAS)]
    against: Annotated[str, word_from("result", LADDER)]
    damage: Annotated[Whole, Field(ge=0, le=DEATHS_DOOR)] = 0
