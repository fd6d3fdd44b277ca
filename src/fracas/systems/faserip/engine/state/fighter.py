"""One fighter's state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import (
    DEAD,
    DOWN,
    FREE,
    FULL_HOLD,
    NOBODY,
    STANDING,
    STATUS_NAMES,
    Participant,
)
from fracas.core.engine.staged import those_that_hold
from fracas.core.engine.tape import Tape
from fracas.core.words import counted
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.character import Character
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.plan import Plan
from fracas.systems.faserip.engine.tables.ranks import EXCELLENT, FEEBLE, STANDARD, Ability

if TYPE_CHECKING:
    from fracas.core.fighter_sheet import FighterSeat
    from fracas.systems.faserip.engine.state.rules import Rules
    from fracas.systems.faserip.tactics.base import Tactics

# Everyone's last four attacks are these, counted from the end.
FISTS: Final[i64] = -4
GRAPPLE: Final[i64] = -3
CHARGE: Final[i64] = -2
SNATCH: Final[i64] = -1

UNNUMBERED: Final[i64] = -1


@final
class Fighter(Participant):
    """All about one fighter that can change during a fight."""

    tactics: Tactics

    def __init__(self, seat: FighterSeat, character: Character, attacks: list[Attack], rules: Rules) -> None:
        sheet = character.sheet
        super().__init__(seat)
        self.character: Final = character
        self.rules: Final = rules
        self.attacks: Final = vec[Attack](attacks)
        self._taken_weapons: Final[dict[int, Attack]] = {}

        self.health: i64 = character.full_health
        self.karma: i64 = sheet.starting_karma()
        self.gear_has_changed = False
        # The number by which tactics know this fighter's gear and tracks. A change to either clears it.
        self.kit: i64 = UNNUMBERED
        self.is_hidden: bool = sheet.ambush
        self.is_surprised: bool = sheet.surprised
        # A knocked-back fighter is `away` areas from its spot, along a trail that others can follow.
        self.spot: i64 = 0
        self.trail: i64 = 0
        self.away: i64 = 0
        self.stunned_turns: i64 = 0
        self.aiming_at: i64 = NOBODY
        # The maneuvers of the grapple that took its hold. They shift the damage of its squeezes and throw.
        self.hold_maneuvers: i64 = 0
        # Foes evaded last round and this round, each listed once for every column gained.
        self.openings = vec[i64]()
        self.next_openings = vec[i64]()

        self.has_lethal_wound = False
        self.ranks_lost: i64 = 0
        # Endurance lost for a time, which never kills.
        self.ranks_spent: i64 = 0
        # Round ends until a dying fighter's next Kill check, or 0 for one who is not dying.
        self.dying: i64 = 0
        self.dying_lethally = False
        self.dying_by: i64 = NOBODY
        self.wakes_in: i64 = 0
        self.can_recover = True
        self.rounds_unhurt: i64 = 0
        # Rest so far: toward the next lost rank, and toward the next day's Recovery.
        self.hours_mending: i64 = 0
        self.hours_since_recovery: i64 = 0

        # The values of the rules' tracks.
        self.marks: Final = vec[i64]([0] * len(rules.tracks))
        # A rule keeps it bound. This follows from the marks, so it is not saved.
        self.is_bound = False

        # For this round only.
        self.plan: Final = Plan()
        self.actions: i64 = 1
        self.reactions: i64 = 1
        # Evades and blocks that were declared in place of attacks.
        self.evades: i64 = 0
        self.blocks: i64 = 0
        # Maneuvers whose effects last the round.
        self.stances: i64 = 0
        self.multiple_actions_shift: i64 = 0
        self.changed_action = False
        self.is_dodging = False
        self.dodge_shift: i64 = 0
        self.is_waiting = False
        self.areas_moved: i64 = 0
        self.may_squeeze = True
        self.may_throw = True

    def end_round(self) -> None:
        self.plan.do_nothing()
        self.actions = self.reactions = 1
        self.multiple_actions_shift = self.dodge_shift = self.areas_moved = 0
        self.evades = self.blocks = self.stances = 0
        self.changed_action = self.is_dodging = self.is_waiting = False
        self.may_squeeze = self.may_throw = True
        if len(self.openings) or len(self.next_openings):
            self.openings, self.next_openings = self.next_openings, vec[i64]()
        for track in self.rules.tracks:
            if track.for_the_round:
                track[self] = 0

    def keep(self, tape: Tape) -> None:
        super().keep(tape)
        self.health = tape.number("health", self.health)
        self.karma = tape.number("karma", self.karma)
        self.gear_has_changed = tape.flag("gear_has_changed", self.gear_has_changed)
        self.kit = UNNUMBERED
        self.is_hidden = tape.flag("is_hidden", self.is_hidden)
        self.is_surprised = tape.flag("is_surprised", self.is_surprised)
        self.spot = tape.number("spot", self.spot)
        self.trail = tape.number("trail", self.trail)
        self.away = tape.number("away", self.away)
        self.stunned_turns = tape.number("stunned_turns", self.stunned_turns)
        self.aiming_at = tape.number("aiming_at", self.aiming_at)
        # A hold that has ended leaves no trace, so that exact odds see equal states as equal.
        self.hold_maneuvers = tape.number("hold_maneuvers", self.hold_maneuvers if self.grip else i64(0))
        self.openings = tape.numbers("openings", self.openings)
        self.next_openings = tape.numbers("next_openings", self.next_openings)
        self.has_lethal_wound = tape.flag("has_lethal_wound", self.has_lethal_wound)
        self.ranks_lost = tape.number("ranks_lost", self.ranks_lost)
        self.ranks_spent = tape.number("ranks_spent", self.ranks_spent)
        self.dying = tape.number("dying", self.dying)
        self.dying_lethally = tape.flag("dying_lethally", self.dying_lethally)
        self.dying_by = tape.number("dying_by", self.dying_by)
        self.wakes_in = tape.number("wakes_in", self.wakes_in)
        self.can_recover = tape.flag("can_recover", self.can_recover)
        self.rounds_unhurt = tape.number("rounds_unhurt", self.rounds_unhurt)
        self.hours_mending = tape.number("hours_mending", self.hours_mending)
        self.hours_since_recovery = tape.number("hours_since_recovery", self.hours_since_recovery)
        self.plan.keep(tape)
        self.actions = tape.number("actions", self.actions)
        self.reactions = tape.number("reactions", self.reactions)
        self.evades = tape.number("evades", self.evades)
        self.blocks = tape.number("blocks", self.blocks)
        self.stances = tape.number("stances", self.stances)
        self.multiple_actions_shift = tape.number("multiple_actions_shift", self.multiple_actions_shift)
        self.changed_action = tape.flag("changed_action", self.changed_action)
        self.is_dodging = tape.flag("is_dodging", self.is_dodging)
        self.dodge_shift = tape.number("dodge_shift", self.dodge_shift)
        self.is_waiting = tape.flag("is_waiting", self.is_waiting)
        self.areas_moved = tape.number("areas_moved", self.areas_moved)
        self.may_squeeze = tape.flag("may_squeeze", self.may_squeeze)
        self.may_throw = tape.flag("may_throw", self.may_throw)
        for track in self.rules.tracks:
            self.marks[track.slot] = tape.number(track.name, self.marks[track.slot])
        if len(self.rules.keeps_bound):
            self.notice_marks()

    def notice_marks(self) -> None:
        """Brings up to date what follows from the tracks."""
        self.kit, self.is_bound = UNNUMBERED, False
        for rule in self.rules.keeps_bound:
            if rule.keeps_bound(self):
                self.is_bound = True

    def mark(self, name: str) -> i64:
        """Any rule's track by its name, or 0 if no rule in force keeps it."""
        for track in self.rules.tracks:
            if track.name == name:
                return track[self]
        return 0

    def vigor(self) -> i64:
        return self.health

    def is_able(self) -> bool:
        return self.status == STANDING and not self.stunned_turns and not self.is_surprised

    def can_defend(self) -> bool:
        return self.is_able() and not self.is_fully_held()

    def is_held(self) -> bool:
        """Partly or fully, by a fighter or by bonds."""
        return self.held != FREE or self.is_bound

    def is_fully_held(self) -> bool:
        return self.held == FULL_HOLD or self.is_bound

    def endurance_rank(self) -> i64:
        return max(self.character.endurance.rank - self.ranks_lost - self.ranks_spent, 0)

    def endurance(self) -> Ability:
        full = self.character.endurance
        return (
            Ability(full.name, STANDARD[self.endurance_rank()])
            if self.ranks_lost + self.ranks_spent
            else full
        )

    def speed(self) -> i64:
        if self.character.speed >= 0:
            return self.character.speed
        rank = self.endurance_rank()
        return 1 if rank <= FEEBLE else 2 if rank <= EXCELLENT else 3

    def speed_while_acting(self) -> i64:
        return (self.speed() + 1) >> 1

    def expose(self, maneuvers: i64) -> None:
        """Some maneuvers leave it open for the rest of the round."""
        for maneuver in self.rules.maneuvers:
            if maneuver.to_be_hit and maneuver.bit & maneuvers:
                self.stances |= maneuver.bit

    def is_sheltered(self) -> bool:
        for rule in self.rules.is_sheltered:
            if rule.is_sheltered(self):
                return True
        return False

    def change_gear(self) -> None:
        self.gear_has_changed, self.kit = True, UNNUMBERED

    def has(self, attack: Attack) -> bool:
        item = attack.item
        return item is None or item.holder == self.index

    def attack_with(self, item: Item) -> Attack:
        """Someone else's weapon in this fighter's hands. It is numbered after the fighter's own attacks."""
        if item.index not in self._taken_weapons:
            assert item.weapon is not None
            number = len(self.attacks) + item.index
            self._taken_weapons[item.index] = Attack(number, item.weapon, self.character, item, self.rules)
        return self._taken_weapons[item.index]

    def condition(self) -> str:
        if self.status == DEAD:
            return "dead"
        notes = {
            f"Health {self.health} of {self.character.full_health}": True,
            "unconscious" if self.health == 0 else "out of the fight": self.status == DOWN,
            STATUS_NAMES[self.status]: self.status != STANDING and self.status != DOWN,
            f"stunned for {counted(self.stunned_turns, 'turn')}": self.stunned_turns > 0,
            "held" if self.held == FULL_HOLD else "partly held": self.held != FREE,
            "surprised": self.is_surprised,
            "dying": self.dying > 0,
            f"{counted(self.ranks_lost, 'Endurance rank')} lost": self.ranks_lost > 0,
            **{note: True for rule in self.rules.in_force for note in rule.conditions(self)},
            f"Karma {self.karma}": True,
        }
        return ", ".join(those_that_hold(notes))
