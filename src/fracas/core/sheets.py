"""The parts of an encounter file that are the same in every game."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from fracas.core.engine.house_rule import HouseRule, rule_set
from fracas.core.errors import BadInput, Misplaced
from fracas.core.orders import Orders, read_orders
from fracas.core.settings import MAX_ROUNDS, Setting, Value, settle
from fracas.core.words import nearest, one_of, quoted, slug, unknown

if TYPE_CHECKING:
    from fracas.core.engine.fight import Fight

MOST_FIGHTERS = 500
MOST_ATTACKS = 30
LONGEST_NAME = 80
LONGEST_NOTE = 500
# Unicode's controls, and the marks that reverse the direction of the text after them.
REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not slug(text):
        raise BadInput("it is empty.")
    if any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in REORDERING for c in text):
        raise BadInput(f"{quoted(text)} holds a control character.")
    return text


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise BadInput(f"it must be a number, not {str(value).lower()}.")
    return value


def _as_list(value: object) -> object:
    return value.split(",") if isinstance(value, str) else value


def word_from(kind: str, known: Iterable[str]) -> BeforeValidator:
    """Accepts one of the known words in any case or spacing, and suggests the nearest for any other."""
    return BeforeValidator(partial(_word, kind, tuple(known)))


def _word(kind: str, known: tuple[str, ...], value: object) -> str:
    return one_of(kind, str(value), known)


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidy)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(_tidy)]
Whole = Annotated[int, BeforeValidator(_not_true_or_false)]
Phrases = Annotated[list[Note], BeforeValidator(_as_list), Field(max_length=100)]
"""A list of short texts, or one text with commas between them."""


def require_unique(names: Iterable[tuple[int, str]], *key: str) -> None:
    seen: set[str] = set()
    for place, name in names:
        if slug(name) in seen:
            raise Misplaced(f"the name {quoted(name)} is used twice.", *key, place, "name")
        seen.add(slug(name))


def _with_unique_names(things: list[Any]) -> list[Any]:
    require_unique(enumerate(thing.name for thing in things))
    return things


T = TypeVar("T")
Named = Annotated[list[T], Field(max_length=MOST_ATTACKS), AfterValidator(_with_unique_names)]
"""A short list of things with different names, such as a fighter's attacks."""


def refer(kind: str, word: str, known: Iterable[str], *place: str | int) -> str:
    """The known name that a key refers to."""
    try:
        return one_of(kind, word, known)
    except BadInput as error:
        raise Misplaced(str(error), *place) from None


