"""An encounter file for Nod's system."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from fracas.core.engine.dice import MOST_COMBINATIONS
from fracas.core.errors import BadInput
from fracas.core.fields import Name, Named, Note, Sheet, Whole, Written, word_from
from fracas.core.printed import Chart, HeroCard
from fracas.core.sheets import MOST_FIGHTERS, BaseFighter, Encounter
from fracas.core.standing_orders import read_orders
from fracas.core.words import quoted, slug
from fracas.systems.nod import printed
from fracas.systems.nod.engine.fight import NodFight
from fracas.systems.nod.orders import NodOrders
from fracas.systems.nod.own_rules import ROLLED, CheckSheet, ModifierSheet
from fracas.systems.nod.rulings import SETTINGS
from fracas.systems.nod.writing import NodRule

# With the best weapon this is 23d6, the most that one roll can hold.
HIGHEST_SCORE = 66
# Tactics work through every pair of totals, so wider rolls would stall a fight.
HIGHEST_SUM = 200


def _own_dice(text: object) -> tuple[int, int, int]:
    match = re.fullmatch(r"(\d{0,2})d(\d{1,3})([+-]\d{1,3})?", re.sub(r"\s", "", str(text)).lower())
    if not match:
        raise BadInput(f'{quoted(text)} is not dice. Write them like "2d10+1".')
    count, sides = int(match[1] or 1), int(match[2])
    fits = count * sides <= HIGHEST_SUM and sides**count <= MOST_COMBINATIONS
    if not (count >= 1 and 3 <= sides <= 100 and fits):
        raise BadInput(
            f"{quoted(text)} is out of range: dice have 3 to 100 sides, "
            "and a roll holds up to about 23d6, 10d20 or 2d100."
        )
    return count, sides, int(match[3] or 0)


def _as_written(dice: tuple[int, int, int]) -> str:
    return f"{dice[0]}d{dice[1]}{dice[2]:+}".removesuffix("+0")


def _not_grapple(name: str) -> str:
    if slug(name) == "grapple":
        raise BadInput("everyone has Grapple already, and it deals no damage. Give this attack another name.")
    return name


Score = Annotated[Whole, Field(ge=3, le=HIGHEST_SCORE)]
Points = Annotated[Whole, Field(ge=0, le=100_000)]


class AttackSheet(Sheet):
    name: Annotated[Name, AfterValidator(_not_grapple)]
    type: Annotated[str, word_from("attack type", ["physical", "mental"])] = "physical"
    bonus: Annotated[Whole, Field(ge=0, le=3)] = 0


class FighterSheet(BaseFighter):
    hit: Score = 10
    dodge: Score = 10
    crit: Points = 16
    grip: Score = 10
    soak: Annotated[Whole, Field(ge=0, le=HIGHEST_SCORE)] = 8
    armor: Points = 0
    physical_power: Score = 10
    mental_power: Score = 10
    physical_toughness: Annotated[Points, Field(ge=1)] = 10
    mental_toughness: Annotated[Points, Field(ge=1)] = 10
    coolness: Score = 10
    quickness: Score = 10
    sixth_sense: Score = 10
    prowess: Score = 10
    dice: dict[
        Annotated[str, word_from("score", ROLLED)],
        Annotated[
            tuple[int, int, int],
            BeforeValidator(_own_dice),
            PlainSerializer(_as_written),
            Written(type="string", examples=["3d6", "2d10+1"]),
        ],
    ] = {}
    attacks: Named[AttackSheet] = []

    def lasting(self) -> dict[str, int]:
        return dict.fromkeys(("physical_damage", "mental_damage", "hours_rested"), 1_000_000)

    def standing_orders(self) -> NodOrders:
        return read_orders(self.orders, NodOrders)


class MishapSheet(Sheet):
    text: Note
    damage: Points = 0


def _mishaps(*texts: str) -> list[MishapSheet]:
    return [MishapSheet.model_construct(text=text) for text in texts]


MishapList = Annotated[list[MishapSheet], Field(min_length=1, max_length=100)]


class MishapTables(Sheet):
    attacker: MishapList = _mishaps(
        "the weapon skids out of reach.",
        "the swing clips a bystander.",
        "something valuable nearby is smashed.",
        "it overreaches and stumbles.",
        "the weapon jams or sticks fast.",
        "it shouts out the plan.",
    )
    defender: MishapList = _mishaps(
        "it ducks straight into the blow.",
        "it trips over the furniture.",
        "something falls out of a pocket.",
        "it backs into a corner.",
        "it bumps a friend off balance.",
        "it loses sight of the attacker.",
    )


class NodEncounter(Encounter):
    rule_base = NodRule
    own_rule_keys = ("modifiers", "checks")
    game_settings = SETTINGS
    toughness_keys = ("physical_toughness", "hit")
    harm_key = "bonus"
    supplied = "The dice and the scale of scores are ours, not the author's."

    fighters: Annotated[list[FighterSheet], Field(max_length=MOST_FIGHTERS)]
    mishaps: MishapTables = Field(default_factory=MishapTables)
    modifiers: Named[ModifierSheet] = []
    checks: Named[CheckSheet] = []

    def fight(self) -> NodFight:
        return self.carried_into(NodFight(self))

    def charts(self) -> list[Chart]:
        return printed.charts(self)

    def hero_card(self, place: int) -> HeroCard:
        return printed.hero_card(self, place)

    def with_doubled_criticals(self) -> NodEncounter:
        copy = self.model_copy()
        copy._settings = self.settings | {"critical-damage": "doubled"}
        return copy
