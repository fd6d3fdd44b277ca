"""The keys that a fighter has in every game."""

from __future__ import annotations

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import Name, Phrases, Sheet, Whole, refer, word_from
from fracas.core.standing_orders import StandingOrders, read_orders
from fracas.core.words import slug

MOST_FIGHTERS = 500
STARTS = {"standing": STANDING, "down": DOWN, "dead": DEAD}


class BaseFighter(Sheet):
    """One entry of `fighters`. Each game adds its own keys."""

    name: Name
    side: Name
    count: Annotated[Whole, Field(ge=1, le=MOST_FIGHTERS)] = 1
    tactics: Annotated[str, word_from("tactics", ["sensible", "plain"])] = "sensible"
    arrives: Annotated[Whole, Field(ge=1, le=1000)] = 1
    orders: Phrases = []
    notes: str = ""
    tags: Phrases = []
    hero: bool | None = None
    alias: Name = ""
    hidden: bool = False
    numbered_from: Annotated[Whole, Field(ge=1, le=1_000_000)] | None = None
    carries: dict[str, Annotated[Whole, Field(gt=-(1 << 40), lt=1 << 40)]] = {}
    retyped: dict[str, Whole] = {}
    starts: Annotated[str, word_from("state", STARTS)] = "standing"

    def names(self) -> list[str]:
        if self.count == 1 and self.numbered_from is None:
            return [self.name]
        return [f"{self.name} {(self.numbered_from or 1) + n}" for n in range(self.count)]

    def is_marked_as_a_hero(self) -> bool:
        """`Encounter.heroes` says who is one."""
        return slug(self.side) in ("hero", "heroes") if self.hero is None else self.hero

    def starts_hidden(self) -> bool:
        return self.hidden

    def lasting(self) -> dict[str, int]:
        """The state that it can carry from one fight to the next: each field, with its highest value."""
        return {}

    @model_validator(mode="after")
    def _check_carries(self) -> Self:
        self.carries = {refer("number", key, self.lasting(), "carries"): n for key, n in self.carries.items()}
        return self

    def not_simulated(self) -> list[str]:
        """What the sheet says that the rules leave out."""
        return []

    def standing_orders(self) -> StandingOrders:
        return read_orders(self.orders, StandingOrders)

    def answers_to(self, own_name: str, name: str) -> bool:
        """The sheet's name means all its fighters, and a numbered name only that one."""
        return slug(name) in (slug(self.name), slug(own_name))

    @model_validator(mode="after")
    def _check_orders(self) -> Self:
        if self.orders and self.tactics == "plain":
            raise Misplaced(
                'plain tactics take no orders. Remove the orders, or tactics = "plain".', "orders"
            )
        try:
            ward = self.standing_orders().protect
            if ward is not None and self.names() == [self.name] and slug(ward) == slug(self.name):
                raise BadInput("a fighter cannot protect itself. Name a friend.")
        except BadInput as error:
            raise Misplaced(str(error), "orders") from None
        return self


class FighterSeat(NamedTuple):
    """One fighter's place in a fight. A sheet with a `count` of 6 fills six."""

    number: int
    name: str
    side: int
    side_name: str
    sheet: int
    arrives: int
    is_unseen: bool = False
