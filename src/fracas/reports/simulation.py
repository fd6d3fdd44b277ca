"""A simulation's results."""

from __future__ import annotations

import math

from rich.console import Console

from fracas.analysis.intervals import Chance, Mean, chance
from fracas.analysis.simulation import Simulation
from fracas.core.sheets import Encounter
from fracas.core.words import counted
from fracas.reports.terminal import bar, percent, say, table

MOST_BARS = 14


def _chance(estimate: Chance) -> str:
    if not estimate.count:
        return f"0 (under {percent(estimate.high, 0 if estimate.high > 0.1 else 2)})"
    if estimate.p == 1:
        return f"all (over {percent(estimate.low, 0 if estimate.low < 0.9 else 2)})"
    width = estimate.high - estimate.low
    # Enough places to tell the ends apart.
    places = 1 if width > 0.004 else max(2, math.ceil(math.log10(0.01 / width)))
    low, high = (percent(end, places).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{percent(estimate.p, places)} ({low}-{high})"


def _mean(estimate: Mean, places: int = 1) -> str:
    if estimate.high is None:
        return f"{estimate.mean:,.{places}f}"
    margin = estimate.high - estimate.mean
    return f"{estimate.mean:,.{places}f} ±{max(margin, 10**-places) if margin else 0:,.{places}f}"


def show_simulation(out: Console, result: Simulation, encounter: Encounter) -> None:
    outcomes = {f"Victory for {side}": wins for side, wins in result.wins.items()} | {"A draw": result.draws}
    likeliest = max(outcomes, key=lambda outcome: outcomes[outcome].p)
    out.print()
    say(out, f"{likeliest} in {percent(outcomes[likeliest].p)} of {counted(result.fights, 'fight')}.", "bold")

    wins = table("Outcome", "Chance (95% interval)", "")
    for outcome, estimate in outcomes.items():
        wins.add_row(outcome, _chance(estimate), bar(out, estimate.p))
    lengths = table(">Rounds", "Chance", "")
    bands = _length_bands(result)
    tallest = max(estimate.p for estimate in bands.values())
    for label, estimate in bands.items():
        lengths.add_row(label, _chance(estimate), bar(out, estimate.p / tallest))
    lengths.add_row("Mean", _mean(result.rounds, 2), style="bold")
    fates = table("Fighter", "Knocked out", "Dies")
    flights = table("Fighter", "Flees")
    damage = table("Fighter", "Side", ">Mean damage dealt", ">Mean damage taken")
    for name, record in result.fighters.items():
        fates.add_row(name, _chance(record.knocked_out), _chance(record.dead))
        damage.add_row(name, record.side, _mean(record.dealt), _mean(record.taken))
        if record.fled.count:
            flights.add_row(name, _chance(record.fled))
    rules = table("House rule", ">Times a fight", "Fights in which it fired")
    for rule in encounter.house_rules:
        use = result.rules[rule.id]
        rules.add_row(
            rule.name, f"{use.fired / result.fights:,.2f}", _chance(use.fights) if use.fired else "never"
        )
    for each in (wins, lengths, fates, flights, damage, rules):
        if each.rows:
            out.print()
            out.print(each)


def _length_bands(result: Simulation) -> dict[str, Chance]:
    """Even bands over all but the longest half percent of fights, which share the last bar."""
    counts = {length: estimate.count for length, estimate in result.lengths.items()}
    first, longest = min(counts), max(counts)
    last, beyond = longest, 0
    while (beyond := beyond + counts.get(last, 0)) < result.fights / 200:
        last -= 1
    width = (last - first) // MOST_BARS + 1
    spans = [(start, min(start + width - 1, longest)) for start in range(first, last + 1, width)]
    spans += [(spans[-1][1] + 1, longest)] * (spans[-1][1] < longest)
    return {
        f"{low}-{high}" if high > low else f"{low}": chance(
            sum(counts.get(length, 0) for length in range(low, high + 1)), result.fights
        )
        for low, high in spans
    }
