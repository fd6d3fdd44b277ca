"""An encounter file for Nuclear Beasts."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, PlainSerializer, PlainValidator, PrivateAttr, model_validator

from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import Name, Named, Sheet, Whole, Written, refer, word_from
from fracas.core.printed import Chart, HeroCard
from fracas.core.sheets import MOST_FIGHTERS, BaseFighter, Encounter
from fracas.core.standing_orders import StandingOrders, always, read_orders
from fracas.core.words import quoted, slug
from fracas.systems.nuclear_beasts import printed
from fracas.systems.nuclear_beasts.engine.fight import BeastsFight
from fracas.systems.nuclear_beasts.engine.fighter import RANGES
from fracas.systems.nuclear_beasts.engine.pools import Dice
from fracas.systems.nuclear_beasts.own_rules import DIE_SIZES, CheckSheet, ModifierSheet
from fracas.systems.nuclear_beasts.rulings import SETTINGS
from fracas.systems.nuclear_beasts.writing import BeastsRule

# A block at range joins three pools and Speed, and a roll holds at most 17d12.
MOST_DICE = 5
LIKE_DICE = re.compile(r"([1-9]\d?)?d(4|6|8|10|12)")
FLAT = re.compile(r"([+-]) ?(\d{1,2})$")
JOINT = re.compile(r" ?(?:, and|and|[&,+]) ?| ")


def read_pool(text: object) -> Dice:
    words = " ".join(str(text).lower().split())
    flat = FLAT.search(words)
    dice = words[: flat.start()].rstrip() if flat else words
    terms = [] if dice in ("", "none") else [LIKE_DICE.fullmatch(term) for term in JOINT.split(dice)]
    if not isinstance(text, str) or not all(terms):
        raise BadInput(
            f'{quoted(text)} is not a pool. Join d4, d6, d8, d10 and d12 with "&", as in "d12 & 2d4".'
        )
    sides = [int(term[2]) for term in terms if term for _ in range(int(term[1] or 1))]
    if len(sides) > MOST_DICE:
        raise BadInput(f"{quoted(text)} has {len(sides)} dice, and the limit is {MOST_DICE}.")
    return Dice(tuple(sorted(sides, reverse=True)), int(flat[1] + flat[2]) if flat else 0)


def write_pool(dice: Dice) -> str:
    terms = [f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(dice.sides).items()]
    return (" & ".join(terms) + (f" {dice.flat:+}" if dice.flat else "")).strip() or "none"


def _some_dice(text: object) -> Dice:
    if not (dice := read_pool(text)).sides:
        raise BadInput("it needs at least one die.")
    return dice


def _one_die(text: object) -> Dice:
    if len((dice := read_pool(text)).sides) != 1:
        raise BadInput(f'an attribute is one die, such as "d8", not {quoted(text)}.')
    return dice


AS_POOL = Written(type="string", examples=["d6", "2d8", "d12 & d4", "d8 & d6 +1"])
AS_DIE = Written(type="string", examples=["d4", "d6", "d8", "d10", "d12"])
Pool = Annotated[Dice, PlainValidator(read_pool), PlainSerializer(write_pool), AS_POOL]
SomeDice = Annotated[Dice, PlainValidator(_some_dice), PlainSerializer(write_pool), AS_POOL]
Attribute = Annotated[Dice, PlainValidator(_one_die), PlainSerializer(write_pool), AS_DIE]
AttackType = Annotated[str, word_from("attack type", ["melee", "wrestling", "ranged"])]
Reach = Annotated[Whole, Field(ge=0, le=9)]
Place = tuple[str | int, ...]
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


PISTOL = read_pool("d10 & d8")
WEAPONS = [
    *(
        WeaponSheet.model_construct(name=name, dice=read_pool(dice), reach=reach)
        for name, dice, reach in [
            *(("fist", "", 0), ("knife", "d6", 0), ("sword", "d8 & d6", 1)),
            *(("axe", "2d8", 1), ("club", "3d6", 1), ("spear", "d10", 2)),
        ]
    ),
    WeaponSheet.model_construct(name="pistol", type="ranged", dice=PISTOL),
    WeaponSheet.model_construct(name="rifle", type="ranged", dice=read_pool("d12 & d10")),
]


@dataclass(frozen=True)
class BeastsOrders(StandingOrders):
    wordings = (*StandingOrders.wordings, *always("parry", "block", "dodge", "fend"))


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

    _unarmed: list[AttackSheet] = PrivateAttr(default_factory=list)
    _guesses: list[str] = PrivateAttr(default_factory=list)

    def arm(self, weapons: dict[str, WeaponSheet], place: Place) -> None:
        self._guesses, self._unarmed = [], []
        for number, attack in enumerate(self.attacks):
            if guess := _fill_in(attack, weapons, (*place, "attacks", number)):
                self._guesses.append(guess)
        own = {slug(attack.name): attack.type for attack in self.attacks}
        for name, kind in (("Fist", "melee"), ("Wrestle", "wrestling")):
            if own.get(slug(name)) != kind:
                attack = AttackSheet.model_construct(name=name, type=kind)
                _fill_in(attack, weapons, place)
                while slug(attack.name) in own:
                    attack.name += " (unarmed)"
                self._unarmed.append(attack)

    def all_attacks(self) -> list[AttackSheet]:
        return self.attacks + self._unarmed

    def not_simulated(self) -> list[str]:
        return self._guesses

    def lasting(self) -> dict[str, int]:
        return {"hit_points": self.hit_points, "hours_rested": 1000}

    def standing_orders(self) -> BeastsOrders:
        return read_orders(self.orders, BeastsOrders)


class RangeDice(Sheet):
    point_blank: SomeDice = Dice((4, 4))
    short: SomeDice = Dice((6, 6))
    medium: SomeDice = Dice((8, 8))
    long: SomeDice = Dice((10, 10))
    extreme: SomeDice = Dice((12, 12))

    def nearest_first(self) -> list[Dice]:
        return [dice for _, dice in self]


class BeastsEncounter(Encounter):
    rule_base = BeastsRule
    own_rule_keys = ("modifiers", "checks")
    game_settings = SETTINGS
    scales = {
        key: {each: read_pool(each) for each in steps}
        for keys, steps in (
            ("muscles guts speed perception brains spirit", DIE_SIZES),
            ("melee wrestling ranged acrobatics endurance armor shield dice", ("none", *DIE_SIZES)),
        )
        for key in keys.split()
    }
    toughness_keys = ("hit_points", "armor")
    harm_key = "dice"
    supplied = "Wounds, hit points, weapons and range dice are ours, not the author's."

    fighters: Annotated[list[FighterSheet], Field(max_length=MOST_FIGHTERS)]
    weapons: Named[WeaponSheet] = []
    range_dice: RangeDice = Field(default_factory=RangeDice)
    modifiers: Named[ModifierSheet] = []
    checks: Named[CheckSheet] = []

    def fight(self) -> BeastsFight:
        return self.carried_into(BeastsFight(self))

    def charts(self) -> list[Chart]:
        return printed.charts(self)

    def hero_card(self, place: int) -> HeroCard:
        return printed.hero_card(self, place)

    @model_validator(mode="after")
    def _arm(self) -> Self:
        weapons = {slug(weapon.name): weapon for weapon in WEAPONS}
        for number, weapon in enumerate(self.weapons):
            _inherit(weapon, weapons.get(slug(weapon.name)), ("weapons", number))
            if weapon.dice is None and weapon.type != "wrestling":
                raise Misplaced('it needs "dice". For a weapon that adds none, "none".', "weapons", number)
            weapons[slug(weapon.name)] = weapon
        for place, sheet in enumerate(self.fighters):
            sheet.arm(weapons, ("fighters", place))
        return self


def _inherit(own: WeaponSheet, base: WeaponSheet | None, place: Place) -> None:
    """Takes what is left out from the base weapon, and only the keys that its type has a use for."""
    given = set(own.model_fields_set)
    for_missiles = sorted(given & {"fires", "range"})
    if "type" not in given:
        own.type = "ranged" if for_missiles else base.type if base else "melee"
    if own.type != "ranged" and for_missiles:
        raise Misplaced(f"it is only for a ranged attack, and this is {own.type}.", *place, for_missiles[0])
    if own.type == "ranged" and "reach" in given:
        raise Misplaced('a ranged attack has no reach. Give it a "range".', *place, "reach")
    if base is not None:
        if own.type == "ranged" and "fires" not in given and (base.type == "ranged" or own.dice is None):
            own.fires = base.fires if base.type == "ranged" else "thrown"
        if own.dice is None and base.dice is not None:
            own.dice = base.dice
        if own.reach is None and base.reach is not None and own.type == base.type:
            own.reach = base.reach
    if own.type == "ranged" and own.fires != "thrown" and own.dice is not None and not own.dice.sides:
        raise Misplaced("a firearm or a bow needs at least one die.", *place, "dice")


def _fill_in(attack: AttackSheet, weapons: dict[str, WeaponSheet], place: Place) -> str:
    """Completes an attack from the weapon that it names, or that has its name. Returns any guess made."""
    name = slug(attack.name)
    if attack.weapon is not None:
        name = refer("weapon", attack.weapon, weapons, *place, "weapon")
    _inherit(attack, weapons.get(name), place)
    guess = ""
    if attack.dice is None and attack.type != "wrestling":
        shoots = attack.type == "ranged" and attack.fires != "thrown"
        attack.dice = PISTOL if shoots else Dice()
        dealt = "a pistol's damage" if shoots else "Muscles alone"
        guess = f'{attack.name} as a weapon (it has no "dice" or "weapon", so it deals {dealt})'
    if attack.type == "melee" and attack.reach is None:
        attack.reach = int(bool(attack.dice and attack.dice.sides))
    return guess
