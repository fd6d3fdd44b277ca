"""Cards and decks."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.dice import Roll, summed
from fracas.core.words import counted
from fracas.systems.action_cards.events import AREAS, LADDER

if TYPE_CHECKING:
    from fracas.systems.action_cards.decks import CardSheet

COMBAT: Final[i64] = 0
PHYSICAL: Final[i64] = 1
KNOWLEDGE: Final[i64] = 3

OK: Final[i64] = 3
BEST_MODIFIED: Final[i64] = 6
GLORY: Final[i64] = 8


@final
class Card:
    def __init__(self, sheet: CardSheet, edges: list[int]) -> None:
        self.name: Final[str] = sheet.name
        self.special: Final[str] = sheet.special
        self.is_deadlock: Final[bool] = sheet.special == "deadlock"
        self.is_fixed: Final[bool] = sheet.is_fixed()
        self.is_ordinary: Final[bool] = sheet.special == "none" and not sheet.is_fixed()
        self.results: Final = vec[i64](sheet.results())
        self.edges: Final = vec[i64](edges)

    def value(self, area: i64, bumps: i64) -> i64:
        if self.is_fixed:
            return self.results[area]
        return min(max(self.results[area] + self.edges[area] + bumps, 0), BEST_MODIFIED)

    def word(self, area: i64, bumps: i64) -> str:
        if self.is_deadlock:
            return "Deadlock"
        return "a failure" if self.special == "fails" else LADDER[self.value(area, bumps)]

    def likeness(self, area: i64) -> tuple[int, bool, str]:
        return int(self.results[area] + self.edges[area]), self.is_fixed, self.special


@final
class Deck:
    """A pull is a die with a face for each card. Cards that are alike in the area pulled are one reading."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards: Final = vec[Card](cards)
        self.full: Final[i64] = (1 << len(cards)) - 1
        self.pulls: Final = vec[Roll]([_whole_deck(cards, area, None) for area in range(len(AREAS))])
        self.attack_pull: Final = _whole_deck(cards, COMBAT, 0)
        self.dice: Final = vec[Roll]([summed(1, max(count, 1)) for count in range(len(cards) + 1)])

    def count(self, left: i64) -> i64:
        count: i64 = 0
        while left:
            left &= left - 1
            count += 1
        return count

    def chance_to_fail(self, area: i64, bumps: i64) -> float:
        """From the whole deck."""
        failures: i64 = 0
        for card in self.cards:
            failures += i64(card.value(area, bumps) < OK)
        return float(failures) / float(len(self.cards))

    def nth(self, left: i64, nth: i64) -> i64:
        """The card that is this far, from 1, into those whose bits are set."""
        for card in range(len(self.cards)):
            nth -= left >> card & 1
            if not nth:
                return card
        raise IndexError("the deck has fewer cards")


def _whole_deck(cards: list[Card], area: int, plain_hit: int | None) -> Roll:
    likenesses = [card.likeness(area) for card in cards]
    return Roll(
        [len(cards)],
        lambda face: likenesses.index(likenesses[face - 1]),
        names={card.name: place for place, card in enumerate(cards)},
        plain_hit=plain_hit,
        about=AREAS[area],
        called="a card",
    )


@lru_cache(maxsize=256)
def named_pull(deck: Deck, left: int, area: int, is_attack: bool) -> Roll:
    """As `deck.dice`, but a player can name the card really drawn. A reading of 0 is no card."""
    names = [deck.cards[card].name for card in range(len(deck.cards)) if left >> card & 1]
    return Roll(
        [len(names)],
        lambda face: face,
        names={name: place + 1 for place, name in enumerate(names)},
        plain_hit=0 if is_attack else None,
        about=f"{AREAS[area]}, {counted(len(names), 'card')} left",
        called="a card",
    )


@lru_cache(maxsize=4096)
def coarse_pull(deck: Deck, left: int, area: int, discards: int) -> Roll:
    """Reads as the first card left that is like the one drawn. All the `discards` count as alike."""
    places = [place for place in range(len(deck.cards)) if left >> place & 1]
    kinds = [None if discards >> place & 1 else deck.cards[place].likeness(area) for place in places]
    return Roll([len(places)], lambda face: places[kinds.index(kinds[face - 1])], called="a card")