class Sheet(BaseModel):
    """A table in a file. Its keys are read in any case, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        spelled: dict[str, Any] = {}
        for key, value in table.items():
            field = slug(str(key)).replace("-", "_")
            if field not in cls.model_fields:
                raise Misplaced(unknown("key", str(key), cls.model_fields), key)
            if field in spelled:
                raise Misplaced(f'"{field}" is given twice.', key)
            spelled[field] = value
        return spelled


class BaseFighter(Sheet):
    name: Name
    side: Name
    count: Annotated[Whole, Field(ge=1, le=MOST_FIGHTERS)] = 1
    tactics: Annotated[str, word_from("tactics", ["sensible", "plain"])] = "sensible"
    arrives: Annotated[Whole, Field(ge=1, le=1000)] = 1
    orders: Phrases = []
    notes: str = ""

    def names(self) -> list[str]:
        return [self.name] if self.count == 1 else [f"{self.name} {n + 1}" for n in range(self.count)]

    def not_simulated(self) -> list[str]:
        """What the sheet says that the rules leave out."""
        return []

    def standing_orders(self) -> Orders:
        return read_orders(self.orders, Orders)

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
            if ward is not None and self.count == 1 and slug(ward) == slug(self.name):
                raise BadInput("a fighter cannot protect itself. Name a friend.")
        except BadInput as error:
            raise Misplaced(str(error), "orders") from None
        return self


class Seat(NamedTuple):
    """One fighter of the `count` that a sheet stands for."""

    number: int
    name: str
    side: int
    side_name: str
    sheet: int
    arrives: int


class Encounter(Sheet):
    """A checked encounter. Each game subclasses it with its own fighters and keys."""

    house_rule_catalog: ClassVar[Sequence[type[HouseRule]]] = ()
    game_settings: ClassVar[Sequence[Setting]] = ()
    supplied: ClassVar[str] = ""
    """For a game whose text leaves much out, one sentence on what we supply. Reports repeat it."""
    legend: ClassVar[str] = ""
    """How to read a narrated roll, where that is not plain."""

    system: str
    title: Name = ""
    about: Note = ""
    preset: Annotated[str | None, word_from("preset", [])] = None
    rules: Phrases = []
    rulings: dict[str, Any] = {}
    fighters: Annotated[Sequence[BaseFighter], Field(max_length=MOST_FIGHTERS)]

    _house_rules: list[type[HouseRule]] = PrivateAttr()
    _settings: dict[str, Value] = PrivateAttr()

    def fight(self) -> Fight:
        """A new fight, before its first round."""
        raise NotImplementedError

    @property
    def house_rules(self) -> list[type[HouseRule]]:
        return self._house_rules

    @property
    def settings(self) -> dict[str, Value]:
        """The value of every ruling that has an id."""
        return self._settings

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(sheet.side for sheet in self.fighters))

    def all_plain(self) -> Self:
        """The same encounter with everyone on plain tactics."""
        plain = [sheet.model_copy(update={"tactics": "plain", "orders": []}) for sheet in self.fighters]
        return self.model_copy(update={"fighters": plain})

    def seats(self) -> list[Seat]:
        sides = {side: number for number, side in enumerate(self.sides)}
        named = [(name, place, sheet) for place, sheet in enumerate(self.fighters) for name in sheet.names()]
        return [
            Seat(number, name, sides[sheet.side], sheet.side, place, sheet.arrives)
            for number, (name, place, sheet) in enumerate(named)
        ]

    def not_simulated(self) -> dict[str, list[str]]:
        return {sheet.name: notes for sheet in self.fighters if (notes := sheet.not_simulated())}

    @model_validator(mode="after")
    def _check_rules(self, info: ValidationInfo) -> Self:
        catalog = [*self.house_rule_catalog, *(info.context or {}).get("own_rules", ())]
        self._house_rules = rule_set(self.rules, catalog)
        owners = {setting.id: rule for rule in catalog for setting in rule.settings}
        for word in self.rulings:
            if (rule := owners.get(slug(word))) and rule not in self._house_rules:
                raise Misplaced(f'it belongs to "{rule.id}", which is not among the rules.', "rulings", word)
        own = [setting for rule in self._house_rules for setting in rule.settings]
        self._settings = settle([MAX_ROUNDS, *self.game_settings, *own], self.rulings)
        return self

    @model_validator(mode="after")
    def _check_fighters(self) -> Self:
        if (everyone := sum(sheet.count for sheet in self.fighters)) > MOST_FIGHTERS:
            raise Misplaced(f"there are {everyone:,} fighters, and the limit is {MOST_FIGHTERS}.", "fighters")
        require_unique(((seat.sheet, seat.name) for seat in self.seats()), "fighters")
        spellings: dict[str, str] = {}
        for place, sheet in enumerate(self.fighters):
            sheet.side = spellings.setdefault(slug(sheet.side), sheet.side)
            if sheet.arrives > int(self._settings[MAX_ROUNDS.id]):
                raise Misplaced("that is after the last round (max-rounds).", "fighters", place, "arrives")
        self._check_sides_for_slips()
        if len(spellings) < 2:
            raise Misplaced("a fight needs fighters on at least two sides.", "fighters")
        return self

    def _check_sides_for_slips(self) -> None:
        """A misspelled side would quietly fight its own friends."""
        words = [side for side in self.sides if side.isalpha()]
        for number, side in enumerate(words):
            if guess := nearest(side, words[:number], likeness=0.87):
                place = [sheet.side for sheet in self.fighters].index(side)
                complaint = (
                    f'{quoted(side)} is nearly "{guess}". Spell it the same, or name the sides further apart.'
                )
                raise Misplaced(complaint, "fighters", place, "side")

    @model_validator(mode="after")
    def _check_names_in_orders(self) -> Self:
        for place, sheet in enumerate(self.fighters):
            orders = sheet.standing_orders()
            for kind, name in (("friend", orders.protect), ("foe", orders.focus_on)):
                if name is not None:
                    among = [
                        each for each in self.fighters if (each.side == sheet.side) == (kind == "friend")
                    ]
                    names = dict.fromkeys(name for each in among for name in (each.name, *each.names()))
                    refer(kind, name, names, "fighters", place, "orders")
        return self
