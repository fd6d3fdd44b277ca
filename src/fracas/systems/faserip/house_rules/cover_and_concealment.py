from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import STANDING
from fracas.core.engine.table import Table, tell
from fracas.core.engine.tape import Tape
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.grabs import strain_against
from fracas.systems.faserip.engine.feats import column_at
from fracas.systems.faserip.engine.harm.checks import hurt
from fracas.systems.faserip.engine.harm.damage import figure_damage
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.columns import GREEN, Column
from fracas.systems.faserip.engine.tables.ranks import rank_of
from fracas.systems.faserip.engine.tables.results import HIT

if TYPE_CHECKING:
    from fracas.systems.faserip.sheet import CoverSheet, Sheltered

STRIKES_IT: Final = Happening("strikes cover", "The attack hits {fighter}'s {thing}, which holds.")
DESTROYS_IT: Final = Happening("destroys cover", "The attack destroys {fighter}'s {thing}.")
GOES_THROUGH: Final = Happening("goes through cover", "It goes on to hit {fighter}.")
NO_BLAST: Final[i64] = -2


@final
class Shelter:
    """One fighter's own stays where the fighter started. An area's is for all who stand in it."""

    def __init__(self, sheet: CoverSheet, is_hard: bool, spot: i64, is_shared: bool) -> None:
        self.name: Final[str] = sheet.name
        self.material: Final[i64] = sheet.material
        self.is_hard: Final = is_hard
        self.spot: Final = spot
        self.is_shared: Final = is_shared
        self.quarters_hidden: Final[i64] = (100 - sheet.visible) // 25
        self.stands = True
        # The step that destroyed it. It shields everyone from that one blast, so this outlives no step.
        self.fell_at: i64 = -1

    def shields(self, blast: i64) -> bool:
        return self.stands or self.fell_at == blast


