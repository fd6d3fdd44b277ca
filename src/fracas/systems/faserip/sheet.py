"""A FASERIP fighter as an encounter file gives it."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    create_model,
    model_validator,
)

from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import (
    MOST_ATTACKS,
    Name,
    Named,
    OrText,
    Phrases,
    Sheet,
    Suggested,
    Whole,
    Written,
    refer,
    word_from,
)
from fracas.core.sheets import BaseFighter
from fracas.core.standing_orders import read_orders
from fracas.core.words import nearest, one_of, quoted, slug
from fracas.systems.faserip.engine.harm.healing import HOURS_FOR_A_RANK
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.ranks import BEYOND_NUMBER, NAMES, rank_of, speed_of
from fracas.systems.faserip.engine.tables.talents import TALENTS, WEAPONS_SPECIALIST
from fracas.systems.faserip.extensions import (
    BUILT_IN_TYPES,
    FIGHTER_KEYS,
    POWERS,
    RuleClass,
    added_rules,
    attack_types_in,
    keys_in,
)
from fracas.systems.faserip.house_rules.mental_combat import full_mental_health
from fracas.systems.faserip.orders import FaseripOrders
from fracas.systems.faserip.rank_names import rank_number

MOST_POINTS = 4 * BEYOND_NUMBER
VISIBLE = (25, 50, 75)
RANKED_KEYS = (
    *("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"),
    "body_armor",
    *(key.name for key in FIGHTER_KEYS if key.holds == "rank"),
    *("damage", "material"),
)
# Powers that are simulated under a key of their own, and would be lost as a note.
KEYS_FOR_POWERS = {
    "body-armor": "body_armor",
    "body-armour": "body_armor",
    **{power.id: key.name for power in POWERS for key in keys_in([power], "fighter")},
    "speed": "speed",
}


def _areas_a_round(value: object) -> object:
    is_rank = isinstance(value, str) and not value.strip().isdecimal()
    return speed_of(rank_of(rank_number(value))) if is_rank else value


def one_talent_each(texts: list[str]) -> list[str]:
    """Opens out "Guns, Bows" and "Martial Arts A, B & E"."""
    text = re.sub(
        r"martial arts[ :(]*((?:[a-e]\b(?:[ ,/&]|and )*)+)\)?",
        lambda found: "".join(f"Martial Arts {each.upper()}," for each in re.findall(r"\b\w\b", found[1])),
        ",".join(texts),
        flags=re.IGNORECASE,
    )
    return [part.strip() for part in re.findall(r"(?:\([^()]*\)|[^,;])+", text) if part.strip()]


RankNumber = Annotated[
    int,
    BeforeValidator(rank_number),
    Written(type=["integer", "string"], minimum=0, maximum=BEYOND_NUMBER, examples=list(NAMES)),
]
Areas = Annotated[Whole, Field(ge=0, le=1000)]
# For what a `SheetKey` holds: its type, and its value when it is left out.
HOLDINGS: dict[str, tuple[Any, object]] = {
    "rank": (RankNumber, 0),
    "number": (Annotated[Whole, Field(ge=0, le=MOST_POINTS)], 0),
    "ranks by kind": (dict[Name, RankNumber], {}),
}


def with_keys(sheet: type[Sheet], keys: list[SheetKey]) -> Any:
    """The sheet with a field for each key, so that forms, rosters and the schema know them."""
    fields: dict[str, Any] = {
        key.name: (HOLDINGS[key.holds][0], Field(HOLDINGS[key.holds][1], description=key.about))
        for key in keys
    }
    return create_model(f"{sheet.__name__}WithKeys", __base__=sheet, **fields)


def _own_rules(info: ValidationInfo) -> list[RuleClass]:
    return added_rules((info.context or {}).get("own_rules", ()))


def _attack_types(info: ValidationInfo) -> dict[str, AttackType]:
    return BUILT_IN_TYPES | attack_types_in(_own_rules(info))


def _known_type(value: object, info: ValidationInfo) -> str:
    return one_of("attack type", str(value), _attack_types(info))


class AttackSheet(Sheet):
    name: Name
    type: Annotated[str, BeforeValidator(_known_type), Written(type="string", enum=list(BUILT_IN_TYPES))]
    damage: RankNumber | None = None
    material: RankNumber | None = None
    piercing: Annotated[str, word_from("piercing", ["armor", "field", "both"])] | None = None
    kind: Name | None = None
    range: Areas | None = None
    radius: Areas | None = None
    long: bool = False
    subdual: bool = False
    weapon: bool | None = None
    fires: Annotated[str, word_from("missile", ["bullets", "arrows"])] | None = None

    def is_weapon(self) -> bool:
        """A thing in the hand, which can be grabbed, and not a power or a part of the body."""
        if self.weapon is not None:
            return self.weapon
        always = self.type in BUILT_IN_TYPES and BUILT_IN_TYPES[self.type].is_a_weapon
        return always or (self.type == "blunt" and (self.material is not None or self.long))

    def rank(self) -> int:
        """The number of the power behind it, which sets its range."""
        return (self.material or 0) if self.damage is None else self.damage

    def shoots_arrows(self) -> bool:
        return self.fires == "arrows" if self.fires else bool(re.search(r"(bow|arrow)s?\b", self.name, re.I))

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        attack_type = _attack_types(info)[self.type]
        if attack_type.needs and all(getattr(self, key) is None for key in attack_type.needs):
            wanted = ", ".join(f'a "{key}"' for key in attack_type.needs) + " or both" * (
                len(attack_type.needs) > 1
            )
            raise BadInput(f"an attack of type {self.type} needs {wanted}.")
        if self.weapon is None and attack_type.is_a_weapon and self.type not in BUILT_IN_TYPES:
            self.weapon = True
        for key in ("range", "radius"):
            if attack_type.close and getattr(self, key) is not None:
                raise Misplaced(
                    f"an attack of type {self.type} is made in close combat, and has no {key}.", key
                )
        if self.long and self.type not in ("blunt", "edged"):
            raise Misplaced("only a blunt or an edged weapon can be long.", "long")
        return self


@cache
def _everyones_attacks() -> list[AttackSheet]:
    kinds = {"Fists": "blunt", "Grapple": "grappling", "Charge": "charging", "Grab": "grabbing"}
    return [AttackSheet.model_construct(name=name, type=kind) for name, kind in kinds.items()]


class ItemSheet(Sheet):
    name: Name
    material: RankNumber | None = None


def _percent(value: object) -> object:
    return value.strip().removesuffix("%").strip() if isinstance(value, str) else value


def _a_quarter_to_three(percent: int) -> int:
    if percent not in VISIBLE:
        raise BadInput("it is the percent of the fighter that shows: 25, 50 or 75.")
    return percent


class CoverSheet(Sheet):
    name: Name = "cover"
    visible: Annotated[
        Whole,
        BeforeValidator(_percent),
        AfterValidator(_a_quarter_to_three),
        Written(enum=[*VISIBLE, *(f"{n}%" for n in VISIBLE)]),
    ] = 50
    material: RankNumber


class ConcealmentSheet(CoverSheet):
    name: Name = "concealment"
    material: RankNumber = 2


def _read(key: SheetKey, word: str, value: object) -> object:
    try:
        return TypeAdapter(HOLDINGS[key.holds][0]).validate_python(value)
    except ValidationError as error:
        raise Misplaced(error.errors()[0]["msg"].removeprefix("Value error, "), word) from None


class Sheltered(Sheet):
    """A fighter or an area, which may have something to hide behind, and keys of the user's own rules."""

    keys_are_on: ClassVar[str]

    cover: CoverSheet | None = None
    concealment: ConcealmentSheet | None = None

    _own_values: dict[str, Any] = PrivateAttr({})

    def value_for(self, key: SheetKey) -> Any:
        """What is given for a rule's key. If it is left out, this is empty, 0 or None."""
        return (
            getattr(self, key.name) if key.name in type(self).model_fields else self._own_values.get(key.name)
        )

    @model_validator(mode="wrap")
    @classmethod
    def _take_own_keys(cls, given: Any, check: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        """The keys of a user's own rules are known only with the encounter, so they are no fields."""
        keys = {
            slug(key.name): key
            for key in keys_in(_own_rules(info), cls.keys_are_on)
            if key.name not in cls.model_fields
        }
        if not keys or not isinstance(given, dict):
            return check(given)
        own = {word: keys[slug(str(word))] for word in given if slug(str(word)) in keys}
        sheet = check({word: value for word, value in given.items() if word not in own})
        sheet._own_values = {key.name: _read(key, word, given[word]) for word, key in own.items()}
        return sheet

    @model_validator(mode="after")
    def _check_shelter(self) -> Self:
        if self.cover and self.concealment:
            raise Misplaced('give "cover" or "concealment", not both.', "concealment")
        return self


class _Ranks(Sheltered, BaseFighter):
    """The keys of a fighter that come before those of its powers."""

    keys_are_on = "fighter"

    fighting: RankNumber
    agility: RankNumber
    strength: RankNumber
    endurance: RankNumber
    reason: RankNumber
    intuition: RankNumber
    psyche: RankNumber
    health: Annotated[Whole, Field(ge=1, le=MOST_POINTS)] | None = None
    karma: Annotated[Whole, Field(ge=0, le=MOST_POINTS)] | None = None
    body_armor: RankNumber = 0


if TYPE_CHECKING:
    _RanksAndPowers = _Ranks
else:
    _RanksAndPowers = with_keys(_Ranks, FIGHTER_KEYS)


class FighterSheet(_RanksAndPowers):
    speed: Annotated[Areas, BeforeValidator(_areas_a_round), OrText(*NAMES)] | None = None
    strength_to_lift: RankNumber = 10
    talents: Annotated[Phrases, AfterValidator(one_talent_each), Suggested(*TALENTS)] = []
    powers: Phrases = []
    attacks: Named[AttackSheet] = []
    items: Annotated[list[ItemSheet], Field(max_length=MOST_ATTACKS)] = []
    area: Name | None = None
    group: Name | None = None
    ambush: bool = False
    surprised: bool = False

    def full_health(self) -> int:
        return self.health or self.fighting + self.agility + self.strength + self.endurance

    def starting_karma(self) -> int:
        return self.reason + self.intuition + self.psyche if self.karma is None else self.karma

    def value_of(self, key: str) -> object:
        worked_out = {"health": self.full_health(), "karma": self.starting_karma()}
        return worked_out.get(key, getattr(self, key))

    def starts_hidden(self) -> bool:
        return self.hidden or self.ambush

    def lasting(self) -> dict[str, int]:
        endurance, psyche, health = rank_of(self.endurance), rank_of(self.psyche), self.full_health()
        body = {"health": health, "has_lethal_wound": 1, "real_damage": health, "ranks_lost": endurance}
        mind = {
            "karma": MOST_POINTS,
            "mental_damage": full_mental_health(psyche),
            "psyche_ranks_lost": psyche,
        }
        rest = dict.fromkeys(("hours_mending", "psyche_mending", "hours_since_recovery"), HOURS_FOR_A_RANK)
        tired = {"can_recover": 1, "ranks_spent": endurance, "rounds_tired": MOST_POINTS}
        return body | mind | rest | tired | {"was_subdued": 1, "full_health_when_tallied": health}

    def all_attacks(self) -> list[AttackSheet]:
        return self.attacks + _everyones_attacks()

    def standing_orders(self) -> FaseripOrders:
        return read_orders(self.orders, FaseripOrders)

    def known_talents(self) -> list[str]:
        return list(dict.fromkeys(name for text in self.talents if (name := talent_in(text)[0])))

    def specialty(self) -> str | None:
        """The attack that a Weapons Specialist has chosen, as a slug."""
        weapons = [detail for name, detail in map(talent_in, self.talents) if name == WEAPONS_SPECIALIST.name]
        return slug(weapons[0]) if weapons else None

    def has_note(self, pattern: str) -> bool:
        """Whether a power or a talent is named so."""
        return any(is_named(text, pattern) for text in (*self.powers, *self.talents))

    def not_simulated(self) -> list[str]:
        return [
            *(_with_hint(power) for power in self.powers),
            *(f"{text} (talent)" for text in self.talents if not talent_in(text)[0]),
        ]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.full_health():
            raise BadInput('with these abilities its Health is 0. Give it a "health".')
        for text in self.talents:
            self._check_talent(text)
        return self

    def _check_talent(self, text: str) -> None:
        name, detail = talent_in(text)
        if name == WEAPONS_SPECIALIST.name:
            if not detail:
                raise Misplaced(f'name the weapon too: "{name} (Sword)".', "talents")
            refer("attack", detail, [attack.name for attack in self.attacks], "talents")
        elif name is None and (guess := misspelled_talent(text)):
            advice = f'Did you mean "{guess}"? To keep it as a note, move it to "powers".'
            raise Misplaced(f"unknown talent {quoted(text)}. {advice}", "talents")


_TALENT_NAMES = {slug(name): name for name in TALENTS} | {
    "weapon-specialist": WEAPONS_SPECIALIST.name,
    "weapon-master": "Weapons Master",
    "edged-weapons": "Sharp Weapons",
}


def talent_in(text: str) -> tuple[str | None, str]:
    """The talent that the text names, if it is one that we know, and what follows it in brackets."""
    name, _, detail = re.sub(r"[:(]", "(", text, count=1).partition("(")
    detail = detail.strip(") ")
    return _TALENT_NAMES.get(slug(f"{name} {detail}")) or _TALENT_NAMES.get(slug(name)), detail


@lru_cache(maxsize=1024)
def misspelled_talent(text: str) -> str | None:
    return nearest(text, TALENTS, likeness=0.8)


def is_named(note: str, pattern: str) -> bool:
    return bool(re.match(rf"(?:{pattern})\b", note, re.IGNORECASE))


def _with_hint(power: str) -> str:
    keys = [key for words, key in KEYS_FOR_POWERS.items() if words in slug(power)]
    return f'{power} (to simulate it, use the key "{keys[0]}")' if keys else power
