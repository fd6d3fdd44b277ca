"""A report in a terminal."""

from __future__ import annotations

from rich.console import Console
from rich.text import Text

from fracas.reports.lab.report import Bar, Cell, Report, Shaded
from fracas.reports.terminal import bar, say, show_left_out, show_notes, table

LIGHTEST, DARKEST = (240, 245, 252), (96, 156, 214)


def show_report(out: Console, report: Report) -> None:
    say(out, report.answer, "bold")
    show_left_out(out, report.left_out)
    say(out, " ".join([f"{report.title.rstrip('.')}.", *report.facts]), "dim")
    for section in report.sections:
        out.print()
        if section.title:
            say(out, section.title, "bold cyan")
        if section.rows:
            shown = table(*section.columns)
            for row in section.rows:
                shown.add_row(*(_cell(out, each) for each in row))
            out.print(shown)
        for note in section.notes:
            say(out, note)
    show_notes(out, report.not_simulated)


def _cell(out: Console, cell: Cell) -> Text:
    if isinstance(cell, Bar):
        return bar(out, cell.share, min(24, out.width // 5))
    if isinstance(cell, Shaded):
        color = (
            round(light + (dark - light) * cell.share) for light, dark in zip(LIGHTEST, DARKEST, strict=True)
        )
        return Text(cell.words, f"black on rgb({','.join(map(str, color))})")
    return Text(cell)
