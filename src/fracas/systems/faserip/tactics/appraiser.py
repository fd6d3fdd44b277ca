"""What an attack is worth, found by running the real rules over every way that it can go."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.participant import FULL_HOLD, PARTIAL_HOLD, STANDING, Participant
from fracas.core.notebook import Notebook, Page
from fracas.core.tactics.worth import Worth
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.bout import Bout
from fracas.systems.faserip.engine.attack.defenses import NO_REACTION
from fracas.systems.faserip.engine.attack.grabs import carried_by
from fracas.systems.faserip.engine.harm.damage import squeeze_through, usual_protection
from fracas.systems.faserip.engine.round.movement import areas_left
from fracas.systems.faserip.engine.round.options import attack_numbered
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import GRAPPLE, Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER
from fracas.systems.faserip.engine.tables.attack_types import GRABBING
from fracas.systems.faserip.engine.tables.columns import YELLOW
from fracas.systems.faserip.engine.tables.results import MISS
from fracas.systems.faserip.tactics.foresight import MOST_TURNS_THAT_MATTER, Foresight
from fracas.systems.faserip.tactics.marks import Marks, has_gained, marks_of, set_marks

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

MOST_TURNS: Final = float(MOST_TURNS_THAT_MATTER)
TURNS_LOST_TO_A_PARTIAL_HOLD: Final = 0.2
ENDLESS_HEALTH: Final = 1 << 40


@final
class Appraiser:
    """It works in a spare copy of the fight, where all is fresh but the tracks of those who take part.

    So an appraisal depends only on its key.
    """

    def __init__(self, spare: FaseripFight) -> None:
        self.spare: Final = spare
        self._notebook: Final = Notebook(spare.encounter, tuple([rule.id for rule in spare.rules.in_force]))
        self._sheets: Final[i64] = len(spare.sheets)
        self._pages: Final[dict[int, Page]] = {}
        self._with_help: Final[dict[tuple[int, ...], Page]] = {}
        for fighter in spare.fighters:
            fighter.status, fighter.health, fighter.karma = STANDING, ENDLESS_HEALTH, 0
            fighter.is_hidden = fighter.is_surprised = False
        spare.muster()
        self._fresh_marks: Final = [marks_of(fighter) for fighter in spare.fighters]
        # Look-alikes all have the same doubles, so it does not matter which of them asks first.
        self._doubles: Final[dict[int, list[Fighter]]] = {}
        for fighter in spare.fighters:
            self._doubles.setdefault(fighter.character.number, []).append(fighter)

    def worth(
        self,
        attacker: Fighter,
        attack: Attack,
        target: Fighter,
        distance: int,
        *,
        maneuvers: int = NO_MANEUVER,
        shift: int = 0,
        dodges: bool = False,
        reaction: int = NO_REACTION,
        stances: int = NO_MANEUVER,
        thrower: Fighter | None = None,
    ) -> Worth:
        """The dodge, the reaction and the stances are the target's."""
        key: tuple[int, ...] = (
            attack.number,
            target.is_sheltered(),
            distance,
            maneuvers,
            shift,
            dodges,
            reaction,
            stances,
        )
        if len(self.spare.rules.guiding_tracks):
            key += marks_of(attacker) + marks_of(target) + (() if thrower is None else marks_of(thrower))
        page = self._page(attacker, attack, target, thrower)
        known: Worth | None = page.get(key)
        if known is None:
            double, victim, spare = self._double(attacker, 0), self._double(target, -1), self.spare
            # A step from where it started takes a double out of any shelter.
            victim.away = i64(not target.is_sheltered())
            same_attack = attack_numbered(spare, double, attack.number)
            if attack.type is GRABBING:
                double.plan.grab(same_attack, carried_by(spare, victim)[0])
            helper = None if thrower is None else self._double(thrower, -1)
            bout = Bout(spare, double, victim, same_attack, helper)
            bout.maneuvers, bout.distance, bout.shift = maneuvers, distance, shift
            bout.dodges, bout.reaction, bout.stances = dodges, reaction, stances
            known = page[key] = _appraise(bout, page)
            for each in [double, victim] if helper is None else [double, victim, helper]:
                self._freshen(each)
        return known

    def _page(self, attacker: Fighter, attack: Attack, target: Fighter, thrower: Fighter | None) -> Page:
        mine, theirs = attacker.character.number, target.character.number
        # A thrower, or a weapon taken from someone else, brings in a third sheet.
        if thrower is not None or attack.number >= len(attacker.attacks):
            return self._with_help.setdefault(
                (mine, theirs, -1 if thrower is None else thrower.character.number), {}
            )
        page = self._pages.get(mine * self._sheets + theirs)
        if page is None:
            page = self._pages[mine * self._sheets + theirs] = self._notebook.page(mine, theirs)
        return page

    def _double(self, fighter: Fighter, place: int) -> Fighter:
        double = self._doubles[fighter.character.number][place]
        double.away = 0
        set_marks(double, marks_of(fighter))
        return double

    def _freshen(self, double: Fighter) -> None:
        set_marks(double, self._fresh_marks[double.index])

    def speed(self, fighter: Fighter, also_acting: bool) -> i64:
        double = self._double(fighter, 0)
        areas = areas_left(self.spare, double, also_acting)
        self._freshen(double)
        return areas


