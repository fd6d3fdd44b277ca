"""Decks as a file gives them, and the standard one, which is ours."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fracas.core.errors import BadInput
from fracas.core.fields import Name, OrText, Sheet, Whole, Written, require_unique, word_from
from fracas.core.words import one_of
from fracas.systems.action_cards.events import AREAS, LADDER

# Each card is a bit of one number in the state.
MOST_CARDS = 60
BEST_MODIFIED = 6


def _rung(value: object) -> object:
    is_a_word = isinstance(value, str) and not value.strip().isdecimal()
    return LADDER.index(one_of("result", str(value), LADDER)) if is_a_word else value


def _as_name(value: object) -> object:
    return str(value) if type(value) is int else value


Result = Annotated[Whole, Field(ge=0, le=len(LADDER) - 1), BeforeValidator(_rung), OrText(*LADDER)]
CardName = Annotated[Name, BeforeValidator(_as_name), Written(type=["string", "integer"])]


class CardSheet(Sheet):
    name: CardName
    result: Result | None = None
    combat: Result | None = None
    physical: Result | None = None
    social: Result | None = None
    knowledge: Result | None = None
    special: Annotated[str, word_from("special", ["none", "fails", "deadlock", "breakage", "twist"])] = "none"

    def _given(self) -> list[int | None]:
        own = (getattr(self, area.lower()) for area in AREAS)
        return [self.result if each is None else each for each in own]

    def results(self) -> list[int]:
        return [each or 0 for each in self._given()]

    def is_fixed(self) -> bool:
        """No bump or drop changes it."""
        return self.special in ("fails", "deadlock") or max(self.results()) > BEST_MODIFIED

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.special in ("fails", "deadlock"):
            if any(self.results()):
                raise BadInput(f"a card that is {self.special!r} has no result.")
        elif None in self._given():
            raise BadInput('it needs a "result", or one each for combat, physical, social and knowledge.')
        elif self.is_fixed() and len(set(self.results())) > 1:
            raise BadInput("Win Big and Moment of Glory hold in every area.")
        return self


def _different(cards: list[CardSheet]) -> list[CardSheet]:
    require_unique(enumerate(card.name for card in cards))
    return cards


Cards = Annotated[list[CardSheet], Field(max_length=MOST_CARDS), AfterValidator(_different)]


class DeckSheet(Sheet):
    name: Name
    cards: Annotated[Cards, Field(min_length=1)]


@cache
def standard_cards() -> list[CardSheet]:
    run = [0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5]
    # Every area has the same run of results, started further along.
    numbered = [
        CardSheet.model_construct(
            name=str(n + 1),
            combat=run[n],
            physical=run[(n + 7) % 14],
            social=run[(n + 3) % 14],
            knowledge=run[(n + 10) % 14],
        )
        for n in range(14)
    ]
    others = [
        *(("Moment of Glory", 8, "none"), ("Egregious Humiliation", 0, "fails"), ("Deadlock", 0, "deadlock")),
        *(("Crawling from the Wreckage", 4, "breakage"), ("Twist of Fate A", 3, "twist")),
        *(("Twist of Fate B", 2, "twist"), ("Win Big", 7, "none"), ("Lose Big", 0, "fails")),
        *(("Unique A", 4, "none"), ("Unique B", 2, "none")),
    ]
    return numbered + [CardSheet.model_construct(name=n, result=r, special=s) for n, r, s in others]
