"""FEATs: one roll on the Universal Table, with its shifts and its Karma."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.choices import Band, Scale
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import PARTIAL_HOLD
from fracas.core.engine.table import Table, modifiers_for
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.rules import Rules
from fracas.systems.faserip.engine.tables.columns import (
    COLORS,
    IMPOSSIBLE,
    WHITE,
    Color,
    Column,
    color_needed,
)
from fracas.systems.faserip.engine.tables.ranks import NAMES, Ability, Rank, rank_of, shifted
from fracas.systems.faserip.engine.tables.results import SUCCESS, Result, Row, pass_or_fail
from fracas.systems.faserip.engine.tables.talents import Talent
from fracas.systems.faserip.events import FeatRolled, KarmaAdded, ResultRead

LEAST_KARMA: Final[i64] = 10
SHIFT_WHILE_DODGING: Final[i64] = -2
SHIFT_AFTER_A_REVERSE: Final[i64] = -2
SHIFT_AFTER_A_CHANGE: Final[i64] = -1
SHIFT_IN_A_PARTIAL_HOLD: Final[i64] = -2


def shifts_for(table: Table, fighter: Fighter, row: Row) -> Modifiers:
    """Starts a FEAT's shifts with those that fall on everything the fighter rolls this round."""
    shifts = modifiers_for(table, fighter, row.purpose)
    add_round_shifts(shifts, fighter, fighter.is_dodging)
    for rule in fighter.rules.shift_feat:
        rule.shift_feat(fighter, row, shifts)
    return shifts


def add_round_shifts(shifts: Modifiers, fighter: Fighter, is_dodging: bool) -> None:
    """The price of what the fighter has chosen to do this round."""
    if is_dodging:
        shifts.add(SHIFT_WHILE_DODGING, "dodging")
    if fighter.multiple_actions_shift:
        shifts.add(fighter.multiple_actions_shift, "multiple actions")
    if fighter.changed_action:
        shifts.add(SHIFT_AFTER_A_CHANGE, "changed action")


def action_shifts(table: Table, fighter: Fighter, row: Row) -> Modifiers:
    """Starts the shifts of an attack or a chosen defense, which a partial hold hampers too."""
    shifts = shifts_for(table, fighter, row)
    add_hold_shift(shifts, fighter)
    return shifts


def add_hold_shift(shifts: Modifiers, fighter: Fighter) -> None:
    if fighter.held == PARTIAL_HOLD:
        shifts.add(SHIFT_IN_A_PARTIAL_HOLD, "partial hold")


def add_talents(shifts: Modifiers, talents: vec[Talent]) -> None:
    for talent in talents:
        shifts.add(talent.shift, talent.name)


def column_at(rules: Rules, rank: Rank, shift: i64) -> Column:
    column = rules.columns[shifted(rank, shift)]
    for rule in rules.choose_column:
        column = rule.choose_column(rank, shift, column)
    return column


def foresee(
    table: Table,
    fighter: Fighter,
    row: Row,
    ability: Ability,
    shifts: Modifiers,
    added: i64,
    purse: i64,
    with_karma: bool,
) -> None:
    """Tells a live table how the roll will be read, and how it would be with nothing secret."""
    rules = fighter.rules

    def scale(shift: int, results: list[Result]) -> Scale:
        column = column_at(rules, ability.rank, shift)
        faces = [1, *[face if face > 100 else max(face - added, 1) for face in column.thresholds]]
        names = [each.name for each in results] or [""] * len(COLORS)
        bands = tuple([Band(*each) for each in zip(COLORS, names, faces, strict=True)])
        shifted_to = f", on {column.name}" if column.name != NAMES[ability.rank] else ""
        counted_in = f", with {added:+} counted in" if added else ""
        title = f"{NAMES[ability.rank]} {ability.name}{shifted_to}{counted_in}"
        return Scale(title, bands, purse, "Karma", with_karma)

    table.foresee(
        scale(shifts.total, list(rules.results_of(row))),
        scale(shifts.known_total(), list(rules.known_results_of(row))),
    )


def _can_spend(fighter: Fighter, blow: Blow | None) -> bool:
    return fighter.karma >= LEAST_KARMA and not (
        blow is not None and blow.blindsides and blow.target is fighter
    )


def purse_for(fighter: Fighter, blow: Blow | None) -> i64:
    return fighter.karma if _can_spend(fighter, blow) else i64(0)


def announces_karma(fighter: Fighter, row: Row, column: Column, blow: Blow | None) -> bool:
    return _can_spend(fighter, blow) and fighter.tactics.announces_karma(row, column, blow)


