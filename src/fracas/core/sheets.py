"""The parts of an encounter file that are the same in every game."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, get_args

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.engine.tape import NamedTape
from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import (
    Name,
    Note,
    Phrases,
    Sheet,
    Whole,
    refer,
    require_unique,
    word_from,
)
from fracas.core.orders import Orders, read_orders
from fracas.core.plugins import check_rule, installed_rules
from fracas.core.printed import Chart, HeroCard
from fracas.core.rule_sets import Catalog, Mention, Preset, RuleRecord, RuleSet
from fracas.core.settings import MAX_ROUNDS, Setting, Value, settle
from fracas.core.words import nearest, quoted, slug

if TYPE_CHECKING:
    from fracas.core.engine.fight import Fight

AnyFight = TypeVar("AnyFight", bound="Fight")

MOST_FIGHTERS = 500
DEFAULT_PRESET = "default"
STARTS = {"standing": STANDING, "down": DOWN, "dead": DEAD}


class BaseFighter(Sheet):
    name: Name
    side: Name
    count: Annotated[Whole, Field(ge=1, le=MOST_FIGHTERS)] = 1
    tactics: Annotated[str, word_from("tactics", ["sensible", "plain"])] = "sensible"
    arrives: Annotated[Whole, Field(ge=1, le=1000)] = 1
    orders: Phrases = []
    notes: str = ""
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
            if ward is not None and self.names() == [self.name] and slug(ward) == slug(self.name):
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
    is_unseen: bool = False


class Encounter(Sheet):
    """A checked encounter. Each game subclasses it with its own fighters and keys."""

    rule_base: ClassVar[type[HouseRule] | None] = None
    """The class with this game's hooks."""
    house_rule_catalog: ClassVar[Sequence[type[HouseRule]]] = ()
    rule_sets: ClassVar[Sequence[RuleSet]] = ()
    presets: ClassVar[Sequence[Preset]] = ()
    game_settings: ClassVar[Sequence[Setting]] = ()
    supplied: ClassVar[str] = ""
    """For a game whose text leaves much out, one sentence on what we supply. Reports repeat it."""
    legend: ClassVar[str] = ""
    """How to read a narrated roll, where that is not plain."""

    scales: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """For keys that go up in named steps: each step as it is written, and as it is read."""
    toughness_keys: ClassVar[Sequence[str]] = ()
    """What `balance` may change in the strongest foe, unless it is told otherwise."""
    harm_key: ClassVar[str] = ""
    """The same for a foe's attack."""

    system: str
    title: Name = ""
    about: Note = ""
    preset: Name | None = None
    rules: Phrases = []
    without: Phrases = []
    rulings: dict[str, Any] = {}
    fighters: Annotated[Sequence[BaseFighter], Field(max_length=MOST_FIGHTERS)]
    unread: dict[str, list[str]] = {}
    """Only `as_data` writes this, so that a copy with no roster beside it keeps the `roster_remarks`."""

    _house_rules: list[RuleRecord] = PrivateAttr()
    _settings: dict[str, Value] = PrivateAttr()

    _given: dict[str, Any] = PrivateAttr()
    _own_rules: Sequence[type[HouseRule]] = PrivateAttr(())
    _unread: dict[str, list[str]] = PrivateAttr({})

    @classmethod
    def fighter_model(cls) -> type[BaseFighter]:
        model: type[BaseFighter] = get_args(cls.model_fields["fighters"].annotation)[0]
        return model

    def fight(self) -> Fight:
        """A new fight, before its first round."""
        raise NotImplementedError

    def carried_into(self, fight: AnyFight) -> AnyFight:
        """Gives the fighters of a new fight the wounds that they bring to it."""
        for fighter in fight.participants:
            sheet = self.fighters[fighter.sheet_number]
            if sheet.carries or sheet.starts != "standing":
                fighter.keep(fresh := NamedTape({}))
                most, known = sheet.lasting(), fresh.fields.keys() & sheet.carries
                carried = {
                    key: min(max(fresh.fields[key] + sheet.carries[key], 0), most[key]) for key in known
                }
                fighter.keep(NamedTape({fighter.name: carried}))
                if sheet.starts != "standing" or fighter.vigor() <= 0:
                    fight.set_status(fighter, max(STARTS[sheet.starts], DOWN))
        return fight

    def as_data(self) -> dict[str, Any]:
        """Keys that give this encounter again, with no file beside them."""
        data = deepcopy(_spelled(self._given))
        sheets = zip(data["fighters"], self.fighters, strict=True)
        fighters = [_spelled(given) | {"name": sheet.name, "side": sheet.side} for given, sheet in sheets]
        on = [rule.id for rule in self.house_rules]
        off = [rule.id for rule in self.written_rules() if rule.id not in on]
        rulings = {key: value for key, value in self.rulings.items() if slug(key) in self.settings}
        data |= {"unread": deepcopy(self._unread)} if self._unread else {}
        return data | {"fighters": fighters, "rules": on, "without": off, "rulings": rulings}

    @classmethod
    def from_data(
        cls, data: dict[str, Any], own_rules: Sequence[type[HouseRule]], is_under_way: bool = False
    ) -> Self:
        try:
            return cls.model_validate(data, context={"own_rules": own_rules, "is_under_way": is_under_way})
        except ValidationError as error:
            problem = error.errors()[0]
            keys = [part for part in problem["loc"][-1:] if isinstance(part, str)]
            cause = str(problem.get("ctx", {}).get("error", problem["msg"]))
            raise BadInput(": ".join([*keys, cause])) from None

    def varied(self, **keys: object) -> Self:
        """The same encounter with other values for some of its top-level keys."""
        return self.from_data(self.as_data() | keys, self._own_rules)

    @property
    def own_rules(self) -> Sequence[type[HouseRule]]:
        return self._own_rules

    @property
    def roster_remarks(self) -> dict[str, list[str]]:
        """By roster file, what was passed over or assumed in it."""
        return self._unread

    @model_validator(mode="wrap")
    @classmethod
    def _remember(cls, given: Any, check: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        encounter = check(given)
        encounter._given, encounter._own_rules = given, (info.context or {}).get("own_rules", ())
        encounter._unread = encounter.unread | (info.context or {}).get("unread", {})
        return encounter

    @classmethod
    def catalog(cls, own_rules: Sequence[type[HouseRule]] = ()) -> list[RuleRecord]:
        """The game's house rules, then those of installed packages, then the user's own."""
        base = cls.rule_base
        if base is None:  # A server knows its rules in Python for all four games.
            return []
        installed = [rule for rule in installed_rules() if issubclass(rule, base)]
        added = list(dict.fromkeys([*installed, *own_rules]))
        for rule in added:
            check_rule(rule, base)
        return [RuleRecord.of(rule) for rule in (*cls.house_rule_catalog, *added)]

    def charts(self) -> list[Chart]:
        """For the handout: the tables that players look things up in, as they stand here."""
        return []

    def hero_card(self, place: int) -> HeroCard:
        """For the handout: the numbers of the sheet at this place, with nothing of any foe's."""
        return HeroCard(self.fighters[place].name, {}, [])

    def in_public(self) -> Self:
        """The same encounter with no secret house rule."""
        public = self.model_copy()
        public._house_rules = [rule for rule in self._house_rules if not rule.is_secret]
        return public

    def written_rules(self) -> list[RuleRecord]:
        """The house rules that the file itself spells out. They are on unless left `without`."""
        return []

    @property
    def house_rules(self) -> list[RuleRecord]:
        return self._house_rules

    @property
    def settings(self) -> dict[str, Value]:
        """The value of every ruling that has an id."""
        return self._settings

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(sheet.side for sheet in self.fighters))

    @property
    def heroes(self) -> list[BaseFighter]:
        """The players' sheets. With nobody marked as a hero, they are the first side."""
        marked = [sheet for sheet in self.fighters if sheet.is_marked_as_a_hero()]
        unsaid = [sheet for sheet in self.fighters if sheet.hero is None] or self.fighters
        return marked or [sheet for sheet in unsaid if sheet.side == unsaid[0].side]

    def are_heroes(self) -> list[bool]:
        """By sheet."""
        heroes = set(map(id, self.heroes))
        return [id(sheet) in heroes for sheet in self.fighters]

    @property
    def heroes_side(self) -> str:
        return self.heroes[0].side

    def labels(self) -> list[str]:
        """For each sheet, its name or, where two waves of thugs share one, that of its first fighter."""
        uses = Counter(slug(sheet.name) for sheet in self.fighters)
        return [sheet.name if uses[slug(sheet.name)] == 1 else sheet.names()[0] for sheet in self.fighters]

    def with_rulings(self, rulings: Mapping[str, object]) -> Self:
        return self.varied(
            rulings={slug(key): value for key, value in self.as_data()["rulings"].items()} | dict(rulings)
        )

    def with_tactics(self, tactics: str, sides: Sequence[str]) -> Self:
        changed = {"tactics": tactics, "orders": []} if tactics == "plain" else {"tactics": tactics}
        fighters = self.as_data()["fighters"]
        return self.varied(fighters=[each | changed if each["side"] in sides else each for each in fighters])

    def all_plain(self) -> Self:
        return self.with_tactics("plain", self.sides)

    def seats(self) -> list[Seat]:
        sides = {side: number for number, side in enumerate(self.sides)}
        named = [(name, place, sheet) for place, sheet in enumerate(self.fighters) for name in sheet.names()]
        return [
            Seat(number, name, sides[sheet.side], sheet.side, place, sheet.arrives, sheet.starts_hidden())
            for number, (name, place, sheet) in enumerate(named)
        ]

    def not_simulated(self) -> dict[str, list[str]]:
        """By the label of a sheet, or the name of a roster. `core.left_out` puts it in one sentence."""
        sheets = zip(self.labels(), self.fighters, strict=True)
        return {label: notes for label, sheet in sheets if (notes := sheet.not_simulated())} | self._unread

    @model_validator(mode="after")
    def _check_rules(self, info: ValidationInfo) -> Self:
        context = info.context or {}
        if self.rule_base is None and {rule.id for rule in context.get("own_rules", ())} & set(self.rules):
            raise BadInput("This game has no hooks for house rules in Python.")
        written = self.written_rules()
        catalog = Catalog(
            [*self.catalog(context.get("own_rules", ())), *written], self.rule_sets, self.presets
        )
        depths = context.get("depths", {})
        wanted, without = (
            [Mention(word, (key, n), depths.get((key, n), 0)) for n, word in enumerate(getattr(self, key))]
            for key in ("rules", "without")
        )
        wanted += [Mention(rule.id, rule.place, sys.maxsize) for rule in written]
        self._house_rules = catalog.choose(wanted, without)
        owners = {setting.id: rule for rule in catalog.rules for setting in rule.settings}
        owners |= {setting.id: rule for rule in self._house_rules for setting in rule.settings}
        left_out = catalog.named(without).keys() - {rule.id for rule in self._house_rules}
        given = dict(self.rulings)
        for word in self.rulings:
            if (rule := owners.get(slug(word))) and rule.id in left_out:
                del given[word]
            elif rule and rule not in self._house_rules:
                raise Misplaced(
                    f'it belongs to "{rule.id}", which is not among the rules. Add that, or remove this.',
                    "rulings",
                    word,
                )
        settings = [MAX_ROUNDS, *self.game_settings]
        for rule in self._house_rules:
            for setting in rule.settings:
                if setting.id in (each.id for each in settings):
                    raise BadInput(
                        f'there is already a setting called "{setting.id}". Rename that of "{rule.id}".'
                    )
                settings.append(setting)
        presets = {DEFAULT_PRESET: {}, **{each.id: each.rulings for each in self.presets}}
        preset = refer("preset", self.preset or DEFAULT_PRESET, presets, "preset")
        self.preset = None if preset == DEFAULT_PRESET else preset
        self._settings = settle(settings, presets[preset], given)
        return self

    @model_validator(mode="after")
    def _check_fighters(self, info: ValidationInfo) -> Self:
        if (everyone := sum(sheet.count for sheet in self.fighters)) > MOST_FIGHTERS:
            raise Misplaced(f"there are {everyone:,} fighters, and the limit is {MOST_FIGHTERS}.", "fighters")
        require_unique(((seat.sheet, seat.name) for seat in self.seats()), "fighters")
        spellings: dict[str, str] = {}
        for place, sheet in enumerate(self.fighters):
            side = sheet.side.rstrip(".,;") or sheet.side
            sheet.side = spellings.setdefault(slug(side), side)
            if sheet.arrives > int(self._settings[MAX_ROUNDS.id]):
                raise Misplaced("that is after the last round (max-rounds).", "fighters", place, "arrives")
        if is_under_way(info):
            return self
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
    def _check_names_in_orders(self, info: ValidationInfo) -> Self:
        for place, sheet in enumerate(() if is_under_way(info) else self.fighters):
            orders = sheet.standing_orders()
            for kind, name in (("friend", orders.protect), ("foe", orders.focus_on)):
                if name is not None:
                    among = [
                        each for each in self.fighters if (each.side == sheet.side) == (kind == "friend")
                    ]
                    names = dict.fromkeys(name for each in among for name in (each.name, *each.names()))
                    refer(kind, name, names, "fighters", place, "orders")
        return self


def is_under_way(info: ValidationInfo) -> bool:
    """In play, one side may be all that is left, and an order may name someone who has gone over."""
    return bool((info.context or {}).get("is_under_way"))


def _spelled(table: dict[str, Any]) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): value for key, value in table.items()}
