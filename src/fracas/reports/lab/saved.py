"""A report as a file: one page that needs nothing else, a spreadsheet, or Markdown."""

from __future__ import annotations

import csv
import io
import re
from base64 import b64encode
from collections.abc import Callable, Sequence

from markupsafe import Markup

from fracas.reports.lab.report import Bar, Cell, Chart, HeatMap, Report, Shaded
from fracas.reports.pages import render

# A spreadsheet would take text that starts so for a formula.
FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def as_fragment(report: Report) -> Markup:
    return Markup(
        render(
            "report.html.jinja",
            report=report,
            image=_image,
            Bar=Bar,
            Shaded=Shaded,
            HeatMap=HeatMap,
            is_a=isinstance,
        )
    )


def as_page(title: str, fragment: Markup) -> str:
    return render("report_page.html.jinja", title=title, body=fragment)


def as_html(report: Report) -> str:
    return as_page(report.title, as_fragment(report))


def style() -> Markup:
    """For a page that holds a fragment."""
    return Markup(render("report.css"))


def _image(chart: Chart) -> str:
    from fracas.reports.lab.charts import as_svg

    return f"data:image/svg+xml;base64,{b64encode(as_svg(chart).encode()).decode()}"


def as_csv(report: Report) -> bytes:
    """With the mark by which Excel knows UTF-8. Each row says what is left out, so that sorting keeps it."""
    caveat = {"left out": report.left_out} if report.left_out else {}
    columns = [*dict.fromkeys(key for row in report.data for key in row), *caveat]
    data = [row | caveat for row in report.data]
    rows: list[Sequence[object]] = [columns, *([row.get(key) for key in columns] for row in data)]
    csv.writer(text := io.StringIO()).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def as_markdown(report: Report) -> str:
    blocks = [
        f"# {_escaped(report.title)}",
        f"**{_escaped(report.answer)}**",
        *[_escaped(report.left_out)] * bool(report.left_out),
        _escaped(" ".join(report.facts)),
    ]
    for section in report.sections:
        blocks += [f"## {_escaped(section.title)}"] * bool(section.title)
        if section.rows:
            shown = [place for place, cell in enumerate(section.rows[0]) if not isinstance(cell, Bar)]
            rows = [
                [_escaped(row[place]) for place in shown]
                for row in ([c.removeprefix(">") for c in section.columns], *section.rows)
            ]
            rows.insert(1, ["--:" if section.columns[place][:1] == ">" else "---" for place in shown])
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        blocks += map(_escaped, section.notes)
    blocks += [
        _escaped(f"Not simulated for {name}: {'; '.join(notes)}")
        for name, notes in report.not_simulated.items()
    ]
    return "\n\n".join(blocks) + "\n"


def _escaped(cell: Cell) -> str:
    words = cell.words if isinstance(cell, Shaded) else str(cell)
    return re.sub(r"[\\`*_\[\]<>|&#~$]", r"\\\g<0>", words.strip())


WRITERS: dict[str, Callable[[Report], str | bytes]] = {".html": as_html, ".csv": as_csv, ".md": as_markdown}
