"""One attack on one target, filled in as it is resolved."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import credit, with_reason
from fracas.core.engine.table import NOT_GIVEN
from fracas.core.events import Modifier
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, Maneuver
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.columns import WHITE, Color
from fracas.systems.faserip.engine.tables.ranks import Rank
from fracas.systems.faserip.engine.tables.results import KILL, MISS, Result
from fracas.systems.faserip.events import DamageStep


@final
class Working:
    """The reasons behind a blow's numbers, kept only for a listener."""

    def __init__(self) -> None:
        self.added: tuple[Modifier, ...] = ()
        self.steps: tuple[DamageStep, ...] = ()
        self.armor: tuple[Modifier, ...] = ()
        self.field: tuple[Modifier, ...] = ()
        self.besides: tuple[Modifier, ...] = ()
        # What a Bullseye would hit.
        self.spot: str = ""


@final
class Setup:
    """What only an unusual attack has."""

    def __init__(self) -> None:
        # Faces that must start a band of the roll.
        self.faces: tuple[int, ...] = ()
        # The middle of an area attack: its spot, its trail, and how far along that.
        self.center: tuple[i64, i64, i64] = (0, 0, 0)
        # In odds, the house rules that the target is said to defend with. Otherwise it chooses.
        self.defenses: list[str] | None = None


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    """Hooks read the fields that the stages before them have filled in."""

    def __init__(self, attacker: Fighter, target: Fighter, attack: Attack, explained: bool) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.working: Final = Working() if explained else None
        self.unusual: Setup | None = None
        # The row that it is rolled on: the attack's own, unless it is made as a charge.
        self.type: AttackType = attack.type
        self.thrower: Fighter | None = None
        self.maneuvers: i64 = NO_MANEUVER
        self.distance: i64 = 0
        # Areas covered by a charge.
        self.run: i64 = 0
        self.blindsides = False
        self.is_one_of_many = False
        # Nothing reads the blow after the check that it causes, so exact odds can merge its paths there.
        self.sums_up = False
        # A bonus or penalty that is supposed, for odds and tactics.
        self.supposed_shift: i64 = 0

        self.is_avoided = False
        self.cannot_miss = False
        self.catch_shift: i64 = 0
        self.dodge_shift: i64 = 0
        self.block: i64 = 0

        # The ability's rank, the sum of the shifts, and the rank of the column that they lead to.
        self.rank: Rank = 0
        self.shift: i64 = 0
        self.column: Rank = 0
        self.is_on_fighting = False
        # The lowest face of the band that the die fell in, what is added to it, and the total.
        self.natural: i64 = 0
        self.added: i64 = 0
        self.karma: i64 = 0
        self.face: i64 = 0
        self.color_is_given = False
        self.given_color: Color = WHITE
        self.color: Color = WHITE
        self.result: Result = MISS

        self.damage: i64 = 0
        self.given_damage: i64 = NOT_GIVEN
        # The target has had its one defense after the hit.
        self.is_rolled_with = False
        self.armor: i64 = 0
        self.field: i64 = 0
        self.protection: i64 = 0
        self.met_field = False
        self.through: i64 = 0
        # The Health that was lost, which is no more than the target had.
        self.lost: i64 = 0
        self.stuns = False

    def uses(self, maneuver: Maneuver) -> bool:
        return self.maneuvers & maneuver.bit != 0

    def is_perfect(self) -> bool:
        """A 100 that was rolled, or bought with Karma."""
        return self.natural == 100 or (self.face == 100 and self.natural + self.added < 100)

    def reads_as_a_kill(self) -> bool:
        """By its color as that stands, before the result is settled."""
        return self.attacker.rules.results_of(self.type.row)[self.color] is KILL

    def setup(self) -> Setup:
        if self.unusual is None:
            self.unusual = Setup()
        return self.unusual

    def tell_apart(self, face: int) -> None:
        """Makes `natural` say whether the die reached this face, and `face` whether the total did."""
        setup = self.setup()
        setup.faces = (*setup.faces, face)

    def add_to_roll(self, points: i64, reason: str | HouseRule) -> None:
        self.added += points
        if points:
            credit(reason)
            if self.working is not None:
                self.working.added = with_reason(self.working.added, points, reason)

    def change_damage(self, amount: i64, why: str, rule: HouseRule | None = None) -> None:
        self.damage = max(amount, 0)
        if rule is not None:
            rule.fire()
        if self.working is not None:
            step = DamageStep(self.damage, why, None if rule is None else str(rule))
            self.working.steps = (*self.working.steps, step)

    def keep_the_last_step_secret(self) -> None:
        if self.working is not None:
            *earlier, last = self.working.steps
            self.working.steps = (*earlier, replace(last, is_secret=True))

    def forget_damage(self) -> None:
        """Before it is figured afresh."""
        self.damage = 0
        if self.working is not None:
            self.working.steps = ()

    def add_armor(self, points: i64, reason: str | HouseRule) -> None:
        """Armor never goes below 0, and nor does a field."""
        points = max(points, -self.armor)
        if points:
            self.armor += points
            credit(reason)
            if self.working is not None:
                self.working.armor = with_reason(self.working.armor, points, reason)

    def add_field(self, points: i64, reason: str | HouseRule) -> None:
        points = max(points, -self.field)
        if points:
            self.field += points
            credit(reason)
            if self.working is not None:
                self.working.field = with_reason(self.working.field, points, reason)

    def resist(self, points: i64, reason: str | HouseRule) -> None:
        if points > 0:
            self.protection += points
            self._note_besides_armor(points, reason)

    def absorb(self, points: i64, reason: str | HouseRule) -> None:
        points = min(points, self.through)
        if points > 0:
            self.through -= points
            self._note_besides_armor(points, reason)

    def _note_besides_armor(self, points: i64, reason: str | HouseRule) -> None:
        credit(reason)
        if self.working is not None:
            self.working.besides = with_reason(self.working.besides, points, reason)
