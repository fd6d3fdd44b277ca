"""The house rules of one `TurnFight`, which the game calls at each stage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.house_rule import hooked
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table, tell
from fracas.core.engine.tape import Tape
from fracas.core.events import Happening
from fracas.core.house_rules.hooks import FighterTrack, RuleBlow, TurnRule

if TYPE_CHECKING:
    from fracas.core.engine.turn_fight import TurnFight

IS_STUNNED: Final = Happening("is stunned", "{fighter} is stunned for {amount:turn}.")
LOSES_A_TURN: Final = Happening("loses a turn", "{fighter} is stunned and loses the turn.", "action")


@final
class TurnRules:
    """A fight has one only if some rule is on."""

    def __init__(self, fight: TurnFight, rules: list[TurnRule]) -> None:
        self.fight: Final = fight
        self.rules: Final = rules
        # The turns that each fighter has yet to lose.
        self.stunned: Final = FighterTrack("stunned", False)
        self.tracks: Final = _one_of_each_name(
            [self.stunned, *[track for rule in rules for track in rule.tracks]], len(fight.participants)
        )
        self._guiding: Final = [track for track in self.tracks if track.guides_tactics]
        # A rule in Python may change anyone, and not only the two fighters of an attack.
        self.can_change_anyone: Final = True in [each.is_added for each in fight.made_from.house_rules]
        # A statistic, by which odds notice a stun.
        self.stuns: i64 = 0
        self._shift_roll: Final = hooked(rules, TurnRule, "shift_roll")
        self._shift_to_hit: Final = hooked(rules, TurnRule, "shift_to_hit")
        self._shift_damage: Final = hooked(rules, TurnRule, "shift_damage")
        self._shift_armor: Final = hooked(rules, TurnRule, "shift_armor")
        self._after_miss: Final = hooked(rules, TurnRule, "after_miss")
        self._after_damage: Final = hooked(rules, TurnRule, "after_damage")
        self._end_round: Final = hooked(rules, TurnRule, "end_round")

    def keep(self, fighter: Participant, tape: Tape) -> None:
        for track in self.tracks:
            track[fighter] = tape.number(track.field, track[fighter])

    def notes_on(self, fighter: Participant) -> list[str]:
        """Each track that is not at 0, such as "rage 2"."""
        return [f"{track.name} {int(track[fighter])}" for track in self.tracks if track[fighter]]

    def stun(self, table: Table, fighter: Participant, turns: i64) -> None:
        self.stunned[fighter] = max(self.stunned[fighter], turns)
        self.stuns += 1
        tell(table, fighter, IS_STUNNED, "", "", self.stunned[fighter])

    def loses_turn(self, table: Table, fighter: Participant) -> bool:
        if self.stunned[fighter] <= 0:
            return False
        self.stunned[fighter] = self.stunned[fighter] - 1
        tell(table, fighter, LOSES_A_TURN)
        return True

    # The hooks.

    def shift_roll(self, fighter: Participant, purpose: str, shifts: Modifiers) -> None:
        for rule in self._shift_roll:
            rule.shift_roll(fighter, purpose, shifts)

    def shift_to_hit(self, blow: RuleBlow, shifts: Modifiers) -> None:
        for rule in self._shift_to_hit:
            rule.shift_to_hit(blow, shifts)

    def shift_damage(self, blow: RuleBlow, shifts: Modifiers) -> None:
        for rule in self._shift_damage:
            rule.shift_damage(blow, shifts)

    def shift_armor(self, blow: RuleBlow, shifts: Modifiers) -> None:
        for rule in self._shift_armor:
            rule.shift_armor(blow, shifts)

    def after_miss(self, table: Table, blow: RuleBlow) -> None:
        for rule in self._after_miss:
            rule.after_miss(table, blow)

    def after_damage(self, table: Table, blow: RuleBlow, through: i64) -> i64:
        """Returns the damage, with any that the rules have added."""
        blow.through, taken = through, blow.target.taken
        for rule in self._after_damage:
            rule.after_damage(table, blow)
        return through + blow.target.taken - taken

    def end_round(self, table: Table) -> None:
        for fighter in self.fight.participants:
            for rule in self._end_round:
                rule.end_round(table, fighter)

    # For tactics, which try attacks in a spare fight.

    def situation(self, attacker: Participant, target: Participant) -> tuple[int, ...]:
        """What the rules know of these two: which conditions hold each way round, and their tracks."""
        facts: list[int] = []
        for rule in self.rules:
            if rule.criteria is not None:
                facts.append(int(rule.criteria.hold_for_fighters(attacker, target, None)))
                facts.append(int(rule.criteria.hold_for_fighters(target, attacker, None)))
        for track in self._guiding:
            facts += [int(track[attacker]), int(track[target])]
        return tuple(facts)

    def suppose(self, attacker: Participant, target: Participant, situation: tuple[int, ...]) -> None:
        """Makes this fight's rules see the `situation` of another fight of the same encounter."""
        facts, first, second = iter(situation), int(attacker.index), int(target.index)
        for rule in self.rules:
            if rule.criteria is not None:
                one_way, other_way = bool(next(facts)), bool(next(facts))
                rule.criteria.supposed = {first: one_way, second: other_way}
        for track in self._guiding:
            for place in range(len(track.values)):
                track.values[place] = 0
            track.values[first] = next(facts)
            track.values[second] = next(facts)


def _one_of_each_name(tracks: list[FighterTrack], fighters: int) -> list[FighterTrack]:
    first: dict[str, FighterTrack] = {}
    for track in tracks:
        track.values = [0] * fighters
        track.values = first.setdefault(track.name, track).values
    return list(first.values())
