"""A live fight, laid out for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil

from rich.console import Console
from rich.text import Text

from fracas.analysis.odds import AttackOdds
from fracas.core.choices import Amount, Scale
from fracas.core.events import tell_modifiers
from fracas.core.purposes import AIMING, Purpose
from fracas.core.short_names import in_runs
from fracas.core.words import counted, printable, slug
from fracas.play.history.journal import Entry
from fracas.play.history.log import Line
from fracas.play.parsing.completion import extra_words
from fracas.play.stepping.questions import DecisionQuestion, RollQuestion
from fracas.play.views.forecast import Forecast
from fracas.play.views.prompts import Prompt
from fracas.play.views.table_view import FighterView, TableView
from fracas.reports import terminal
from fracas.reports.story import INDENTS
from fracas.reports.terminal import bar, percent, show_left_out, table

MOST_OPTIONS = 14
MOST_EXTRAS = 4
WORTH_A_WORD = 0.005


def say(out: Console, words: str, style: str = "", indent: int = 0, hang: int = 2) -> None:
    """Any of it may be a user's text, or come from an imported file."""
    terminal.say(out, printable(words), style, indent, hang)


def show_lines(out: Console, lines: Iterable[Line]) -> None:
    for line in lines:
        if line.level == "heading":
            out.print()
        style = {"heading": "bold cyan", "detail": "dim", "action": ""}[line.level]
        say(out, line.text, style, INDENTS[line.level], hang=4)


def in_a_sentence(odds: AttackOdds, least: float = 0) -> str:
    """With each effect whose chance is over `least`."""
    effects = [f"{name.replace('_', ' ')} {percent(p, 0)}" for name, p in odds.effects.items() if p > least]
    damage = [f"mean damage {float(odds.mean_damage):,.1f}"] * bool(odds.mean_damage or not effects)
    return ", ".join([f"hits {percent(odds.hit, 0)}", *damage, *effects])


def _show_scale(out: Console, scale: Scale) -> None:
    reached, bought = [*scale.chances(), 0], scale.chances(scale.purse)
    width = max(len(band.result) for band in scale.bands)
    for n, band in enumerate(scale.bands):
        if chance := reached[n] - reached[n + 1]:
            faces = f"{101 - reached[n]}" + f"-{100 - reached[n + 1]}" * (chance > 1)
            say(out, f"{band.name:<6} {faces:>7}  {band.result:<{width}} {chance:>3}%", indent=2)
    gains = [f"{band.name} {bought[n]}%" for n, band in enumerate(scale.bands) if bought[n] > reached[n]]
    if gains:
        say(out, f"With up to {scale.purse:,} {scale.purse_name}, at least: {', '.join(gains)}.", indent=2)


def show_prompt(out: Console, prompt: Prompt, unit: str, odds: AttackOdds | None, left_out: str = "") -> None:
    question = prompt.question
    out.print()
    if isinstance(question, RollQuestion):
        _show_roll(out, question, unit)
    else:
        _show_decision(out, question)
    enter = f"Enter: {prompt.suggestion}."
    if odds is not None and question.key.purpose in AIMING:
        say(out, f"{enter} It {in_a_sentence(odds, WORTH_A_WORD)}.", indent=2)
        enter = ""
    elif odds is not None:
        say(out, f"{odds.query.attack} on {odds.query.target} {in_a_sentence(odds, WORTH_A_WORD)}.", indent=2)
    if left_out:
        say(out, left_out, "yellow", 2)
    if hints := " ".join(filter(None, [enter, _other_ways(prompt)])):
        say(out, hints, "dim", 2)


def _other_ways(prompt: Prompt) -> str:
    """Only what is likely to be wanted. A question mark shows the rest."""
    question = prompt.question
    if prompt.roller:
        return f"A roll typed now is {prompt.roller}'s."
    if question.key.purpose == Purpose.INITIATIVE:
        return '"init" does so for everyone left.'
    if isinstance(question, DecisionQuestion):
        extras = extra_words(prompt) if question.key.purpose == Purpose.ACTION else []
        more = ['more with "?"'] * (len(extras) > MOST_EXTRAS)
        return f"Also: {', '.join([*extras[:MOST_EXTRAS], *more]).lower()}." if extras else ""
    for extra in prompt.extras:
        if prompt.roll_words.is_spending(extra.question.key.purpose):
            points = prompt.roll_words.points
            return (
                f"{points} is announced."
                if extra.answer == "yes"
                else f'To spend {points}: "{points.lower()}", and then the roll.'
            )
    if question.is_a_card:
        return "Or name the card."
    if len(question.roll.sides) > 1:
        return "Or type each die" + ", or their sum with nothing added" * question.roll.is_a_sum + "."
    return ""


