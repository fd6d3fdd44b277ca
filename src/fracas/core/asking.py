"""Putting a fighter's decisions to the table."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from fracas.core.choices import Amount, Breach, Choice, Phrase, in_words, is_known_to, told_apart
from fracas.core.engine.participant import STANDING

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
    is_barred: bool = False
    """The rules do not allow it now, but a GM can force it."""
    is_for_friends: bool = False


@dataclass(frozen=True)
class Asker:
    """Each `hint` is the suggested answer. A question with only one answer is not asked."""

    table: Table
    who: Participant
    for_gm: bool = False
    is_general: bool = False
    """The question is about the whole fight, and is only filed under this fighter."""

    def _addressed(self, prompt: Phrase) -> str:
        return in_words(prompt) if self.is_general else f"{self.who.name}: {in_words(prompt)}"

    def pick(
        self,
        purpose: str,
        prompt: Phrase,
        options: Mapping[T, Phrase],
        hint: object,
        optional: bool = False,
        barred: Mapping[T, str] | None = None,
        pointless: Iterable[str] = (),
        secret: Collection[T] = (),
    ) -> T:
        """A GM can force one of the `barred` options, which may include the others again.

        A player is offered none that is `secret` or that names a hidden foe.
        """
        extras = (
            {k: v for k, v in barred.items() if k not in options} if barred and self.table.is_live else {}
        )
        # A live table still hears of a lone target, which a line such as "fists ann" names.
        if len(options) + len(extras) == 1 and (optional or not self.table.is_live):
            return next(iter(options))
        known = {
            value: phrase
            for value, phrase in options.items()
            if self.for_gm or (value not in secret and is_known_to(self.who, phrase))
        }
        # To ask with only one option in sight would tell of the others.
        listed = known | dict(options) if len(known) == 1 else options
        labels = dict(zip(listed, told_apart(tuple(map(in_words, listed.values()))), strict=True))
        choice = Choice(
            purpose=purpose,
            prompt=self._addressed(prompt),
            phrase=prompt,
            options=tuple(labels.values()),
            phrases=tuple(listed.values()),
            secret=frozenset(label for value, label in labels.items() if value not in known),
            barred=tuple(extras.values()),
            pointless=tuple(pointless),
            suggested=next((place for place, value in enumerate(listed) if value == hint), 0),
            optional=optional or len(known) == 1 or len(options) == 1,
            for_gm=self.for_gm or not (known and is_known_to(self.who, prompt)),
            is_general=self.is_general,
        )
        value = [*listed, *extras][self.table.decide(self.who, choice)]
        if value in extras:
            self.insist(f'"{extras[value]}" is not open to {self.who.name} here, as its {purpose}.')
        return value

    def last_resort(self, purpose: str) -> bool:
        if not self.table.is_live:
            return False
        choice = Choice(
            purpose=purpose, prompt="", options=("no", "yes"), suggested=0, optional=True, is_last_resort=True
        )
        return self.table.decide(self.who, choice) == 1

    def insist(self, why_not: str) -> None:
        """Returns only if the GM forces it."""
        self.table.decide(self.who, Breach(prompt=why_not, for_gm=True))

    def confirm(self, purpose: str, prompt: Phrase, hint: bool, optional: bool = True) -> bool:
        return self.pick(purpose, prompt, {False: "no", True: "yes"}, hint, optional)

    def amount(
        self, purpose: str, prompt: Phrase, least: int, most: int, hint: int, optional: bool = False
    ) -> int:
        if least >= most:
            return least
        amount = Amount(
            purpose=purpose,
            prompt=self._addressed(prompt),
            phrase=prompt,
            least=least,
            most=most,
            suggested=min(max(hint, least), most),
            optional=optional,
            for_gm=self.for_gm or not is_known_to(self.who, prompt),
            is_general=self.is_general,
        )
        return self.table.decide(self.who, amount)

    def sees_no_foe(self, targets: Iterable[Participant]) -> bool:
        """Then an attack on them is for the GM to make, or it would fall on the one friend in sight."""
        return not any(each.side != self.who.side and self.who.knows_of(each) for each in targets)

    def target(
        self,
        targets: Iterable[Participant],
        hint: int,
        is_for_friends: bool = False,
        barred: Mapping[int, str] | None = None,
    ) -> int:
        options = {each.index: each for each in targets}
        is_the_gms = not is_for_friends and self.sees_no_foe(options.values())
        asker = replace(self, for_gm=True) if is_the_gms else self
        return asker.pick("target", "whom?", options, hint, barred=barred)

    def move(self, move: Move, offers: Iterable[Offer], everyone: Iterable[Participant]) -> None:
        """Replaces the suggestion in `move` with the answers. An offer with no targets is dropped."""
        open_offers = [offer for offer in offers if offer.targets is None or list(offer.targets)]
        by_key = {(offer.action, offer.attack): offer for offer in open_offers}
        labels = {key: offer.label for key, offer in by_key.items()}
        allowed = {key: label for key, label in labels.items() if not by_key[key].is_barred}
        blind = [
            key
            for key, each in by_key.items()
            if each.targets and not each.is_for_friends and self.sees_no_foe(each.targets)
        ]
        hint = move.action, move.attack
        offer = by_key[self.pick("action", "what do you do?", allowed, hint, barred=labels, secret=blind)]
        move.action, move.attack = offer.action, offer.attack
        if offer.targets is not None:
            anyone = {
                each.index: each.name for each in everyone if each.status == STANDING and each is not self.who
            }
            move.target = self.target(offer.targets, move.target, offer.is_for_friends, anyone)
        has_a_default = offer.maneuvers.get(0) == "none"
        move.maneuver = self.pick("maneuver", "how?", offer.maneuvers, move.maneuver, has_a_default)