@final
class CoverAndConcealment(FaseripRule):
    id: ClassVar[str] = "cover-and-concealment"
    name: ClassVar[str] = "Cover and Concealment"
    summary: ClassVar[str] = (
        "For each quarter of a target that is hidden, ranged attacks are at {concealment-shift:+}CS behind "
        "something soft and {cover-shift:+}CS behind something hard. A miss with {cover-struck-from} or more "
        "on the die hits the object, and destroys it if the damage is over its material."
    )
    reading: ClassVar[str] = (
        "An attack that destroys hard cover goes on as a green hit, less the material, if the roll would "
        "have hit through concealment of the same size. The target's dodge does not protect the object. An "
        "area's cover counts only against attacks from outside it. Mental attacks ignore it all. A white "
        "that the GM gives in place of the die hits nothing."
    )
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "concealment-shift", "The shift for each quarter that is concealed.", -1, range(-4, 1), "author"
        ),
        Setting("cover-shift", "The shift for each quarter that is covered.", -2, range(-4, 1), "author"),
        Setting(
            "cover-struck-from",
            "The lowest die on which a miss hits the object.",
            15,
            range(1, 101),
            "author",
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.soft_shift: Final[i64] = int(rulings["concealment-shift"])
        self.hard_shift: Final[i64] = int(rulings["cover-shift"])
        self.struck_from: Final[i64] = int(rulings["cover-struck-from"])
        self._by_fighter: Final[list[Shelter | None]] = []
        self._by_area: Final[list[Shelter | None]] = []
        self._all: Final[list[Shelter]] = []

    def prepare(self) -> None:
        # Areas come first, so that a fighter who joins late renumbers nothing.
        for spot, area in enumerate(self.fight.encounter.areas):
            self._by_area.append(self._put_up(area, spot, True))
        for fighter in self.fight.fighters:
            self._by_fighter.append(self._put_up(fighter.character.sheet, fighter.spot, False))

    def _put_up(self, owner: Sheltered, spot: i64, is_shared: bool) -> Shelter | None:
        sheet, is_hard = owner.cover or owner.concealment, owner.cover is not None
        if sheet is None:
            return None
        self._all.append(Shelter(sheet, is_hard, spot, is_shared))
        return self._all[-1]

    def keep(self, tape: Tape) -> None:
        for place, shelter in enumerate(self._all):
            shelter.stands = tape.entry("cover_stands", place, i64(shelter.stands)) != 0

    def _shelter_of(self, fighter: Fighter, blast: i64 = NO_BLAST) -> Shelter | None:
        if fighter.away:
            return None
        own = self._by_fighter[fighter.index]
        if own is not None and own.stands and own.spot == fighter.spot:
            return own
        shared = self._by_area[fighter.spot] if fighter.spot < len(self._by_area) else None
        return shared if shared is not None and shared.shields(blast) else None

    def _in_the_way(self, blow: Blow) -> Shelter | None:
        if blow.type.close or not blow.type.physical:
            return None
        shelter = self._shelter_of(blow.target, self.step_counter.number if blow.is_one_of_many else NO_BLAST)
        return None if shelter is None or (shelter.is_shared and not blow.distance) else shelter

    def _column_if_soft(self, blow: Blow, cover: Shelter) -> Column:
        eased = (self.soft_shift - self.hard_shift) * cover.quarters_hidden
        return column_at(self.fight.rules, blow.rank, blow.shift + eased)

    def is_sheltered(self, fighter: Fighter) -> bool:
        return self._shelter_of(fighter) is not None

    def conditions(self, fighter: Fighter) -> list[str]:
        shelter = self._shelter_of(fighter)
        return [] if shelter is None or fighter.status != STANDING else [f"behind {shelter.name}"]

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        shelter = self._in_the_way(blow)
        if shelter is not None:
            shifts.add(
                (self.hard_shift if shelter.is_hard else self.soft_shift) * shelter.quarters_hidden, self
            )

    def before_roll(self, blow: Blow) -> None:
        shelter = self._in_the_way(blow)
        if shelter is None:
            return
        blow.tell_apart(self.struck_from)
        if shelter.is_hard:
            column = self._column_if_soft(blow, shelter)
            for face in (*column.thresholds, *column.attack_bands):
                blow.tell_apart(face)

    def after_miss(self, table: Table, blow: Blow) -> None:
        shelter = self._in_the_way(blow)
        if shelter is not None and blow.natural >= self.struck_from and not blow.color_is_given:
            self._strike(table, blow, shelter)
            if blow.attack.can_break and blow.attacker.has(blow.attack):
                strain_against(table, blow, rank_of(shelter.material))

    def _strike(self, table: Table, blow: Blow, shelter: Shelter) -> None:
        target, dodge_shift = blow.target, blow.dodge_shift
        blow.dodge_shift = 0
        figure_damage(table, blow)
        blow.dodge_shift = dodge_shift
        if blow.damage <= shelter.material:
            tell(table, target, STRIKES_IT, thing=shelter.name, rule=self)
            return
        if shelter.stands:
            shelter.stands, shelter.fell_at = False, self.step_counter.number
            tell(table, target, DESTROYS_IT, thing=shelter.name, rule=self)
        if shelter.is_hard:
            self._go_through(table, blow, shelter)

    def _go_through(self, table: Table, blow: Blow, cover: Shelter) -> None:
        """As the hit that concealment would have let by, so that cover is never the worse of the two."""
        column = self._column_if_soft(blow, cover)
        if blow.face < column.green:
            return
        tell(table, blow.target, GOES_THROUGH)
        blow.column, blow.color, blow.result = column.rank, GREEN, HIT
        if blow.dodge_shift:
            blow.forget_damage()
            figure_damage(table, blow)
        for rule in self.fight.rules.change_damage:
            rule.change_damage(blow, table)
        blow.change_damage(blow.damage - cover.material, "through the cover", self)
        for rule in self.fight.rules.soften_blow:
            rule.soften_blow(table, blow)
        hurt(self.fight, table, blow)
