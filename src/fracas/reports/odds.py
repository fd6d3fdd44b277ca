"""The odds of one attack, and the grid of who can hurt whom."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from rich.console import Console

from fracas.analysis.odds import AttackOdds
from fracas.core.sheets import Encounter
from fracas.reports.terminal import bar, percent, say, show_left_out, table

MOST_BARS = 12
LONGEST_FRACTION = 19


def _exactly(chance: Fraction) -> str:
    return str(chance) if len(str(chance)) <= LONGEST_FRACTION and 0 < chance < 1 else ""


def show_odds(out: Console, odds: AttackOdds, encounter: Encounter) -> None:
    query = odds.query
    terms = [
        f"thrown by {query.helper}" if query.helper else "",
        "" if query.maneuver in (None, "none") else f"maneuver: {query.maneuver}",
        query.distance_in_words,
        f"defense: {query.defense}",
        query.spending_in_words,
    ]
    out.print()
    say(
        out,
        f"{query.attacker}'s {query.attack} against {query.target} ({'; '.join(filter(None, terms))})",
        "bold",
    )
    say(out, f"It hits {percent(odds.hit)} of the time, and averages {float(odds.mean_damage):,.1f} damage.")
    show_left_out(out, odds.left_out)

    results = table("Result", ">Chance", ">Exactly")
    for name, chance in {"hit": odds.hit, "any damage": odds.hurts, **odds.effects}.items():
        results.add_row(name.replace("_", " ").capitalize(), percent(chance), _exactly(chance))
    damage = table(">Damage", ">Chance", "")
    bands = _bands(odds.damage)
    for label, chance in bands.items():
        damage.add_row(label, percent(chance), bar(out, float(chance / max(bands.values()))))
    rolls = table(">Chance", "Rolls that it may take")
    for roll in _grouped(odds.rolls):
        rolls.add_row(percent(odds.rolls[roll]), roll)
    rules = table(">Chance", "House rules that may change it")
    for rule in encounter.house_rules:
        if rule.id in odds.rules:
            rules.add_row(percent(odds.rules[rule.id]), rule.name)
    for each in (results, damage, rolls, rules):
        if each.rows:
            out.print()
            out.print(each)


def _grouped(rolls: Iterable[str]) -> list[str]:
    """The forms of one roll, which differ after the colon, are kept together."""
    groups: dict[str, list[str]] = {}
    for roll in rolls:
        groups.setdefault(roll.rpartition(": ")[0], []).append(roll)
    return [roll for group in groups.values() for roll in group]


def _bands(damage: dict[int, Fraction]) -> dict[str, Fraction]:
    """With many amounts, neighbors that are each unlikely share a bar."""
    least = Fraction(1, 50) if len(damage) > MOST_BARS else 0
    runs: list[list[int]] = []
    for amount, chance in damage.items():
        if runs and chance < least and damage[runs[-1][-1]] < least and amount - runs[-1][0] < 5:
            runs[-1].append(amount)
        else:
            runs.append([amount])
    return {
        "-".join(map(str, sorted({run[0], run[-1]}))): sum((damage[each] for each in run), Fraction(0))
        for run in runs
    }


def show_grid(out: Console, grid: list[AttackOdds], left_out: str) -> None:
    out.print()
    say(
        out,
        "Who can hurt whom: each fighter's best attack, against the defense that the target would choose. "
        "Hurts is the chance of any damage, and Mean is the damage of one attack, misses included.",
    )
    show_left_out(out, left_out)
    out.print()
    rows = table("Attacker", "Target", "With", "Defense", ">Hurts", ">Mean")
    before = None
    for odds in grid:
        query = odds.query
        attacker = "" if query.attacker == before else query.attacker
        before = query.attacker
        if odds.hurts:
            figures = percent(odds.hurts), f"{float(odds.mean_damage):,.1f}"
            rows.add_row(attacker, query.target, query.attack, query.defense, *figures)
        else:
            rows.add_row(attacker, query.target, "cannot hurt", "", "", "", style="yellow")
    out.print(rows)
