"""The stages at which a power, a house rule or a hazard can change FASERIP."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import Table
from fracas.core.engine.tape import Tape
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey
from fracas.systems.faserip.engine.state.tracks import Track
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.columns import Column, Thresholds
from fracas.systems.faserip.engine.tables.ranks import Ability, Rank
from fracas.systems.faserip.engine.tables.results import Row, RowChange

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter
    from fracas.systems.faserip.engine.attack.blow import Blow
    from fracas.systems.faserip.engine.state.fight import FaseripFight
    from fracas.systems.faserip.engine.state.fighter import Fighter
    from fracas.systems.faserip.engine.state.maneuvers import Maneuver

Part = TypeVar("Part", bound="FaseripRule")


@mypyc_attr(allow_interpreted_subclasses=True)
class FaseripRule(HouseRule):
    """A power, a house rule or a hazard, which overrides the hooks that it needs.

    Whatever it remembers goes in a `track`, or through `keep`.
    Rules take turns at each hook, and each changes what the last one left.
    """

    # The target may choose it, so `fracas odds --defense` takes its id.
    is_defense: ClassVar[bool] = False
    sheet_keys: ClassVar[tuple[SheetKey, ...]] = ()
    fight: FaseripFight
    tracks: tuple[Track, ...] = ()
    # The conditions that this rule includes or, for a condition, the rule that includes it.
    included: tuple[FaseripRule, ...] = ()
    included_by: HouseRule | None = None

    def includes(self, part: Part) -> Part:
        """Call it in `__init__`, with a `TimedCondition` or `Bonds`, whose hooks then run after its own."""
        part.included_by = self
        self.included = (*self.included, part)
        return part

    def track(self, name: str, for_the_round: bool = False, guides_tactics: bool = True) -> Track:
        """Call it in `__init__`. Rules that give one name share the track.

        For a tally that changes no attack, `guides_tactics=False` spares tactics from studying each value.
        """
        track = Track(name, for_the_round, guides_tactics)
        self.tracks = (*self.tracks, track)
        return track

    # What the rule adds to the game. Each is asked for once.

    def maneuvers(self) -> list[Maneuver]:
        return []

    def row_changes(self) -> list[RowChange]:
        return []

    def attack_types(self) -> list[AttackType]:
        return []

    def more_actions(self) -> list[int]:
        """The intensities for each number of actions past three."""
        return []

    def attack_bands(self, thresholds: Thresholds) -> list[int]:
        """Faces at which `blow.face` must start a new band on this column, beside those of the colors."""
        return []

    def check_sheets(self, encounter: FaseripEncounter) -> None:
        """On loading. It raises `Misplaced` for a key of its own that makes no sense."""

    def prepare(self) -> None:
        """Once `self.fight` has its fighters."""

    def keep(self, tape: Tape) -> None:
        """For state that belongs to no one fighter."""

    # The round.

    def after_multiple_actions(self, table: Table, fighter: Fighter, wanted: i64) -> None:
        """After the roll for them, passed or not."""

    def after_planning(self, table: Table, fighter: Fighter) -> None:
        """Each time that `fighter.plan` is made, at the declaration or later."""

    def allows_dodge(self, table: Table, fighter: Fighter) -> bool:
        return True

    def after_initiative(self, table: Table) -> None:
        pass

    def begin_turn(self, table: Table, fighter: Fighter) -> None:
        pass

    def areas_left(self, fighter: Fighter, also_acting: bool, areas: i64) -> i64:
        """How far it can still move. Tactics ask this too, so it must change nothing."""
        return areas

    def after_only_moving(self, fighter: Fighter) -> None:
        """Its turn is ending after a move, or after nothing, with `fighter.actions` attacks unmade."""

    def end_turn(self, table: Table, fighter: Fighter) -> None:
        pass

    def end_round(self, table: Table, fighter: Fighter) -> None:
        """For every fighter, the fallen included."""

    def heal_over(self, table: Table, fighter: Fighter, rounds: i64) -> None:
        """One round for a conscious fighter, at each round's end in a fight, or all the rounds of a rest."""

    def try_to_break_free(self, table: Table, fighter: Fighter) -> None:
        """A fighter whom this rule keeps bound spends an action on it."""

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        pass

    # Every FEAT, attacks included.

    def shift_feat(self, fighter: Fighter, row: Row, shifts: Modifiers) -> None:
        """`shifts.add(columns, self)`."""

    def choose_column(self, rank: Rank, shift: i64, column: Column) -> Column:
        return column

    # An attack, in order.

    def replace_attack(self, table: Table, blow: Blow) -> bool:
        """True if the rule has done something else with the action."""
        return False

    def before_reaction(self, table: Table, blow: Blow) -> None:
        pass

    def ability_to_hit(self, table: Table, blow: Blow, ability: Ability) -> Ability:
        return ability

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        """`shifts.add(columns, self)`."""

    def before_roll(self, blow: Blow) -> None:
        """The shifts are summed: `blow.add_to_roll(points, self)`, or `blow.tell_apart(face)`."""

    def after_miss(self, table: Table, blow: Blow) -> None:
        """A rule that gives the blow another result deals with that itself, and later rules see no miss."""

    def after_hit(self, table: Table, blow: Blow) -> None:
        """Any result but a miss, after its damage or its hold. An attack type's own effect goes here."""

    def after_hold(self, table: Table, blow: Blow) -> None:
        pass

    def base_damage(self, blow: Blow) -> None:
        """`blow.change_damage(amount, why, self)`, before any shift to it."""

    def shift_damage(self, blow: Blow, shifts: Modifiers) -> None:
        """`shifts.add(columns, self)`."""

    def change_damage(self, blow: Blow, table: Table) -> None:
        """`blow.change_damage(amount, why, self)`, after the shifts."""

    def soften_blow(self, table: Table, blow: Blow) -> None:
        """The target's last chance to lower the damage before its protection counts."""

    def replace_harm(self, table: Table, blow: Blow) -> bool:
        """True if the rule has dealt the damage itself, with all that follows from it."""
        return False

    def add_protection(self, table: Table, blow: Blow) -> None:
        """`blow.add_armor(points, self)` or `blow.add_field(points, self)`. The better of the two is used."""

    def pierce_protection(self, table: Table, blow: Blow) -> None:
        """`blow.add_armor` or `blow.add_field` with negative points, once all protection has been added."""

    def add_resistance(self, blow: Blow) -> None:
        """`blow.resist(points, self)`, which counts on top of armor or a field, and for mental attacks."""

    def absorb_damage(self, table: Table, blow: Blow) -> None:
        """`blow.absorb(points, self)`, from what has got through."""

    def after_damage(self, table: Table, blow: Blow) -> None:
        """Health is lost, and no check has yet been made."""

    def knocked_down(self, table: Table, fighter: Fighter) -> None:
        """It has been slammed an area or more, or thrown."""

    def rebound(self, blow: Blow, back: Blow) -> None:
        """`back.change_damage(amount, why, self)`, from `back.damage`, which is what the charger takes."""

    def after_health_is_set(self, fighter: Fighter, before: i64) -> None:
        """The GM has changed `fighter.health`, with no blow."""

    # What others need to know of the rule's doings. These must change nothing.

    def conditions(self, fighter: Fighter) -> list[str]:
        return []

    def effects_for_odds(self, fighter: Fighter) -> dict[str, int]:
        """For the odds of one attack, which list each of these that the attack raises on its target."""
        return {}

    def keeps_bound(self, fighter: Fighter) -> bool:
        """Whether it is in a full hold with no holder. The answer may depend only on its tracks."""
        return False

    def field_against(self, blow: Blow) -> i64:
        """The force field that `add_protection` is sure to add, for those who weigh the blow beforehand."""
        return 0

    def numbers(self, fighter: Fighter) -> dict[str, int]:
        """The tracks that a GM may set, each with its highest value."""
        return {}

    def name_for_the_gm(self, track: str) -> str:
        """What the GM calls one of its `numbers`."""
        return track

    def card_notes(self, fighter: Fighter) -> list[str]:
        """The hero's own numbers under this rule, for its card on the handout."""
        return []

    def column_note(self, column: Column) -> str:
        """What the rule reads from an attack roll on this column, for the same card."""
        return ""

    def can_aid(self, helper: Fighter, patient: Fighter) -> bool:
        """For a peril of the rule's own, which it counts in `fight.dying`."""
        return False

    def aid(self, table: Table, helper: Fighter, patient: Fighter) -> None:
        """The helper ends the peril for which `can_aid` was true."""

    def stabilize(self, fighter: Fighter) -> None:
        """The GM ends the rule's own peril, if the fighter is in it."""

    def is_sheltered(self, fighter: Fighter) -> bool:
        """Moving would cost it something, so sensible tactics stay put."""
        return False

    def gain_from_dodging(self, fighter: Fighter, saved: float, cost: float) -> float:
        """For sensible tactics, given what a dodge would save and what its -2CS would cost.

        The rules' differences from `saved - cost` add up.
        """
        return saved - cost

    def chance_to_keep_hold(self, holder: Fighter, held: Fighter) -> float:
        """For sensible tactics: from one turn to the next, if the held fighter does not escape."""
        return 1.0
