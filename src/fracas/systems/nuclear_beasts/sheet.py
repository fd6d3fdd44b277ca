"""An encounter file for Nuclear Beasts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from fracas.core.errors import BadInput, Misplaced
from fracas.core.orders import Orders, always, read_orders
from fracas.core.sheets import (
    MOST_FIGHTERS,
    BaseFighter,
    Encounter,
    Name,
    Named,
    Sheet,
    Whole,
    refer,
    word_from,
)
from fracas.core.words import quoted, slug
from fracas.systems.nuclear_beasts.engine.fight import BeastsFight
from fracas.systems.nuclear_beasts.engine.fighter import RANGES
from fracas.systems.nuclear_beasts.engine.pools import Dice
from fracas.systems.nuclear_beasts.rulings import SETTINGS

# Up to four pools are joined in one roll, which holds at most 17d12.
MOST_DICE = 4
POOL = re.compile(r"((?:\d?d(?:4|6|8|10|12)(?:&|(?![\dd])))*)(?<!&)([+-]\d{1,2})?")


def read_pool(text: object) -> Dice:
    bare = re.sub(r"\s", "", str(text)).lower()
    match = POOL.fullmatch("" if bare == "none" else bare) if isinstance(text, str) else None
    if not match:
        raise BadInput(
            f'{quoted(text)} is not a pool. Join d4, d6, d8, d10 and d12 with "&", as in "d12 & 2d4".'
        )
    sides = [int(die) for count, die in re.findall(r"(\d?)d(\d+)", match[1]) for _ in range(int(count or 1))]
    if len(sides) > MOST_DICE:
        raise BadInput(f"{quoted(text)} has {len(sides)} dice, and the limit is {MOST_DICE}.")
    return Dice(tuple(sorted(sides, reverse=True)), int(match[2] or 0))


def _some_dice(text: object) -> Dice:
    if not (dice := read_pool(text)).sides:
        raise BadInput("it needs at least one die.")
    return dice


def _one_die(text: object) -> Dice:
    if len((dice := read_pool(text)).sides) != 1:
        raise BadInput(f'an attribute is one die, such as "d8", not {quoted(text)}.')
    return dice


Pool = Annotated[Dice, PlainValidator(read_pool)]
SomeDice = Annotated[Dice, PlainValidator(_some_dice)]
Attribute = Annotated[Dice, PlainValidator(_one_die)]
AttackType = Annotated[str, word_from("attack type", ["melee", "wrestling", "ranged"])]
Reach = Annotated[Whole, Field(ge=0, le=9)]
D6 = Dice((6,))


class WeaponSheet(Sheet):
    name: Name
    type: AttackType = "melee"
    dice: Pool | None = None
    reach: Reach | None = None
    fires: Annotated[str, word_from("missile", ["firearm", "thrown", "arrow"])] = "firearm"


class AttackSheet(WeaponSheet):
    weapon: Name | None = None
    range: Annotated[str, word_from("range", RANGES)] = "short"


WEAPONS = [
    *(
        WeaponSheet.model_construct(name=name, dice=read_pool(dice), reach=reach)
        for name, dice, reach in [
            *(("fist", "", 0), ("knife", "d6", 0), ("sword", "d8 & d6", 1)),
            *(("axe", "2d8", 1), ("club", "3d6", 1), ("spear", "d10", 2)),
        ]
    ),
    WeaponSheet.model_construct(name="pistol", type="ranged", dice=read_pool("d10 & d8")),
    WeaponSheet.model_construct(name="rifle", type="ranged", dice=read_pool("d12 & d10")),
]


@dataclass(frozen=True)
class BeastsOrders(Orders):
    wordings = (*Orders.wordings, *always("parry", "block", "dodge", "fend"))


class FighterSheet(BaseFighter):
    muscles: Attribute = D6
    guts: Attribute = D6
    speed: Attribute = D6
    perception: Attribute = D6
    brains: Attribute = D6
    spirit: Attribute = D6
    melee: Pool = Dice()
    wrestling: Pool = Dice()
    ranged: Pool = Dice()
    acrobatics: Pool = Dice()
    endurance: Pool = Dice()
    armor: Pool = Dice()
    shield: Pool = Dice()
    hit_points: Annotated[Whole, Field(ge=1, le=1000)] = 3
    cover: bool = False
    cornered: bool = False
    attacks: Named[AttackSheet] = []

    def all_attacks(self) -> list[AttackSheet]:
        kinds = {"Fist": "melee", "Wrestle": "wrestling"}
        return self.attacks + [AttackSheet.model_construct(name=k, type=v) for k, v in kinds.items()]

    def standing_orders(self) -> BeastsOrders:
        return read_orders(self.orders, BeastsOrders)


class RangeDice(Sheet):
    point_blank: SomeDice = Dice((4, 4))
    short: SomeDice = Dice((6, 6))
    medium: SomeDice = Dice((8, 8))
    long: SomeDice = Dice((10, 10))
    extreme: SomeDice = Dice((12, 12))

    def in_order(self) -> list[Dice]:
        return [dice for _, dice in self]


class BeastsEncounter(Encounter):
    game_settings = SETTINGS
    supplied = "Wounds, hit points, weapons and range dice are ours, not the author's."

    fighters: Annotated[list[FighterSheet], Field(max_length=MOST_FIGHTERS)]
    weapons: Named[WeaponSheet] = []
    range_dice: RangeDice = Field(default_factory=RangeDice)

    def fight(self) -> BeastsFight:
        return BeastsFight(self)

    @model_validator(mode="after")
    def _arm(self) -> Self:
        weapons = {slug(weapon.name): weapon for weapon in [*WEAPONS, *self.weapons]}
        for place, sheet in enumerate(self.fighters):
            for number, attack in enumerate(sheet.attacks):
                _fill_in(attack, weapons, ("fighters", place, "attacks", number))
        return self


def _fill_in(attack: AttackSheet, weapons: dict[str, WeaponSheet], place: tuple[str | int, ...]) -> None:
    """What an attack leaves out comes from the weapon that it names, or that has its name."""
    name = (
        slug(attack.name)
        if attack.weapon is None
        else refer("weapon", attack.weapon, weapons, *place, "weapon")
    )
    if (weapon := weapons.get(name)) is not None:
        for key in {"type", "dice", "reach", "fires"} - attack.model_fields_set:
            setattr(attack, key, getattr(weapon, key))
    if attack.dice is None and attack.type != "wrestling":
        raise Misplaced('it needs "dice" (for none, "none"), or a "weapon" such as "sword".', *place)
    if attack.type == "ranged" and not (attack.dice and attack.dice.sides) and attack.fires != "thrown":
        raise Misplaced("a firearm or a bow needs at least one die.", *place, "dice")
    if attack.reach is None:
        attack.reach = int(attack.type == "melee" and bool(attack.dice and attack.dice.sides))
