"""A live fight, laid out for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from fracas.analysis.odds import AttackOdds
from fracas.core.choices import Amount, Scale
from fracas.core.events import tell_modifiers
from fracas.core.words import counted, printable
from fracas.play.completion import extra_words
from fracas.play.forecast import Forecast
from fracas.play.journal import Entry
from fracas.play.log import Line
from fracas.play.prompts import Prompt
from fracas.play.questions import DecisionQuestion, RollQuestion
from fracas.play.views import TableView
from fracas.reports.story import INDENTS
from fracas.reports.terminal import bar, percent, say, table

MOST_OPTIONS = 14


def show_lines(out: Console, lines: Iterable[Line]) -> None:
    for line in lines:
        if line.level == "heading":
            out.print()
        style = {"heading": "bold cyan", "detail": "dim", "action": ""}[line.level]
        say(out, printable(line.text), style, INDENTS[line.level], hang=4)


def in_a_sentence(odds: AttackOdds) -> str:
    effects = [f"{name.replace('_', ' ')} {percent(p, 0)}" for name, p in odds.effects.items() if p]
    return ", ".join(
        [f"hits {percent(odds.hit, 0)}", f"mean damage {float(odds.mean_damage):,.1f}", *effects]
    )


def _show_scale(out: Console, scale: Scale) -> None:
    reached, bought = [*scale.chances(), 0], scale.chances(scale.purse)
    rows = table("", ">", "", ">", "", headed=False)
    for n, band in enumerate(scale.bands):
        if reached[n] > reached[n + 1]:
            gain = f"{scale.purse_name} makes this or better {bought[n]}%"
            faces = f"{101 - reached[n]}-{100 - reached[n + 1]}"
            chance = f"{reached[n] - reached[n + 1]}%"
            rows.add_row(
                f"  {band.name}", faces, band.result, chance, Text(gain * (bought[n] > reached[n]), "dim")
            )
    out.print(rows)


def show_prompt(out: Console, prompt: Prompt, unit: str, odds: AttackOdds | None) -> None:
    question = prompt.question
    out.print()
    if isinstance(question, RollQuestion):
        _show_roll(out, question, unit)
    else:
        _show_decision(out, question)
    if odds is not None:
        say(out, f"{odds.query.attack} on {odds.query.target} {in_a_sentence(odds)}.", indent=2, hang=2)
    extras = extra_words(prompt)
    also = f"  Also: {', '.join(extras).lower()}." if extras else ""
    if question.key.purpose == "initiative":
        also += '  "init NAME 45 NAME 80" gives some, and rolls the rest.'
    say(out, f"Enter: {prompt.suggestion}.{also}", "dim", 2, hang=2)


def _show_roll(out: Console, question: RollQuestion, unit: str) -> None:
    key, modifiers = question.key, tell_modifiers(question.modifiers or (), unit)[2:]
    if question.scale is None:
        say(out, question.prompt + (f", {modifiers}" if modifiers else ""), "bold yellow", hang=2)
        return
    why = f" ({modifiers})" if modifiers else ""
    say(
        out,
        f"{key.fighter}: roll {key.dice} for {key.purpose}. {question.scale.title}{why}",
        "bold yellow",
        hang=2,
    )
    _show_scale(out, question.scale)


def _show_decision(out: Console, question: DecisionQuestion) -> None:
    say(out, question.prompt, "bold yellow", hang=2)
    if isinstance(question.decision, Amount):
        say(out, f"From {question.decision.least} to {question.decision.most}.", indent=2)
    else:
        more = [f"and {len(question.options) - MOST_OPTIONS} more"] * (len(question.options) > MOST_OPTIONS)
        say(out, ", ".join([*question.options[:MOST_OPTIONS], *more]), indent=2, hang=2)


def show_view(out: Console, view: TableView) -> None:
    out.print()
    rows = table("", "Fighter", "", "State")
    for each in view.fighters:
        mark = ">" if each.is_acting else "-" if each.has_acted else ""
        share = min((gauge.left / gauge.full for gauge in each.gauges), default=0)
        state = "; ".join(
            filter(None, [each.condition or each.status, each.place, *each.effects, *each.marks])
        )
        style = "bold" if each.is_acting else "" if each.status == "standing" else "dim"
        rows.add_row(
            mark, Text(printable(each.name)), bar(out, min(share, 1), 6), Text(printable(state)), style=style
        )
    say(out, view.result or f"Round {view.round}", "bold cyan")
    out.print(rows)


def show_forecast(out: Console, forecast: Forecast) -> None:
    wins = sorted([*forecast.wins.items(), ("a draw", forecast.draws)], key=lambda each: -each[1].p)
    odds = ", ".join(f"{side} {percent(each.p, 0)}" for side, each in wins if each.count)
    margin = max(each.high - each.low for _, each in wins) / 2
    out.print()
    say(out, f"{odds[0].upper()}{odds[1:]}, ending about round {forecast.mean_rounds:.0f}.", "bold")
    say(
        out,
        f"From {counted(forecast.fights, 'fight')} left to tactics, to within {margin * 100:.0f} points.",
        "dim",
    )
    rows = table("Fighter", ">Ends down", ">Dies")
    for name, death in forecast.deaths.items():
        fall = forecast.falls.get(name)
        if death.count or (fall and fall.count):
            rows.add_row(name, percent(fall.p, 0) if fall else "", percent(death.p) if death.count else "")
    if rows.rows:
        out.print(rows)


def show_history(out: Console, entries: Sequence[Entry]) -> None:
    rows = table(">Entry", "Asked", "Said")
    for entry in entries:
        if entry.number:
            asked = (
                f"{entry.asked.fighter}, {entry.asked.purpose}"
                if entry.asked and not entry.is_an_order
                else ""
            )
            rows.add_row(str(entry.number), asked, printable(entry.text) or "(Enter)")
    out.print(rows)


def show_changes(out: Console, changes: dict[str, tuple[str, str]], entries_left: int) -> None:
    out.print()
    so_far = " so far" if entries_left else ""
    say(
        out,
        f"With this correction and the same dice{so_far}:"
        if changes
        else f"Nobody would be any different{so_far}.",
        "bold",
    )
    for name, (before, after) in changes.items():
        say(out, f"{name}: {after} (was {before})", indent=2, hang=2)
    if entries_left:
        later = counted(entries_left, "later entry").replace("entrys", "entries")
        say(
            out,
            f"The new course needs an answer that the old one did not. Give it, to play the {later} again.",
            "yellow",
        )
    say(
        out,
        f'"accept" keeps the correction{" and drops them" * bool(entries_left)}, and "reject" goes back.',
        "yellow",
    )
