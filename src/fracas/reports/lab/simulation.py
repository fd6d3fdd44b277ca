"""Who wins a whole fight, sampled or exactly."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from fracas.analysis.highlights import Highlight
from fracas.analysis.intervals import Chance, chance
from fracas.analysis.simulation import Simulation
from fracas.analysis.whole_fight import Exactly, ExactOdds, SampledOdds
from fracas.core.sheets import Encounter
from fracas.core.words import counted, listed
from fracas.reports.lab.numbers import chance_in_words, mean_in_words
from fracas.reports.lab.report import Bar, Bars, Report, Section, report_on
from fracas.reports.terminal import percent

MOST_BARS = 14
EXACT_PLACES = 4


def _in_words(estimate: Chance | Exactly) -> str:
    return chance_in_words(estimate) if isinstance(estimate, Chance) else percent(estimate.p, EXACT_PLACES)


def _outcomes(result: Simulation | ExactOdds) -> dict[str, Chance | Exactly]:
    return {**{f"Victory for {side}": wins for side, wins in result.wins.items()}, "A draw": result.draws}


def _likeliest(result: Simulation | ExactOdds) -> tuple[str, float]:
    return max(((name, each.p) for name, each in _outcomes(result).items()), key=lambda each: each[1])


def simulation_report(result: Simulation, encounter: Encounter, name: str) -> Report:
    outcome, p = _likeliest(result)
    facts = [
        f"{result.why} So its odds are not exact." if isinstance(result, SampledOdds) else "",
        "Stopped early." if result.interrupted else "",
        result.failure,
        f"Sampled with seed {result.seed}, on the {'compiled' if result.compiled else 'uncompiled'} engine.",
    ]
    fighters, uses = (
        result.fighters.items(),
        [(rule.name, result.rules[rule.id]) for rule in encounter.house_rules],
    )
    sections = [
        _outcome_table(result, "Chance (95% interval)"),
        _length_table(
            result.lengths,
            lambda p: chance(round(p * result.fights), result.fights),
            mean_in_words(result.rounds, 2),
        ),
        Section(
            ("Fighter", "Knocked out", "Dies"),
            [(who, chance_in_words(each.knocked_out), chance_in_words(each.dead)) for who, each in fighters],
        ),
        Section(
            ("Fighter", "Flees"),
            [(who, chance_in_words(each.fled)) for who, each in fighters if each.fled.count],
        ),
        Section(
            ("Fighter", "Side", ">Mean damage dealt", ">Mean damage taken"),
            [
                (who, each.side, mean_in_words(each.dealt), mean_in_words(each.taken))
                for who, each in fighters
            ],
        ),
        Section(
            ("House rule", ">Times a fight", "Fights in which it fired"),
            [
                (
                    rule,
                    f"{use.fired / result.fights:,.2f}",
                    chance_in_words(use.fights) if use.fired else "never",
                )
                for rule, use in uses
            ],
        ),
        Section(
            ("Story", ">Fight", "What happens"),
            [
                (kind.capitalize(), str(each.number), story_in_words(each))
                for kind, each in result.stories.items()
            ],
        ),
    ]
    fates = {"knocked out": {who: each.knocked_out for who, each in fighters}}
    answer = f"{outcome} in {percent(p)} of {counted(result.fights, 'fight')}."
    return report_on(encounter, name, answer, facts, sections, _data(result, fates))


def exact_report(result: ExactOdds, encounter: Encounter, name: str) -> Report:
    outcome, p = _likeliest(result)
    fighters = result.fighters.items()
    sections = [
        _outcome_table(result, "Chance"),
        _length_table(result.lengths, Exactly, f"{result.mean_rounds:.{EXACT_PLACES}f}"),
        Section(
            ("Fighter", "Ends down", "Dies"),
            [(who, _in_words(each.down), _in_words(each.dead)) for who, each in fighters],
        ),
    ]
    length = f"The fight lasts {result.mean_rounds:.1f} rounds on average."
    answer = f"{outcome} has a chance of {percent(p, 2)}. {length}"
    facts = [f"Exact, over all {counted(result.states, 'state')} that the fight can reach."]
    fates = {"ends down": {who: each.down for who, each in fighters}}
    return report_on(encounter, name, answer, facts, sections, _data(result, fates))


def story_in_words(story: Highlight) -> str:
    end = f"{story.winner} win in round {story.rounds}, with {percent(story.left, 0)} of their strength left"
    dead = listed(story.dead) if 0 < len(story.dead) <= 4 else counted(len(story.dead), "fighter")
    fate = f"; {dead} {'dies' if len(story.dead) == 1 else 'die'}" if story.dead else ""
    return f"{end if story.winner else f'a draw in round {story.rounds}'}{fate}"


def _outcome_table(result: Simulation | ExactOdds, heading: str) -> Section:
    deaths = {f"A death among {side}": each for side, each in result.deaths.items()}
    rows = {**_outcomes(result), **deaths}
    return Section(
        ("Outcome", heading, ""),
        [(name, _in_words(each), Bar(each.p)) for name, each in rows.items()],
        chart=Bars("Outcome", {name: each.p for name, each in rows.items()}),
    )


def _length_table(
    lengths: Mapping[int, Chance | Exactly], estimate: Callable[[float], Chance | Exactly], mean: str
) -> Section:
    bands = _length_bands({length: each.p for length, each in lengths.items()})
    tallest = max(bands.values())
    rows = [(label, _in_words(estimate(p)), Bar(p / tallest)) for label, p in bands.items()]
    return Section((">Rounds", "Chance", ""), [*rows, ("Mean", mean, Bar(0))], chart=Bars("Rounds", bands))


def _length_bands(chances: dict[int, float]) -> dict[str, float]:
    """Even bands over all but the longest half percent of fights, which share the last bar."""
    first, longest = min(chances), max(chances)
    last, beyond = longest, 0.0
    while (beyond := beyond + chances.get(last, 0)) < 0.005:
        last -= 1
    width = (last - first) // MOST_BARS + 1
    spans = [(start, min(start + width - 1, longest)) for start in range(first, last + 1, width)]
    spans += [(spans[-1][1] + 1, longest)] * (spans[-1][1] < longest)
    return {
        f"{low}-{high}" if high > low else f"{low}": min(
            sum(chances.get(n, 0) for n in range(low, high + 1)), 1
        )
        for low, high in spans
    }


def _data(
    result: Simulation | ExactOdds, fates: Mapping[str, Mapping[str, Chance | Exactly]]
) -> list[dict[str, str | float | None]]:
    groups: dict[str, Mapping[str, Chance | Exactly]] = {
        "wins": result.wins,
        "draw": {"": result.draws},
        "any death": result.deaths,
        **fates,
        "dies": {who: each.dead for who, each in result.fighters.items()},
        "ends in": {f"round {length}": each for length, each in result.lengths.items()},
    }
    return [
        {
            "what": what,
            "who or when": who,
            "chance": each.p,
            **{end: getattr(each, end, each.p) for end in ("low", "high")},
        }
        for what, estimates in groups.items()
        for who, each in estimates.items()
    ]
