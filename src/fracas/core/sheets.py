"""An encounter: the keys of its file that are the same in every game, and what a game supplies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from fracas.core.carrying import bring_wounds
from fracas.core.choosing_rules import absences_in_rules, choose_rules
from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput
from fracas.core.fields import Name, Note, Phrases, Sheet
from fracas.core.fighter_sheet import MOST_FIGHTERS, BaseFighter, FighterSeat
from fracas.core.lineup_checks import check_fighters, check_names_in_orders, check_sides
from fracas.core.plugins import python_rules_for
from fracas.core.printed import Chart, HeroCard
from fracas.core.rule_sets import Preset, RuleRecord, RuleSet
from fracas.core.settings import Setting, Value
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.engine.fight import Fight
    from fracas.core.own_rules.sheets import OwnRule

# What a game's own sheets are made from.
__all__ = ["MOST_FIGHTERS", "BaseFighter", "Encounter", "is_under_way"]

AnyFight = TypeVar("AnyFight", bound="Fight")


class Encounter(Sheet):
    """A checked encounter. Each game subclasses it with its own fighters and keys."""

    rule_base: ClassVar[type[HouseRule] | None] = None
    """The class with this game's hooks."""
    own_rule_keys: ClassVar[Sequence[str]] = ()
    """Its keys that hold lists of `OwnRule`, such as "modifiers"."""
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
    _absences: dict[str, list[str]] = PrivateAttr({})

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
            bring_wounds(fight, fighter, self.fighters[fighter.sheet_number])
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
        added = python_rules_for(cls.rule_base, own_rules) if cls.rule_base else []
        return [*map(RuleRecord.of, cls.house_rule_catalog), *(RuleRecord.of(each, True) for each in added)]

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
        return [
            replace(sheet.record(self), place=(key, place))
            for key in self.own_rule_keys
            for place, sheet in enumerate(getattr(self, key))
        ]

    def written_and_on(self) -> list[tuple[RuleRecord, OwnRule]]:
        written = [rule for rule in self.house_rules if rule.place]
        return [(rule, getattr(self, str(rule.place[0]))[rule.place[1]]) for rule in written]

    @property
    def absences(self) -> dict[str, list[str]]:
        """By the name of a written rule, what it names that is not in this fight."""
        return self._absences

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

    def seats(self) -> list[FighterSeat]:
        sides = {side: number for number, side in enumerate(self.sides)}
        named = [(name, place, sheet) for place, sheet in enumerate(self.fighters) for name in sheet.names()]
        return [
            FighterSeat(
                number, name, sides[sheet.side], sheet.side, place, sheet.arrives, sheet.starts_hidden()
            )
            for number, (name, place, sheet) in enumerate(named)
        ]

    def not_simulated(self) -> dict[str, list[str]]:
        """By the label of a sheet, or the name of a roster. `core.left_out` puts it in one sentence."""
        sheets = zip(self.labels(), self.fighters, strict=True)
        notes = {label: sheet.not_simulated() for label, sheet in sheets}
        return self.with_other_notes(notes)

    def with_other_notes(self, notes: dict[str, list[str]]) -> dict[str, list[str]]:
        """The fighters' notes that no written rule reads, then those on rules and on roster files."""
        rules = [sheet for _, sheet in self.written_and_on()]
        unread = {
            owner: [note for note in each if not any(rule.asks_for(note) for rule in rules)]
            for owner, each in notes.items()
        }
        for name, absent in self._absences.items():
            unread.setdefault(name, []).extend(absent)
        return {owner: each for owner, each in unread.items() if each} | self._unread

    @model_validator(mode="after")
    def _settle_rules(self, info: ValidationInfo) -> Self:
        context = info.context or {}
        chosen = choose_rules(self, context.get("own_rules", ()), context.get("depths", {}))
        self._house_rules, self.preset, self._settings = chosen
        return self

    @model_validator(mode="after")
    def _check_fighters(self, info: ValidationInfo) -> Self:
        check_fighters(self)
        if not is_under_way(info):
            check_sides(self)
            check_names_in_orders(self)
        self._absences = absences_in_rules(self, is_strict=not is_under_way(info))
        return self


def is_under_way(info: ValidationInfo) -> bool:
    """In play, one side may be all that is left, and an order may name someone who has gone over."""
    return bool((info.context or {}).get("is_under_way"))


def _spelled(table: dict[str, Any]) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): value for key, value in table.items()}
