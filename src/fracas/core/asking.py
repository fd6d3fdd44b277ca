"""Putting a fighter's decisions to the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from fracas.core.choices import Amount, Choice
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.engine.participant import Participant
    from fracas.core.engine.table import Table
    from fracas.core.engine.turn_fight import Move

T = TypeVar("T")


@dataclass(frozen=True)
class Offer:
    """An action that is open to a fighter, with the targets and maneuvers that it can take."""

    label: str
    action: int
    targets: Iterable[Participant] | None = None
    attack: int = 0
    maneuvers: Mapping[int, str] = field(default_factory=lambda: {0: "none"})


@dataclass(frozen=True)
class Asker:
    """Each `hint` is the suggested answer. A question with only one answer is not asked."""

    table: Table
    who: Participant
    for_gm: bool = False
    is_general: bool = False
    """The question is about the whole fight, and is only filed under this fighter."""

    def _addressed(self, prompt: str) -> str:
        return prompt if self.is_general else f"{self.who.name}: {prompt}"

    def pick(
        self, purpose: str, prompt: str, options: Mapping[T, str], hint: object, optional: bool = False
    ) -> T:
        values = list(options)
        if len(values) == 1:
            return values[0]
        choice = Choice(
            purpose=purpose,
            prompt=self._addressed(prompt),
            options=_told_apart(options.values()),
            suggested=next((place for place, value in enumerate(values) if value == hint), 0),
            optional=optional,
            for_gm=self.for_gm,
        )
        return values[self.table.decide(self.who, choice)]

    def confirm(self, purpose: str, prompt: str, hint: bool, optional: bool = True) -> bool:
        return self.pick(purpose, prompt, {False: "no", True: "yes"}, hint, optional)

    def amount(
        self, purpose: str, prompt: str, least: int, most: int, hint: int, optional: bool = False
    ) -> int:
        if least >= most:
            return least
        amount = Amount(
            purpose=purpose,
            prompt=self._addressed(prompt),
            least=least,
            most=most,
            suggested=min(max(hint, least), most),
            optional=optional,
            for_gm=self.for_gm,
        )
        return self.table.decide(self.who, amount)

    def move(self, move: Move, offers: Iterable[Offer]) -> None:
        """Replaces the suggestion in `move` with the answers. An offer with no targets is dropped."""
        open_offers = [offer for offer in offers if offer.targets is None or list(offer.targets)]
        keys = [(offer.action, offer.attack) for offer in open_offers]
        labels = {key: offer.label for key, offer in zip(keys, open_offers, strict=True)}
        offer = open_offers[
            keys.index(self.pick("action", "what do you do?", labels, (move.action, move.attack)))
        ]
        move.action, move.attack = offer.action, offer.attack
        if offer.targets is not None:
            move.target = self.pick("target", "whom?", {t.index: t.name for t in offer.targets}, move.target)
        has_a_default = offer.maneuvers.get(0) == "none"
        move.maneuver = self.pick("maneuver", "how?", offer.maneuvers, move.maneuver, has_a_default)


def _told_apart(labels: Iterable[str]) -> tuple[str, ...]:
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        seen[slug(label)] += 1
        distinct.append(label if seen[slug(label)] == 1 else f"{label} ({seen[slug(label)]})")
    return tuple(distinct)
