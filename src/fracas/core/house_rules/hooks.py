"""The stages at which a house rule can change any game that is a `TurnFight`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table
from fracas.core.house_rules.criteria import Criteria

if TYPE_CHECKING:
    from fracas.core.engine.turn_fight import TurnFight


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseAttack:
    """One of a fighter's attacks. Its `kinds` are the words, beside its name, that "attack is" takes."""

    def __init__(self, name: str, kinds: tuple[str, ...]) -> None:
        self.name: Final = name
        self.kinds: Final = kinds


@final
class RuleBlow:
    """One attack on one target, as house rules see it. A fight with no rules makes none."""

    def __init__(self, attacker: Participant, target: Participant, attack: BaseAttack, distance: i64) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.distance: Final = distance
        # The damage that the target took, once that is known.
        self.through: i64 = 0


@final
class FighterTrack:
    """`track[fighter]` starts at 0. It is kept with the fighter, so undo and exact odds take it back."""

    def __init__(self, name: str, guides_tactics: bool) -> None:
        self.name: Final = name
        self.guides_tactics: Final = guides_tactics
        self.field: Final = f"track {name}"
        self.values: list[int] = []

    def __getitem__(self, fighter: Participant) -> i64:
        return self.values[fighter.index]

    def __setitem__(self, fighter: Participant, value: i64) -> None:
        self.values[fighter.index] = value


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRule(HouseRule):
    """Override the hooks that the rule needs. Whatever it remembers goes in a `track`.

    A `shift_` hook calls `shifts.add(steps, self)`, and changes nothing else, since tactics run it too.
    """

    fight: TurnFight
    tracks: tuple[FighterTrack, ...] = ()
    # Only a rule that is written in TOML has them.
    criteria: Criteria | None = None

    def track(self, name: str, guides_tactics: bool = True) -> FighterTrack:
        """Call it in `__init__`. Rules that give one name share the track.

        Tactics study attacks afresh for each of its values, unless `guides_tactics` is False.
        """
        track = FighterTrack(name, guides_tactics)
        self.tracks = (*self.tracks, track)
        return track

    def prepare(self) -> None:
        """Once `self.fight` has its fighters."""

    def shift_roll(self, fighter: Participant, purpose: str, shifts: Modifiers) -> None:
        """For every roll, those of an attack included."""

    def shift_to_hit(self, blow: RuleBlow, shifts: Modifiers) -> None:
        pass

    def after_miss(self, table: Table, blow: RuleBlow) -> None:
        pass

    def shift_damage(self, blow: RuleBlow, shifts: Modifiers) -> None:
        pass

    def shift_armor(self, blow: RuleBlow, shifts: Modifiers) -> None:
        """More protects the target better."""

    def after_damage(self, table: Table, blow: RuleBlow) -> None:
        """The target has taken `blow.through`, which may be 0, and may have fallen."""

    def end_round(self, table: Table, fighter: Participant) -> None:
        """For every fighter, the fallen included."""