@final
class _Estimator(Explorer):
    """Takes a plain sum, such as 3d6, at its middle. That ranks attacks alike, on far fewer paths."""

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        return roll.reading_of((roll.size - 1) >> 1) if roll.is_a_sum else super().roll(roll, who, purpose)


def _appraise(bout: Bout, page: Page) -> Worth:
    worth, explorer, target = Worth(bout.reaction), _Estimator(), bout.target
    before = marks_of(target)
    while explorer.next_path():
        blow = bout.play(explorer, True)
        chance = explorer.ways / explorer.out_of
        turns, backlash = _turns_denied(blow), ENDLESS_HEALTH - bout.attacker.health
        # A rule's own hook may have taken Health beside the blow's damage.
        damage = max(blow.through, ENDLESS_HEALTH - target.health)
        later = 0.0
        if bout.attacker.grip == FULL_HOLD:
            # The foe's last turn in the hold is its escape, which no squeeze follows.
            later = (turns - 1) * added_to_a_squeeze(bout.attacker, target)
        if target.gear_has_changed:
            worth.takes_item += chance
        after = marks_of(target) if has_gained(target, before) else None
        bout.undo()
        if after is not None:
            turns_lost, damage_to_come = _cost_of_marks(bout, page, before, after)
            turns, later = max(turns, turns_lost), later + damage_to_come
        worth.add(chance, blow.result is not MISS, damage, backlash, turns, blow.color)
        if later:
            worth.add_later(chance, later, blow.color)
    return worth


def _cost_of_marks(bout: Bout, page: Page, before: Marks, after: Marks) -> tuple[float, float]:
    key = (marks_of(bout.attacker), before, after)
    if key not in page:
        page[key] = Foresight(bout.fight, _Estimator(), bout.attacker, bout.target).cost(before, after)
    cost: tuple[float, float] = page[key]
    return cost


def added_to_a_squeeze(holder: Fighter, held: Fighter) -> float:
    """The damage that gets through because of the maneuver that took the hold. It may be negative."""
    if not holder.hold_maneuvers:
        return 0.0
    grapple = holder.attacks[GRAPPLE]
    plain = max(grapple.damage - usual_protection(Blow(holder, held, grapple, False)), 0)
    return float(squeeze_through(holder, held, grapple) - plain)


def _turns_denied(blow: Blow) -> float:
    target = blow.target
    if target.status != STANDING:
        return MOST_TURNS
    if target.held == FULL_HOLD:
        escape = target.rules.columns[target.character.strength.rank].chance(YELLOW)
        keeps = 1.0
        for rule in target.rules.in_force:
            keeps *= rule.chance_to_keep_hold(blow.attacker, target)
        return min(1 / (1 - keeps * (1 - escape)), MOST_TURNS)
    if target.held == PARTIAL_HOLD:
        return TURNS_LOST_TO_A_PARTIAL_HOLD
    return min(float(target.stunned_turns), MOST_TURNS)