def _show_roll(out: Console, question: RollQuestion, unit: str) -> None:
    key, modifiers = question.key, tell_modifiers(question.modifiers or (), unit)[2:]
    if question.scale is None:
        say(out, question.prompt + (f", {modifiers}" if modifiers else ""), "bold yellow")
        return
    why = f" ({modifiers})" if modifiers else ""
    say(
        out,
        f"{key.fighter}: roll {key.dice} for {key.purpose}. {question.scale.title}{why}",
        "bold yellow",
    )
    _show_scale(out, question.scale)


def _show_decision(out: Console, question: DecisionQuestion) -> None:
    say(out, question.prompt, "bold yellow")
    if isinstance(question.decision, Amount):
        say(out, f"From {question.decision.least} to {question.decision.most}.", indent=2)
    else:
        more = [f"and {len(question.options) - MOST_OPTIONS} more"] * (len(question.options) > MOST_OPTIONS)
        say(out, ", ".join([*question.options[:MOST_OPTIONS], *more]), indent=2)


def show_view(out: Console, view: TableView, is_brief: bool = False) -> None:
    """A brief one comes under the log's own heading, and gives look-alikes one row."""

    def looks(each: FighterView) -> tuple[str, float, str, str]:
        mark = ">" if each.is_acting else "-" if each.has_acted else ""
        share = min((gauge.left / gauge.full for gauge in each.gauges), default=0)
        state = filter(None, [each.condition or each.status, each.place, *each.effects, *each.marks])
        style = "bold" if each.is_acting else "" if each.status == "standing" else "dim"
        return mark, min(share, 1), printable("; ".join(state)), style

    out.print()
    rows = table("", "", "", "", headed=False)
    for (mark, share, state, style), alike in groupby(view.fighters, looks):
        names = [printable(each.name) for each in alike]
        for name in in_runs(names) if is_brief else names:
            rows.add_row(mark, Text(name), bar(out, share, 6), Text(state), style=style)
    if not is_brief:
        say(out, view.result or f"Round {view.round}", "bold cyan")
    out.print(rows)


def show_forecast(out: Console, forecast: Forecast) -> None:
    wins = sorted([*forecast.wins.items(), ("a draw", forecast.draws)], key=lambda each: -each[1].p)
    odds = ", ".join(f"{side} {percent(each.p, 0)}" for side, each in wins if each.count)
    margin = max(max(each.high - each.p, each.p - each.low) for _, each in wins)
    out.print()
    say(out, f"{odds[0].upper()}{odds[1:]}, ending about round {forecast.mean_rounds:.0f}.", "bold")
    show_left_out(out, forecast.left_out)
    within = counted(ceil(margin * 100), "point")
    say(out, f"From {counted(forecast.fights, 'fight')} left to tactics, to within {within}.", "dim")
    rows = table("Fighter", ">Ends down", ">Dies")
    for name, death in forecast.deaths.items():
        fall = forecast.falls.get(name)
        if death.count or (fall and fall.count):
            rows.add_row(
                printable(name), percent(fall.p, 0) if fall else "", percent(death.p) if death.count else ""
            )
    if rows.rows:
        out.print(rows)


def show_history(out: Console, entries: Sequence[Entry]) -> None:
    rows = table(">Entry", "Asked", "Said")
    for entry in entries:
        if entry.number:
            asked = (
                f"{entry.asked.fighter}, {entry.asked.purpose}"
                if entry.asked and not entry.is_a_command
                else ""
            )
            rows.add_row(str(entry.number), printable(asked), printable(entry.text) or "(Enter)")
    out.print(rows)


def show_passed_over(out: Console, options: Sequence[DecisionQuestion]) -> None:
    rows = table("Went by unasked", "To take it")
    for each in options:
        answers = " | ".join(each.worth_saying) or "N"
        line = f"late {slug(each.key.fighter)} {slug(each.key.purpose)} {answers}"
        rows.add_row(printable(each.prompt), printable(line))
    if options:
        out.print(rows)
    else:
        say(out, 'No option went by unasked in the last entry. "undo" goes back to an earlier one.')


def show_changes(out: Console, changes: dict[str, tuple[str, str]], entries_left: int) -> None:
    """Until every later entry has been played again, the two courses are at different moments."""
    out.print()
    if entries_left:
        later = f"{entries_left:,} later {'entry' if entries_left == 1 else 'entries'}"
        say(out, f"The correction needs a new answer. Give it, to go on with the {later}.", "bold")
        say(out, f'"accept" stops here and drops the {later}. "reject" goes back.', "yellow")
        return
    title = "With this correction and the same dice:" if changes else "Nobody would be any different."
    say(out, title, "bold")
    for name, (before, after) in changes.items():
        say(out, f"{name}: {after} (was {before})", indent=2)
    say(out, '"accept" keeps the correction, and "reject" goes back.', "yellow")
