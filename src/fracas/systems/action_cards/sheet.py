"""An encounter file for Action Cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from fracas.core.errors import Misplaced
from fracas.core.fields import Name, Named, Sheet, Whole, refer, word_from
from fracas.core.printed import Chart, HeroCard
from fracas.core.sheets import MOST_FIGHTERS, BaseFighter, Encounter
from fracas.core.standing_orders import StandingOrders, always, read_orders
from fracas.core.words import quoted, slug
from fracas.systems.action_cards import printed
from fracas.systems.action_cards.decks import (
    MOST_CARDS,
    CardName,
    Cards,
    CardSheet,
    DeckSheet,
    standard_cards,
)
from fracas.systems.action_cards.engine.cards import Card, Deck
from fracas.systems.action_cards.engine.fight import CardsFight
from fracas.systems.action_cards.engine.fighter import DEATHS_DOOR, DEFENSES, INJURIES, WEIGHTS
from fracas.systems.action_cards.events import AREAS
from fracas.systems.action_cards.own_rules import CheckSheet, ModifierSheet
from fracas.systems.action_cards.rulings import SETTINGS
from fracas.systems.action_cards.writing import CardsRule

# Every repull multiplies the paths that exact odds must walk.
MOST_ABILITIES = 6

Weight = Annotated[str, word_from("weight", WEIGHTS)]


class AttackSheet(Sheet):
    name: Name
    weight: Weight = "none"
    power: Annotated[str, word_from("power", ["muscle", "device", "magic"])] = "muscle"
    ranged: bool | None = None
    bonus: Annotated[Whole, Field(ge=-6, le=6)] = 0

    def is_ranged(self) -> bool:
        return self.power != "muscle" if self.ranged is None else self.ranged


class AbilitySheet(Sheet):
    name: Name
    helps: Name


class EdgeSheet(Sheet):
    card: CardName
    area: Annotated[str, word_from("area", AREAS)]


@dataclass(frozen=True)
class CardsOrders(StandingOrders):
    wordings = (*StandingOrders.wordings, *always("dodge", "parry", "block"))


class FighterSheet(BaseFighter):
    armor: Weight = "none"
    mook: bool = False
    shield: bool = False
    extra_parries: Annotated[Whole, Field(ge=0, le=9)] = 0
    attacks: Named[AttackSheet] = []
    abilities: Annotated[Named[AbilitySheet], Field(max_length=MOST_ABILITIES)] = []
    deck: Name = "standard"
    cards: Cards = []
    edges: Annotated[list[EdgeSheet], Field(max_length=100)] = []

    def all_attacks(self) -> list[AttackSheet]:
        if any(slug(attack.name) == "unarmed" for attack in self.attacks):
            return self.attacks
        return [*self.attacks, AttackSheet.model_construct(name="Unarmed")]

    def not_simulated(self) -> list[str]:
        ordered = self.standing_orders().defense
        if self.mook:
            has_defense = any(slug(each.helps) in ("defense", *DEFENSES) for each in self.abilities)
            has_defense = has_defense or self.shield or self.extra_parries > 0 or ordered in DEFENSES[1:]
            return ["defenses (a mook has none)"] * has_defense
        has_weapon = any(each.weight != "none" and not each.is_ranged() for each in self.attacks)
        helped = [ordered, *(slug(each.helps) for each in self.abilities)]
        notes = {
            "parries (no close weapon)": not has_weapon and ("parry" in helped or self.extra_parries > 0),
            "blocks (no shield)": not self.shield and "block" in helped,
        }
        return [note for note, applies in notes.items() if applies]

    def lasting(self) -> dict[str, int]:
        bits = {"abilities_out": (1 << MOST_ABILITIES) - 1, "injuries": (1 << len(INJURIES)) - 1}
        return {"wounds": 1 if self.mook else DEATHS_DOOR, "hours_rested": 1000, **bits}

    def standing_orders(self) -> CardsOrders:
        return read_orders(self.orders, CardsOrders)

    @model_validator(mode="after")
    def _check_abilities(self) -> Self:
        uses = ["attack", "defense", *DEFENSES[1:], *(attack.name for attack in self.all_attacks())]
        for place, ability in enumerate(self.abilities):
            refer("use", ability.helps, uses, "abilities", place, "helps")
        return self


class CardsEncounter(Encounter):
    rule_base = CardsRule
    own_rule_keys = ("modifiers", "checks")
    game_settings = SETTINGS
    scales = {key: {each: each for each in WEIGHTS} for key in ("armor", "weight")}
    toughness_keys = ("armor",)
    harm_key = "weight"
    supplied = "The standard deck and the numbers behind its results are ours, not the author's."

    fighters: Annotated[list[FighterSheet], Field(max_length=MOST_FIGHTERS)]
    decks: Named[DeckSheet] = []
    modifiers: Named[ModifierSheet] = []
    checks: Named[CheckSheet] = []

    def fight(self) -> CardsFight:
        return self.carried_into(CardsFight(self))

    def charts(self) -> list[Chart]:
        return printed.charts(self)

    def hero_card(self, place: int) -> HeroCard:
        return printed.hero_card(self, place)

    def _decks(self) -> dict[str, list[CardSheet]]:
        return {"standard": standard_cards()} | {slug(deck.name): deck.cards for deck in self.decks}

    def _cards_of(self, sheet: FighterSheet) -> list[CardSheet]:
        """A fighter's own card replaces its deck's card of that name, or else joins the deck."""
        return list(
            {slug(card.name): card for card in [*self._decks()[slug(sheet.deck)], *sheet.cards]}.values()
        )

    def deck_for(self, sheet: FighterSheet) -> Deck:
        edges = [(slug(edge.card), edge.area) for edge in sheet.edges]
        return Deck(
            [Card(c, [edges.count((slug(c.name), area)) for area in AREAS]) for c in self._cards_of(sheet)]
        )

    @model_validator(mode="after")
    def _check_decks(self) -> Self:
        for place, sheet in enumerate(self.fighters):
            refer("deck", sheet.deck, self._decks(), "fighters", place, "deck")
            cards = {card.name: card for card in self._cards_of(sheet)}
            if len(cards) > MOST_CARDS:
                raise Misplaced(f"a deck holds at most {MOST_CARDS} cards.", "fighters", place, "cards")
            for number, edge in enumerate(sheet.edges):
                where = ("fighters", place, "edges", number, "card")
                if cards[refer("card", edge.card, cards, *where)].is_fixed():
                    raise Misplaced(f"{quoted(edge.card)} is never modified, so it takes no edge.", *where)
        return self
