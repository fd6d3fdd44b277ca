"""What all terminal reports share."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fracas.core.left_out import notes_of
from fracas.core.sheets import Encounter
from fracas.core.words import listed, printable

EIGHTHS = " ▏▎▍▌▋▊▉"
WIDEST_PROSE = 120
MOST_WOUNDED = 8


def console(stderr: bool = False) -> Console:
    """Markup and emoji codes are off, so that a name like "[red]" stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def paragraph(out: Console, words: str, style: str = "", indent: int = 0, hang: int = 0) -> Text:
    width = max(min(out.width, WIDEST_PROSE), 30)
    lines = textwrap.wrap(
        words,
        width,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hang),
        break_on_hyphens=False,
    )
    return Text("\n".join(lines), style)


def say(out: Console, words: str, style: str = "", indent: int = 0, hang: int = 0) -> None:
    out.print(paragraph(out, words, style, indent, hang), soft_wrap=True)


def table(*columns: str, headed: bool = True) -> Table:
    """A column whose heading starts with ">" is set to the right."""
    made = Table(box=box.SIMPLE_HEAD if headed else None, show_header=headed, show_edge=False, pad_edge=False)
    for column in columns:
        made.add_column(
            column.removeprefix(">"), justify="right" if column[:1] == ">" else "left", overflow="fold"
        )
    return made


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Never rounds to 0% what can happen, nor to 100% what can fail."""
    value = float(chance) * 100
    if chance in (0, 1):
        return f"{value:.0f}%"
    nearest_end = min(value, float(1 - chance) * 100)
    if nearest_end < 0.5 * 10**-places:
        places = -Decimal(f"{nearest_end:.0e}").adjusted()
    return f"{value:.{places}f}%"


def bar(out: Console, share: float, width: int = 24) -> Text:
    whole, part = divmod(round(share * width * 8), 8)
    drawn = "#" * whole if out.options.ascii_only else ("█" * whole + EIGHTHS[part]).rstrip()
    return Text(drawn, "cyan")


def _wounds_brought(encounter: Encounter) -> str:
    worn = {n for n, sheet in enumerate(encounter.fighters) if sheet.carries or sheet.starts != "standing"}
    if not worn:
        return ""
    told = [
        f"{each.name} ({each.condition()})"
        for each in encounter.fight().participants
        if each.sheet_number in worn
    ]
    more = [f"{len(told) - MOST_WOUNDED} more"] * (len(told) > MOST_WOUNDED)
    return f"Not starting fresh: {listed([*told[:MOST_WOUNDED], *more])}."


def facts_of(encounter: Encounter) -> list[str]:
    rules = [rule.name for rule in encounter.house_rules]
    house_rules = f"House rules: {listed(rules)}." if rules else ""
    preset = f"The {encounter.preset} preset." if encounter.preset else ""
    return [
        preset,
        house_rules,
        _wounds_brought(encounter),
        encounter.supplied and f"{encounter.supplied} See `fracas rules {encounter.system}`.",
    ]


def show_heading(out: Console, encounter: Encounter, name: str, facts: Iterable[str] = ()) -> None:
    say(out, encounter.title or name, "bold")
    if line := " ".join(filter(None, [*facts, *facts_of(encounter)])):
        say(out, line, "dim")


def show_left_out(out: Console, sentence: str) -> None:
    """It goes directly under the figure that it qualifies."""
    if sentence:
        say(out, sentence, "yellow")


def show_not_simulated(out: Console, encounter: Encounter) -> None:
    show_notes(out, notes_of(encounter))


def show_notes(out: Console, not_simulated: dict[str, list[str]]) -> None:
    if not_simulated:
        out.print()
        say(out, "Not simulated", "bold yellow")
        for name, notes in not_simulated.items():
            say(out, printable(f"{name}: {'; '.join(notes)}"), indent=2, hang=2)
