"""What rules do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from fracas.analysis.comparing.results import Change, Comparison, RuleEffect
from fracas.core.sheets import Encounter
from fracas.core.words import counted, listed
from fracas.reports.lab.numbers import signed
from fracas.reports.lab.report import Estimate, HeatMap, Intervals, Report, Section, Shaded, report_on
from fracas.reports.terminal import percent

MOST_IN_DETAIL = 3
VERDICTS = {
    "real": "a real effect",
    "within the noise": "an effect within the noise",
    "never came up": "no part in any fight",
}
KEY = (
    "Changes in chances are in points, with their 95% margins. A * marks a change that is beyond luck, "
    "even allowing for the number of things tested."
)


def _change(found: Change, scale: int = 100, places: int = 1, with_margin: bool = False) -> str:
    margin = f" ±{max(found.margin * scale, 10**-places):.{places}f}" if with_margin else ""
    return f"{signed(found.change * scale, places)}{margin}{'*' if found.is_real else ' '}"


def _points(change: float) -> str:
    return f"{abs(100 * change):.1f} points"


def comparison_report(result: Comparison, encounter: Encounter, name: str) -> Report:
    side = encounter.heroes_side
    effects = sorted(result.rules, key=lambda each: (list(VERDICTS).index(each.verdict), -each.size))
    facts = [
        "Stopped early, so some margins are wide." if result.interrupted else "",
        result.failure,
        f"{counted(result.fights, 'fight')} with seed {result.seed}.",
        "Each side fights each other by itself, and its figures are the mean."
        if result.is_round_robin
        else "",
    ]
    if len(effects) <= MOST_IN_DETAIL:
        sections = [section for each in effects for section in _in_detail(each, result.is_round_robin)]
    else:
        sections = [_summary(effects, None if result.is_round_robin else side), _by_side(effects)]
        sections.append(Section(notes=[f"{each.name}: {each.note}" for each in effects if each.note]))
    sections += [Section(notes=[KEY]), _maneuvers(effects), _pairs(result)]
    report = report_on(encounter, name, _answer(effects, side, result), facts, sections, list(_data(result)))
    if len(effects) > 1:
        return report
    # What waits for the one rule that was tried has been played.
    tried = f'"{effects[0].id}")'
    rest = {who: [n for n in notes if not n.endswith(tried)] for who, notes in report.not_simulated.items()}
    return replace(report, not_simulated={who: notes for who, notes in rest.items() if notes})


def _answer(effects: list[RuleEffect], side: str, result: Comparison) -> str:
    if len(effects) == 1:
        return _in_a_sentence(effects[0], side, result.is_round_robin)
    verdicts = Counter(each.verdict for each in effects)
    counts = listed(f"{count} had {VERDICTS[verdict]}" for verdict, count in verdicts.most_common())
    first = f" {_in_a_sentence(effects[0], side, result.is_round_robin)}" if verdicts["real"] else ""
    return f"Of {len(effects)} changes, {counts}.{first}"


def _in_a_sentence(effect: RuleEffect, side: str, is_round_robin: bool) -> str:
    if effect.verdict == "never came up":
        return f"{effect.name} never came up in {counted(effect.fights, 'fight')}."
    side = effect.gainer if is_round_robin else side
    wins = effect.wins[side]
    if effect.verdict == "within the noise":
        span = f"{signed(100 * wins.low)} to {signed(100 * wins.high)} points"
        return f"{effect.name} came up, but its effect is within the noise: {span} for {side}."
    if wins.is_real:
        verb, after = "raises" if wins.change > 0 else "lowers", min(max(wins.before + wins.change, 0), 1)
        span = f"from {percent(wins.before)} to {percent(after)}"
        return f"{effect.name} {verb} the chance that {side} win by {_points(wins.change)}, {span}."
    what = _what_moved(effect)[1]
    return f"{effect.name} changes {what}, but the chance that {side} win moves by no more than the noise."


def _what_moved(effect: RuleEffect) -> tuple[str, str]:
    """For a real effect that leaves a side's wins alone: in short, and in full."""
    changes = {
        ("rounds", "the length of the fight"): [effect.rounds],
        ("deaths", "the chance of a death"): list(effect.deaths.values()),
        ("damage", "who deals the damage"): list(effect.dealt.values()),
        ("who falls", "who falls"): list(effect.standing.values()),
        ("other wins", "the other sides' chances"): list(effect.wins.values()),
    }
    return next(words for words, found in changes.items() if any(each.is_real for each in found))


def _fired(effect: RuleEffect) -> str:
    """Times a fight or, for a ruling, the share of fights that it changed."""
    rate = effect.fired / effect.fights
    if not effect.adds_rules:
        return percent(rate, 0)
    return f"{rate:,.0f}" if rate >= 10 else f"{Decimal(f'{rate:.2g}'):f}"