def pay_karma(table: Table, fighter: Fighter, row: Row, column: Column, blow: Blow | None, face: i64) -> i64:
    """The roll with Karma added."""
    paid = fighter.tactics.karma_to_pay(row, column, blow, face)
    fighter.karma -= paid
    face = min(face + paid, 100)
    if table.listening:
        color = COLORS[column.color(face)]
        table.report(KarmaAdded(fighter.name, fighter.side_name, paid, fighter.karma, face, color))
    return face


def report_roll(
    table: Table, fighter: Fighter, row: Row, ability: Ability, shifts: Modifiers, column: Column, face: i64
) -> None:
    table.report(feat_rolled(table, fighter, row, ability, shifts, column, face))


def feat_rolled(
    table: Table, fighter: Fighter, row: Row, ability: Ability, shifts: Modifiers, column: Column, face: i64
) -> FeatRolled:
    return FeatRolled(
        fighter.name,
        fighter.side_name,
        purpose=row.purpose,
        ability=ability.name,
        rank=NAMES[ability.rank],
        shifts=shifts.reasons,
        column=column.name,
        thresholds=column.thresholds,
        roll=table.thrown.faces[0] if table.thrown.faces else None,
        color=COLORS[column.color(face)],
    )


def read_result(table: Table, fighter: Fighter, row: Row, color: Color) -> Result:
    result, rule = row.results[color], None
    for change in fighter.rules.row_changes:
        if change.row is row and change.results[color] is not result:
            result, rule = change.results[color], change.rule
            if rule is not None:
                rule.fire()
    if table.listening:
        by = None if rule is None else str(rule)
        table.report(ResultRead(fighter.name, fighter.side_name, row.purpose, result.name, by))
    return result


def color_rolled(
    table: Table, fighter: Fighter, row: Row, ability: Ability, shifts: Modifiers, blow: Blow | None
) -> Color:
    column = column_at(fighter.rules, ability.rank, shifts.total)
    with_karma = announces_karma(fighter, row, column, blow)
    if table.is_live:
        foresee(table, fighter, row, ability, shifts, 0, purse_for(fighter, blow), with_karma)
    face = table.roll(column.feat_by_face if with_karma else column.feat, fighter, row.purpose)
    if table.listening:
        report_roll(table, fighter, row, ability, shifts, column, face)
    if with_karma:
        face = pay_karma(table, fighter, row, column, blow, face)
    return column.color(face)


def feat(
    table: Table, fighter: Fighter, row: Row, ability: Ability, shifts: Modifiers, blow: Blow | None
) -> Result:
    """Any FEAT but an attack on a fighter. The blow is the one that caused it, if any."""
    return read_result(table, fighter, row, color_rolled(table, fighter, row, ability, shifts, blow))


def _needs_no_roll(table: Table, fighter: Fighter, row: Row, needed: Color) -> bool:
    if needed != WHITE and needed != IMPOSSIBLE:
        return False
    read_result(table, fighter, row, WHITE)
    return True


def passes(table: Table, fighter: Fighter, rows: vec[Row], ability: Ability, needed: Color) -> bool:
    """A FEAT that needs this color or better."""
    row = rows[needed]
    if _needs_no_roll(table, fighter, row, needed):
        return needed == WHITE
    return feat(table, fighter, row, ability, shifts_for(table, fighter, row), None) is SUCCESS


def beats(table: Table, fighter: Fighter, rows: vec[Row], ability: Ability, intensity: Rank) -> bool:
    """A FEAT against an intensity. The unshifted rank sets the color needed."""
    return passes(table, fighter, rows, ability, color_needed(ability.rank, intensity))


def saves(table: Table, fighter: Fighter, ability: Ability, intensity: i64) -> bool:
    """A FEAT against a power's or a material's number, rolled as "Agility FEAT" or the like."""
    return beats(table, fighter, pass_or_fail(f"{ability.name} FEAT"), ability, rank_of(intensity))


def happens(table: Table, holder: Fighter, rows: vec[Row], ability: Ability, needed: Color) -> bool:
    """A roll for what becomes of a thing, which its holder's penalties and Karma do not touch."""
    row = rows[needed]
    if _needs_no_roll(table, holder, row, needed):
        return needed == WHITE
    shifts = modifiers_for(table, holder, row.purpose)
    column = column_at(holder.rules, ability.rank, shifts.total)
    if table.is_live:
        foresee(table, holder, row, ability, shifts, 0, 0, False)
    face = table.roll(column.feat, holder, row.purpose)
    if table.listening:
        report_roll(table, holder, row, ability, shifts, column, face)
    return read_result(table, holder, row, column.color(face)) is SUCCESS
