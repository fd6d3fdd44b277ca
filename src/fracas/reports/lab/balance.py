"""An encounter tuned to order."""

from __future__ import annotations

from fracas.analysis.balancing.balance import Balance, Version
from fracas.analysis.balancing.gauges import Gauges
from fracas.analysis.balancing.target import Target
from fracas.core.left_out import left_out
from fracas.core.sheets import Encounter
from fracas.core.words import counted, listed
from fracas.files.encounters.tuned import tuned_text
from fracas.reports.lab.numbers import GAUGE_COLUMNS, gauge_cells, gauge_data, in_percent
from fracas.reports.lab.report import Intervals, Report, Section, report_on
from fracas.reports.terminal import percent


def changes_in_words(version: Version) -> str:
    return listed(map(str, version.changes))


def tuned_file(unhurt: Encounter, version: Version, target: Target) -> str:
    """The text of the encounter, which ends its opening comments with what the tuning left out."""
    lines = tuned_text(unhurt, version, target).split("\n")
    if sentence := left_out(version.encounter):
        lines.insert(1 + len(version.changes), f"# {sentence}")
    return "\n".join(lines)


def _plays(gauges: Gauges, side: str) -> str:
    return (
        f"{side} win {percent(gauges.wins.p)}, with a death in {percent(gauges.deaths.p)} of fights, "
        f"in {gauges.rounds.mean:.1f} rounds"
    )


def _answer(result: Balance) -> str:
    best, plays = result.best, _plays(result.best.gauges, result.target.side)
    if result.answers:
        return (
            f"Change {changes_in_words(best)}: then {plays}."
            if best.changes
            else f"It meets the target as it is: {plays}."
        )
    if result.tried >= result.possible:
        failure = "No setting of these levers meets the target."
    else:
        failure = (
            f"None of the {result.tried:,} likeliest settings, of {result.possible:,}, meets the target."
        )
    nearest = changes_in_words(best) if best.changes else "the fight as written"
    return f"{failure} The nearest is {nearest}: {plays}."


def _doubts(result: Balance) -> list[str]:
    unsure = [
        str(number)
        for number, each in enumerate(result.answers, 1)
        if not result.target.is_surely_met(each.gauges)
    ]
    if not unsure:
        return []
    which = f"Answers {listed(unsure)} are" if unsure[1:] else f"Answer {unsure[0]} is"
    return [f"{which if result.best.changes else 'It is'} within luck of the target's edge."]


def balance_report(result: Balance, encounter: Encounter, name: str) -> Report:
    target, best = result.target, result.best
    labels = [str(n + 1) for n in range(len(result.answers))] or ["Nearest"]
    found = [
        (label, each) for label, each in zip(labels, result.answers or [best], strict=True) if each.changes
    ]
    versions = [
        ("As written", "", result.as_written),
        *((n, changes_in_words(v), v.gauges) for n, v in found),
    ]
    steps = {"Harder": result.harder, "Easier": result.easier}
    nudges = [(label, changes_in_words(each), each.gauges) for label, each in steps.items() if each]
    tactics = [("If", words, gauges) for words, gauges in result.tactics.items()]
    named = {
        f"{label}: {words}" if words else label: gauges
        for label, words, gauges in (*versions, *nudges, *tactics)
    }
    start = "From the first answer" if result.answers and best.changes else "From there"
    sections = [
        Section(
            ("", "Change", *GAUGE_COLUMNS),
            [(label, words, *gauge_cells(gauges)) for label, words, gauges in versions],
            notes=_doubts(result),
            chart=Intervals(
                f"Chance that {target.side} win, in percent",
                {label: in_percent(gauges.wins) for label, gauges in named.items()},
                frozenset(label for label, gauges in named.items() if target.is_met(gauges)),
                (100 * target.wins.low, 100 * target.wins.high),
            ),
        ),
        Section(
            ("", "Change", *GAUGE_COLUMNS),
            [(label, words, *gauge_cells(gauges)) for label, words, gauges in (*nudges, *tactics)],
            start,
            [
                f"No single step of these levers makes it surely {way.lower()}."
                for way in steps
                if not steps[way]
            ],
        ),
    ]
    levers = (f"{lever} ({values[0]} to {values[-1]})" for lever, values in result.levers.items())
    facts = [
        f"Target: {target}.",
        f"Levers: {listed(levers)}.",
        f"Tried {counted(result.tried, 'setting')} with seed {result.seed}.",
        f"Each figure is from {counted(best.gauges.fights, 'fresh fight')}.",
    ]
    data = [{"version": label, **gauge_data(gauges)} for label, gauges in named.items()]
    return report_on(encounter, name, _answer(result), facts, sections, data)
