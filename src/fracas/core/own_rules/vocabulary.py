"""The words that a game lets a rule in TOML use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from fracas.core.errors import BadInput
from fracas.core.words import quoted


class Vocabulary:
    """Each game extends this. A `sheet` or an `encounter` here is that game's own."""

    unit: ClassVar[str] = ""
    """What follows the number of a shift, such as "CS"."""
    states: ClassVar[Sequence[str]] = ("stunned", "held", "holding", "outnumbered", "hero")
    kinds_of_attack: ClassVar[Sequence[str]] = ()
    scores: ClassVar[Sequence[str]] = ()
    """The keys of a sheet that a condition can compare."""
    has_distance: ClassVar[bool] = False
    rolls: ClassVar[Mapping[str, Sequence[str]]] = {}
    """What `rolls` can shift, and the purposes of those rolls."""
    own_examples: ClassVar[Sequence[str]] = ()

    def examples(self) -> list[str]:
        return [
            *(f"target is {state}" for state in self.states),
            "attacker is NAME",
            "target has TAG",
            "attacker health is below 25%",
            *self.own_examples,
            "round is 1",
        ]

    def level(self, text: str) -> int:
        """What a score is compared with, on the scale of `score_of`."""
        return whole_number(text)

    def score_of(self, sheet: Any, key: str) -> int:
        return int(getattr(sheet, key))

    def difficulty(self, text: str) -> int:
        """A check's `against`, as the game's fight takes it."""
        return whole_number(text)

    def traits(self, sheet: Any) -> dict[str, list[str]]:
        """What "has" can ask for, under "tag", "talent" and "power"."""
        return {"tag": sheet.tags}

    def attack_words(self, sheet: Any) -> list[str]:
        return [attack.name for attack in sheet.attacks]

    def areas(self, encounter: Any) -> list[str]:
        return []

    def heroes(self, encounter: Any) -> list[bool]:
        """By sheet."""
        return list(encounter.are_heroes())

    def roll_in_words(self, name: str) -> str:
        return f"on {name}" if name.endswith("s") else f"on {name} rolls"


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 8):
        raise BadInput(f"{quoted(text)} is not a whole number.")
    return int(text)
