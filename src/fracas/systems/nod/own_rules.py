"""House rules that a group writes in TOML for Nod's system."""

from __future__ import annotations

from typing import Annotated

from fracas.core.fields import Phrases, Suggested, word_from
from fracas.core.own_rules.sheets import BaseCheck, BaseModifier, Shift
from fracas.core.own_rules.vocabulary import Vocabulary

ROLLED = (
    *("hit", "dodge", "grip", "soak", "physical_power", "mental_power"),
    *("coolness", "quickness", "sixth_sense", "prowess"),
)


class NodVocabulary(Vocabulary):
    kinds_of_attack = ("physical", "mental", "grapple", "weapon", "unarmed")
    scores = (*ROLLED, "crit", "armor", "physical_toughness", "mental_toughness")
    rolls = {
        "defense": ("dodge",),
        **{each: (each,) for each in ("soak", "grip", "initiative")},
        "checks": ("check",),
    }
    own_examples = ("target dodge is at least 12", "attack is mental")


NOD = NodVocabulary()
When = Annotated[Phrases, Suggested(*NOD.examples())]


class ModifierSheet(BaseModifier):
    vocabulary = NOD

    when: When = []
    rolls: dict[Annotated[str, word_from("roll", NOD.rolls)], Shift] = {}


class CheckSheet(BaseCheck):
    vocabulary = NOD

    when: When = []
    roll: Annotated[str, word_from("score", ROLLED)]
