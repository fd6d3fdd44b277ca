"""A FASERIP encounter file: its fighters, its map and its rulings."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from fracas.core.errors import BadInput, Misplaced
from fracas.core.fields import MOST_ATTACKS, Name, Named, Sheet, Whole, refer, require_unique
from fracas.core.printed import Chart, HeroCard
from fracas.core.rule_sets import RuleRecord
from fracas.core.sheets import MOST_FIGHTERS, Encounter
from fracas.core.words import quoted
from fracas.systems.faserip import printed
from fracas.systems.faserip.catalog import HOUSE_RULES, RULE_SETS, is_read_by_a_rule, waiting_for_a_rule
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fight import FaseripFight
from fracas.systems.faserip.engine.state.ground import UNREACHED, Ground
from fracas.systems.faserip.engine.state.rules import Rules
from fracas.systems.faserip.engine.tables.columns import PRINTED_TABLE, Thresholds
from fracas.systems.faserip.engine.tables.ranks import NAMES, STANDARD
from fracas.systems.faserip.extensions import (
    BUILT_IN,
    BUILT_IN_TYPES,
    POWERS,
    RuleClass,
    added_rules,
    attack_types_in,
    attack_types_of,
    keys_in,
)
from fracas.systems.faserip.own_rules import CheckSheet, ManeuverSheet, ModifierSheet, RowSheet
from fracas.systems.faserip.rulings import CLASSIC, SETTINGS
from fracas.systems.faserip.sheet import (
    RANKED_KEYS,
    AttackSheet,
    FighterSheet,
    RankNumber,
    Sheltered,
    with_keys,
)
from fracas.systems.faserip.table_file import read_table, table_of
from fracas.systems.faserip.tactics.coach import Coach
from fracas.systems.faserip.tactics.sensible import Sensible

MOST_AREAS = 100
LONGEST_MAP = 1000


class FixtureSheet(Sheet):
    name: Name
    material: RankNumber
    long: bool = False

    def as_club(self) -> AttackSheet:
        return AttackSheet.model_construct(
            name=self.name, type="blunt", material=self.material, long=self.long
        )


class _Place(Sheltered):
    """The keys of an area that come before those of hazards."""

    keys_are_on = "area"

    name: Name
    distances: dict[Name, Annotated[Whole, Field(ge=1, le=LONGEST_MAP)]] = {}
    fixtures: Annotated[list[FixtureSheet], Field(max_length=MOST_ATTACKS)] = []


if TYPE_CHECKING:
    _PlaceAndHazards = _Place
else:
    _PlaceAndHazards = with_keys(_Place, keys_in(BUILT_IN, "area"))


class AreaSheet(_PlaceAndHazards):
    pass


class FaseripEncounter(Encounter):
    rule_base = FaseripRule
    own_rule_keys = ("maneuvers", "modifiers", "checks", "rows")
    house_rule_catalog = HOUSE_RULES
    rule_sets = RULE_SETS
    presets = (CLASSIC,)
    game_settings = (*SETTINGS, *(setting for power in POWERS for setting in power.settings))
    scales = {key: {name: STANDARD[rank] for rank, name in enumerate(NAMES)} for key in RANKED_KEYS}
    toughness_keys = ("health", "body_armor")
    harm_key = "damage"
    legend = "Three numbers such as (41/71/95) are a column's lowest rolls for green, yellow and red."

    fighters: Annotated[list[FighterSheet], Field(max_length=MOST_FIGHTERS)]
    areas: Annotated[list[AreaSheet], Field(max_length=MOST_AREAS)] = []
    universal_table: Annotated[str | list[list[Whole]] | None, Field(union_mode="left_to_right")] = None
    maneuvers: Named[ManeuverSheet] = []
    modifiers: Named[ModifierSheet] = []
    checks: Named[CheckSheet] = []
    rows: Named[RowSheet] = []

    _thresholds: tuple[Thresholds, ...] = PrivateAttr(PRINTED_TABLE)

    def fight(self) -> FaseripFight:
        ground = self._ground()
        fight = FaseripFight(self, self.rules_in_force(), ground)
        coach = Coach(fight, lambda: FaseripFight(self, self.rules_in_force(), ground))
        for fighter in fight.fighters:
            if fighter.character.sheet.tactics == "sensible":
                fighter.tactics = Sensible(coach, fighter)
        return self.carried_into(fight)

    def as_data(self) -> dict[str, Any]:
        table = {"universal_table": [list(each) for each in self._thresholds]} if self.universal_table else {}
        return super().as_data() | table

    def rules_in_force(self) -> Rules:
        return self._put_together(self.powers_in_use(), self.house_rules)

    def _put_together(self, powers: Sequence[RuleClass], rules: Sequence[RuleRecord]) -> Rules:
        settings = self.settings
        return Rules(
            self._thresholds,
            settings,
            [power(settings) for power in powers],
            [rule.for_a_fight(settings) for rule in rules],
        )

    def powers_in_use(self) -> list[RuleClass]:
        """Those whose keys or attack types are on some sheet. The others cost the fight nothing."""
        types = {attack.type for sheet in self.fighters for attack in sheet.attacks}
        sheets = [*self.fighters, *self.areas]
        return [
            power
            for power in POWERS
            if any(each.id in types for each in attack_types_of(power))
            or any(sheet.value_for(key) for sheet in sheets for key in keys_in([power], sheet.keys_are_on))
        ]

    def known_attack_types(self) -> list[str]:
        """With those of rules that are off."""
        return [*BUILT_IN_TYPES, *attack_types_in(added_rules(self._own_rules))]

    def charts(self) -> list[Chart]:
        """They cover every power, so that they give away no foe's."""
        return printed.charts(self._put_together(POWERS, self.house_rules))

    def hero_card(self, place: int) -> HeroCard:
        return printed.hero_card(self, place)

    def not_simulated(self) -> dict[str, list[str]]:
        on = {rule.id for rule in self.house_rules}
        known = [*HOUSE_RULES, *added_rules(self._own_rules)]
        notes = {
            label: [note for note in sheet.not_simulated() if not is_read_by_a_rule(note, on)]
            + waiting_for_a_rule(sheet, on, known)
            for label, sheet in zip(self.labels(), self.fighters, strict=True)
        }
        for area in self.areas:
            notes.setdefault(area.name, []).extend(waiting_for_a_rule(area, on, known))
        return self.with_other_notes(notes)

    def have_a_heros_rules(self) -> list[bool]:
        """By sheet: whether it declares last, spares its foes, and loses its Karma for a kill."""
        if not self.settings["first-side-are-heroes"]:
            return [sheet.is_marked_as_a_hero() for sheet in self.fighters]
        sheets = zip(self.fighters, self.are_heroes(), strict=True)
        return [is_hero and sheet.hero is not False for sheet, is_hero in sheets]

    def area_names(self) -> list[str]:
        return [area.name for area in self.areas] or ["the scene"]

    def _ground(self) -> Ground:
        return Ground(self.area_names(), self._paths())

    def _paths(self) -> list[tuple[int, int, int]]:
        names = self.area_names()
        lengths: dict[tuple[int, int], int] = {}
        for here, area in enumerate(self.areas):
            for word, length in area.distances.items():
                there = names.index(refer("area", word, names, "areas", here, "distances"))
                ends = min(here, there), max(here, there)
                if here == there or lengths.setdefault(ends, length) != length:
                    known = lengths.get(ends, 0)
                    raise Misplaced(
                        f"{quoted(word)} is already {known} from here.", "areas", here, "distances"
                    )
        # With no distances at all, the areas lie in a row.
        in_a_row = [(place, place + 1, 1) for place in range(len(names) - 1)]
        return [(*ends, length) for ends, length in lengths.items()] or in_a_row

    @model_validator(mode="after")
    def _check_map(self) -> Self:
        require_unique(enumerate(area.name for area in self.areas), "areas")
        if (total := sum(length for _, _, length in self._paths())) > LONGEST_MAP:
            raise Misplaced(f"the distances add up to {total:,}, and the limit is {LONGEST_MAP:,}.", "areas")
        from_first = self._ground().distances[0]
        for place in range(len(self.areas)):
            if from_first[place] == UNREACHED:
                complaint = f'no way leads here from {quoted(self.areas[0].name)}. Give it some "distances".'
                raise Misplaced(complaint, "areas", place)
        for place, sheet in enumerate(self.fighters):
            if sheet.area is not None:
                sheet.area = refer(
                    "area", sheet.area, [a.name for a in self.areas], "fighters", place, "area"
                )
        return self

    @model_validator(mode="after")
    def _check_rules_together(self) -> Self:
        """Two rules may claim one row or one maneuver's name."""
        try:
            rules = self.rules_in_force()
        except BadInput:
            # The rule to blame is the first that does not go with those before it.
            for number, rule in enumerate(self.house_rules, 1):
                try:
                    self._put_together(self.powers_in_use(), self.house_rules[:number])
                except BadInput as error:
                    raise Misplaced(str(error), *(rule.place or ["rules"])) from None
            raise
        for each in rules.in_force:
            each.check_sheets(self)
        return self

    @model_validator(mode="after")
    def _read_table(self, info: ValidationInfo) -> Self:
        if isinstance(self.universal_table, list):
            self._thresholds = table_of(self.universal_table)
        elif self.universal_table is not None:
            path = Path((info.context or {}).get("folder", ""), self.universal_table)
            try:
                if path.suffix.lower() != ".csv" or not path.is_file():
                    raise BadInput(
                        f"there is no CSV file {quoted(self.universal_table)} beside the encounter."
                    )
                self._thresholds = read_table(path)
            except (BadInput, OSError) as error:
                raise Misplaced(str(error), "universal_table") from None
        return self
