"""Every choice that the rules put to a fighter."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.participant import NOBODY
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import NO_REACTION
from fracas.systems.faserip.engine.feats import LEAST_KARMA
from fracas.systems.faserip.engine.harm.damage import standing_damage
from fracas.systems.faserip.engine.round.options import fastball_blows
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.tables.columns import Color, Column
from fracas.systems.faserip.engine.tables.results import Row

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """These answers decline every option. An answer may depend on the fight's state, and on nothing else."""

    def __init__(self, fight: FaseripFight, me: Fighter) -> None:
        self.fight: Final = fight
        self.me: Final = me
        # Whether it follows a house rule's advice on the choices that the rule offers.
        self.takes_options = False
        self.takes_defenses = False

    def size_up(self) -> None:
        """Comes before the next three questions, in the same step, so that they can share work."""

    def actions_to_try(self) -> i64:
        return 1

    def plan(self) -> None:
        """Fills in `me.plan`. Some enemy is standing."""
        raise NotImplementedError

    def restate_plan(self) -> None:
        """Lets a person say the plan again."""

    def dodges(self) -> bool:
        return False

    def plan_aid(self) -> None:
        """Fills in `me.plan` when no enemy is standing but someone is dying."""

    def agrees_to_be_thrown(self, thrower: Fighter) -> bool:
        return False

    def holds_action(self) -> bool:
        return False

    def interrupts(self, upcoming: Fighter) -> bool:
        return False

    def releases(self) -> bool:
        return False

    def new_target(self) -> i64:
        """In place of a declared one that has fallen."""
        return self.fight.first_enemy_in_sight(self.me)

    def changes_action(self, plan_is_possible: bool) -> bool:
        return not plan_is_possible

    def detour(self) -> i64:
        """An area to move toward before attacking."""
        return NOBODY

    def areas_to_advance(self, blow: Blow, most: i64) -> i64:
        """When already within reach."""
        return 0

    def aims_fastball(self, thrown: Fighter) -> bool:
        """Whether the thrower's Agility is rolled, and not the thrown fighter's Fighting."""
        return self.me.character.agility.rank > thrown.character.fighting.rank

    def fastball_blow(self) -> Attack:
        return hardest_blow(self.fight, self.me)

    def reaction(self, blow: Blow) -> i64:
        return NO_REACTION

    def announces_karma(self, row: Row, column: Column, blow: Blow | None) -> bool:
        return False

    def karma_to_pay(self, row: Row, column: Column, blow: Blow | None, face: i64) -> i64:
        return LEAST_KARMA

    def pulled_color(self, blow: Blow) -> Color:
        return blow.color

    def pulled_damage(self, blow: Blow) -> i64:
        return blow.damage

    def pays_to_lower_color(self, blow: Blow) -> bool:
        return False

    def pays_to_keep_rank(self) -> bool:
        return False

    # What a house rule may need to know before it can advise.

    def worth_of_attack(self) -> float:
        """In points of damage."""
        return 0.0

    def guard_worth_an_attack(self) -> i64:
        """The reaction that would be worth giving up one attack for, if any."""
        return NO_REACTION

    def gains_by(self, stance: Maneuver) -> bool:
        return False


def hardest_blow(fight: FaseripFight, thrown: Fighter) -> Attack:
    return max(fastball_blows(fight, thrown), key=lambda attack: standing_damage(thrown, attack))