def _summary(effects: list[RuleEffect], side: str | None) -> Section:
    """With no side, each row is about the side that gains most."""
    rows, intervals = [], {}
    for effect in effects:
        who = side or effect.gainer
        wins, is_known = effect.wins[who], effect.verdict != "never came up"
        gainer = who if wins.is_real else ""
        numbers = [
            _change(wins, with_margin=True),
            _change(effect.deaths[who]) if side else gainer,
            _change(effect.rounds, 1, 2),
            signed(effect.rolls.change),
            _fired(effect),
        ]
        verdict = effect.verdict.removeprefix("within the ")
        if verdict == "real":
            verdict += f": {'wins' if wins.is_real else _what_moved(effect)[0]}"
        rows.append([effect.name, verdict, *(each if is_known else "" for each in numbers)])
        if is_known:
            intervals[effect.name] = Estimate(100 * wins.change, 100 * wins.low, 100 * wins.high)
    or_else = (
        "" if all(each.adds_rules for each in effects) else " or, in percent, the fights that it changed"
    )
    real = frozenset(each.name for each in effects if each.wins[side or each.gainer].is_real)
    return Section(
        ("Rule", "Effect", ">Wins", ">Deaths" if side else "Who gains", ">Rounds", ">Rolls", ">Fired"),
        rows,
        f"Wins and deaths for {side}" if side else "",
        [f"Rolls are the extra rolls in a round. Fired is times a fight{or_else}."],
        Intervals(f"Change in the chance that {side} win, in points", intervals, real)
        if side and intervals
        else None,
    )


def _by_side(effects: list[RuleEffect]) -> Section:
    """With two sides, one's gain is the other's loss."""
    sides, real = list(effects[0].wins), [each for each in effects if each.verdict == "real"]
    if len(sides) < 3 or not real:
        return Section()
    widest = max(each.size for each in real) or 1
    values = [[0.5 + each.change / widest / 2 for each in effect.wins.values()] for effect in real]
    words = [[_change(each) for each in effect.wins.values()] for effect in real]
    return Section(
        ("Rule", *(f">{side}" for side in sides)),
        [[effect.name, *map(Shaded, words[n], values[n])] for n, effect in enumerate(real)],
        "Change in each side's chance to win",
        chart=HeatMap("Points", {"Rule": [each.name for each in real], "Side": sides}, values, words),
    )


def _in_detail(effect: RuleEffect, is_round_robin: bool) -> list[Section]:
    how_often = "It fired {} times a fight." if effect.adds_rules else "It changed {} of the fights."
    fired = how_often.format(_fired(effect)) if effect.fired else ""
    notes = [" ".join(filter(None, [f"{effect.verdict.capitalize()}.", effect.note, fired]))]
    if effect.verdict == "never came up":
        return [Section(title=effect.name, notes=notes)]
    chances = {f"Victory for {side}": each for side, each in effect.wins.items()}
    chances |= {f"A death among {side}": each for side, each in effect.deaths.items()}
    amounts = {"Rounds": effect.rounds, "Rolls a round": effect.rolls}
    rows = [(name, percent(each.before), _change(each, with_margin=True)) for name, each in chances.items()]
    rows += [(name, f"{each.before:.2f}", _change(each, 1, 2, True)) for name, each in amounts.items()]
    intervals = {
        name: Estimate(100 * each.change, 100 * each.low, 100 * each.high) for name, each in chances.items()
    }
    real = frozenset(name for name, each in chances.items() if each.is_real)
    fighters = [
        (who, _change(each, with_margin=True), _change(effect.dealt[who], 1, with_margin=True))
        for who, each in sorted(effect.standing.items(), key=lambda each: -each[1].change)
    ]
    return [
        Section(
            ("", ">Without", ">Change"),
            rows,
            effect.name,
            notes,
            Intervals("Change, in points", intervals, real),
        ),
        Section(("Who gains", ">Left standing", ">Damage dealt"), [] if is_round_robin else fighters),
    ]


def _maneuvers(effects: list[RuleEffect]) -> Section:
    flagged = {habit.maneuver: habit for effect in effects for habit in effect.maneuvers if habit.flag}
    return Section(
        title="Maneuvers that leave no real choice here",
        notes=[
            f"{each.maneuver} is {each.flag}: taken {each.taken:,} of {each.open:,} times."
            for each in flagged.values()
        ],
    )


def _pairs(result: Comparison) -> Section:
    names = {each.id: each.name for each in result.rules}
    notes = [
        f"{listed(names[id] for id in each.rules)} give {each.side} "
        f"{signed(100 * each.together)} points together, "
        f"against {listed(signed(100 * part) for part in each.apart)} apart."
        for each in result.pairs
    ]
    tried = f"{counted(result.pairs_tried, 'pair')} of the strongest rules tried"
    return Section(
        title="Pairs that do more together than apart",
        notes=[*notes, f"{tried}{'.' if notes else ', and none does.'}"] if result.pairs_tried else [],
    )


def _data(result: Comparison) -> Iterator[dict[str, str | float | None]]:
    for effect in result.rules:
        groups = {
            "wins": effect.wins,
            "any death": effect.deaths,
            "rounds": {"": effect.rounds},
            "rolls a round": {"": effect.rolls},
            "left standing": effect.standing,
            "damage dealt": effect.dealt,
        }
        for what, changes in groups.items():
            for who, each in changes.items():
                yield {
                    "rule": effect.id,
                    "verdict": effect.verdict,
                    "fired a fight" if effect.adds_rules else "share of fights changed": effect.fired
                    / effect.fights,
                    "what": what,
                    "who": who,
                    "without": each.before,
                    "change": each.change,
                    "low": each.low,
                    "high": each.high,
                    "real": "yes" if each.is_real else "no",
                }
