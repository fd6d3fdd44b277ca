"""House rules that a group writes in TOML for Nuclear Beasts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from fracas.core.fields import Phrases, Suggested, word_from
from fracas.core.own_rules.sheets import BaseCheck, BaseModifier, Shift
from fracas.core.own_rules.vocabulary import Vocabulary
from fracas.core.words import one_of
from fracas.systems.nuclear_beasts.engine.defenses import DEFENSES

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.sheet import FighterSheet

ATTRIBUTES = ("muscles", "guts", "speed", "perception", "brains", "spirit")
DIE_SIZES = ("d4", "d6", "d8", "d10", "d12")


class BeastsVocabulary(Vocabulary):
    kinds_of_attack = (
        *("melee", "wrestling", "ranged", "close", "firearm", "thrown", "arrow"),
        *("weapon", "unarmed", "Fist", "Wrestle"),
    )
    scores = ATTRIBUTES
    has_distance = True
    rolls = {
        "defense": tuple(DEFENSES[1:]),
        **{each: (each,) for each in ("soak", "initiative", "escape", "survival")},
        "checks": ("check",),
    }
    own_examples = ("target speed is at least d10", "attack is firearm", "distance is above 2")

    def level(self, text: str) -> int:
        return int(one_of("die", text, DIE_SIZES)[1:])

    def score_of(self, sheet: FighterSheet, key: str) -> int:
        return int(getattr(sheet, key).sides[0])

    def traits(self, sheet: FighterSheet) -> dict[str, list[str]]:
        return {"tag": [*sheet.tags, *["cornered"] * sheet.cornered, *["cover"] * sheet.cover]}

    def attack_words(self, sheet: FighterSheet) -> list[str]:
        return [word for attack in sheet.attacks for word in (attack.name, attack.weapon) if word]


BEASTS = BeastsVocabulary()
When = Annotated[Phrases, Suggested(*BEASTS.examples())]


class ModifierSheet(BaseModifier):
    vocabulary = BEASTS

    when: When = []
    rolls: dict[Annotated[str, word_from("roll", BEASTS.rolls)], Shift] = {}


class CheckSheet(BaseCheck):
    vocabulary = BEASTS

    when: When = []
    roll: Annotated[str, word_from("attribute", ATTRIBUTES)]
