"""The rules in force in one fight, worked out once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.house_rule import HouseRule, hooked
from fracas.core.errors import BadInput
from fracas.core.settings import Value
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.maneuvers import (
    FIRST_OWN_BIT,
    MOST_MANEUVERS,
    Maneuver,
    everyones_maneuvers,
)
from fracas.systems.faserip.engine.state.tracks import Track
from fracas.systems.faserip.engine.tables.attack_types import ATTACK_TYPES, THROWING_EDGED
from fracas.systems.faserip.engine.tables.columns import Column, Thresholds, column_of
from fracas.systems.faserip.engine.tables.ranks import AMAZING, REMARKABLE
from fracas.systems.faserip.engine.tables.results import HIT, KILL, MISS, STUN, Result, Row, RowChange


@final
class Rules:
    """The table, the rulings, and for each hook the powers and house rules that use it."""

    def __init__(
        self,
        table: Sequence[Thresholds],
        settings: Mapping[str, Value],
        powers: Sequence[FaseripRule],
        chosen: Sequence[HouseRule],
    ) -> None:
        house_rules = [rule for rule in chosen if isinstance(rule, FaseripRule)]
        # Powers come first, since they are part of the game that house rules change.
        own = [each for rule in [*powers, *house_rules] for each in [rule, *rule.included]]
        intensities = [REMARKABLE, AMAZING, *[each for rule in own for each in rule.more_actions()]]
        self.house_rules: Final = house_rules
        self.in_force: Final = own
        self.columns: Final = vec[Column](
            [column_of(rank, each, _bands(own, each)) for rank, each in enumerate(table)]
        )
        self.attack_types: Final = ATTACK_TYPES | {
            each.id: each for rule in own for each in rule.attack_types()
        }
        self.maneuvers: Final = _maneuvers(own)
        self.row_changes: Final = _row_changes(own, bool(settings["thrown-edged-stuns"]))
        self.tracks: Final = _tracks(own)
        self.guiding_tracks: Final = vec[Track]([each for each in self.tracks if each.guides_tactics])
        # For two actions, three, and so on.
        self.intensities: Final = vec[i64](intensities)

        self.advantage_shift: Final[i64] = int(settings["advantage-shift"])
        self.catch_shift: Final[i64] = int(settings["catch-shift"])
        self.side_initiative: Final = bool(settings["side-initiative"])
        self.declared_defenses: Final = bool(settings["declared-defenses"])
        self.white_evade_hits: Final = bool(settings["white-evade-hits"])
        self.block_edged: Final = bool(settings["block-edged"])
        self.dodge_charges: Final = bool(settings["dodge-charges"])
        self.take_on_a_tie: Final = bool(settings["take-on-a-tie"])
        self.one_squeeze_a_round: Final = bool(settings["one-squeeze-a-round"])
        self.energy_is_lethal: Final = bool(settings["energy-is-lethal"])
        self.extra_attacks_only: Final = bool(settings["extra-attacks-only"])
        self.dying_fighters_act: Final = bool(settings["dying-fighters-act"])
        self.dying_rolls: Final = bool(settings["dying-rolls"])
        self.waking: Final = bool(settings["waking"])
        self.free_retarget: Final = bool(settings["free-retarget"])
        self.recovery_in_fight: Final = bool(settings["recovery-in-fight"])

        # For each hook, the rules that use it.
        self.keep: Final = _at(own, "keep")
        self.after_multiple_actions: Final = _at(own, "after_multiple_actions")
        self.after_planning: Final = _at(own, "after_planning")
        self.allows_dodge: Final = _at(own, "allows_dodge")
        self.after_initiative: Final = _at(own, "after_initiative")
        self.begin_turn: Final = _at(own, "begin_turn")
        self.areas_left: Final = _at(own, "areas_left")
        self.after_only_moving: Final = _at(own, "after_only_moving")
        self.end_turn: Final = _at(own, "end_turn")
        self.end_round: Final = _at(own, "end_round")
        self.heal_over: Final = _at(own, "heal_over")
        self.shift_feat: Final = _at(own, "shift_feat")
        self.choose_column: Final = _at(own, "choose_column")
        self.replace_attack: Final = _at(own, "replace_attack")
        self.before_reaction: Final = _at(own, "before_reaction")
        self.ability_to_hit: Final = _at(own, "ability_to_hit")
        self.shift_to_hit: Final = _at(own, "shift_to_hit")
        self.before_roll: Final = _at(own, "before_roll")
        self.after_miss: Final = _at(own, "after_miss")
        self.after_hit: Final = _at(own, "after_hit")
        self.after_hold: Final = _at(own, "after_hold")
        self.base_damage: Final = _at(own, "base_damage")
        self.shift_damage: Final = _at(own, "shift_damage")
        self.change_damage: Final = _at(own, "change_damage")
        self.soften_blow: Final = _at(own, "soften_blow")
        self.replace_harm: Final = _at(own, "replace_harm")
        self.add_protection: Final = _at(own, "add_protection")
        self.pierce_protection: Final = _at(own, "pierce_protection")
        self.add_resistance: Final = _at(own, "add_resistance")
        self.absorb_damage: Final = _at(own, "absorb_damage")
        self.after_damage: Final = _at(own, "after_damage")
        self.knocked_down: Final = _at(own, "knocked_down")
        self.rebound: Final = _at(own, "rebound")
        self.effects_for_odds: Final = _at(own, "effects_for_odds")
        self.keeps_bound: Final = _at(own, "keeps_bound")
        self.field_against: Final = _at(own, "field_against")
        self.can_aid: Final = _at(own, "can_aid")
        self.is_sheltered: Final = _at(own, "is_sheltered")
        self.gain_from_dodging: Final = _at(own, "gain_from_dodging")

    def most_actions(self) -> i64:
        return len(self.intensities) + 1

    def results_of(self, row: Row) -> vec[Result]:
        for change in self.row_changes:
            if change.row is row:
                return change.results
        return row.results

    def known_results_of(self, row: Row) -> vec[Result]:
        """As the players have them, who know nothing of a secret rule."""
        for change in self.row_changes:
            if change.row is row and not (change.rule is not None and change.rule.is_secret):
                return change.results
        return row.results


def _at(rules: list[FaseripRule], hook: str) -> vec[FaseripRule]:
    return vec[FaseripRule](hooked(rules, FaseripRule, hook))


def _bands(rules: list[FaseripRule], thresholds: Thresholds) -> tuple[int, ...]:
    return tuple([face for rule in rules for face in rule.attack_bands(thresholds)])


def _maneuvers(rules: list[FaseripRule]) -> vec[Maneuver]:
    by_id = {each.id: each for each in everyones_maneuvers()}
    for rule in rules:
        for maneuver in rule.maneuvers():
            if by_id.setdefault(maneuver.id, maneuver) is not maneuver:
                raise BadInput(
                    f'there is already a maneuver called "{maneuver.id}". Rename that of "{rule}".'
                )
            maneuver.rule = rule
    if len(by_id) > MOST_MANEUVERS:
        raise BadInput(f"there are {len(by_id)} maneuvers, and the limit is {MOST_MANEUVERS}.")
    for number, maneuver in enumerate(by_id.values()):
        maneuver.bit = FIRST_OWN_BIT << number
    return vec[Maneuver](list(by_id.values()))


def _row_changes(rules: list[FaseripRule], thrown_edged_stuns: bool) -> vec[RowChange]:
    by_row: dict[Row, RowChange] = {}
    for rule in rules:
        for change in rule.row_changes():
            if (first := by_row.setdefault(change.row, change)) is not change:
                raise BadInput(f'"{rule}" and "{first.rule}" change the same row. Remove one of them.')
            change.rule = rule
    if thrown_edged_stuns:
        by_row.setdefault(THROWING_EDGED.row, RowChange(THROWING_EDGED.row, [MISS, HIT, STUN, KILL]))
    return vec[RowChange](list(by_row.values()))


def _tracks(rules: list[FaseripRule]) -> vec[Track]:
    by_name: dict[str, Track] = {}
    for rule in rules:
        for track in rule.tracks:
            track.guides_tactics = by_name.setdefault(track.name, track).guides_tactics
            track.slot = list(by_name).index(track.name)
    return vec[Track](list(by_name.values()))
