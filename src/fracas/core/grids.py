"""Rows and columns as spreadsheets save them: any delimiter, and a title above the header."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.core.errors import BadInput

DELIMITERS = ",;\t|"
DEEPEST_HEADER = 50
TALLEST_HEADER = 10
LONGEST_HEADER = 5000
# A last row of our own. A quote that is never closed swallows it.
END = "\ufffe"


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Merges:
    """What merged cells hold, beyond the first of each. Rows and columns are numbered from 1."""

    down: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row, and then by column."""
    across: dict[int, dict[int, str]] = field(default_factory=dict)
    """By column, and then by row."""

    def add(self, text: str, top: int, left: int, below: Iterable[int], beside: Iterable[int]) -> None:
        for row in below:
            self.down.setdefault(row, {})[left] = text
        for column in beside:
            self.across.setdefault(column, {})[top] = text


class Grid(NamedTuple):
    """Empty rows are left out."""

    above: list[Row]
    header: Row
    rows: list[Row]
    shared: Mapping[int, Mapping[int, str]] = {}
    """The cells that a row shares with an earlier one, by its number and their column."""

    def in_full(self, row: Row) -> Row:
        """The row with the cells that it shares."""
        if not (shared := self.shared.get(row.number)):
            return row
        cells = dict(enumerate(row.cells, 1)) | dict(shared)
        return Row(row.number, [cells.get(column, "") for column in range(1, max(cells) + 1)])


IsHeader = Callable[[list[str]], bool]


def headed(rows: list[Row], merges: Merges, is_header: IsHeader) -> Grid | None:
    for place, row in enumerate(rows[:DEEPEST_HEADER]):
        grid = Grid([], row, [], merges.down)
        if is_header((header := grid.in_full(row)).cells):
            # A workbook keeps no empty cells at the end of a row.
            padding = [""] * (max(len(each.cells) for each in rows) - len(header.cells))
            return Grid(rows[:place], Row(row.number, header.cells + padding), rows[place + 1 :], merges.down)
    return None


def read_csv(text: str, source: str, is_header: IsHeader) -> Grid | None:
    """The delimiter is the one that gives a header."""
    lines = lines_of(text)
    filled = [place for place, line in enumerate(lines) if line.strip(f"{DELIMITERS} \r\n")]
    for count, start in enumerate(filled[:DEEPEST_HEADER]):
        top = [line[:LONGEST_HEADER] for line in lines[start : start + TALLEST_HEADER]]
        for delimiter in DELIMITERS:
            if is_header(_first_cells(top, delimiter)):
                above = [Row(n + 1, [lines[n].strip(f"{delimiter} \r\n")]) for n in filled[:count]]
                header, *rows = csv_rows(lines[start:], delimiter, source, start + 1)
                return Grid(above, header, rows)
    return None


def lines_of(text: str) -> list[str]:
    """Each keeps its ending. Unlike `splitlines`, this counts lines as an editor does."""
    return list(io.StringIO(text, newline=""))


def csv_rows(lines: Iterable[str], delimiter: str, source: str, first: int = 1) -> list[Row]:
    reader = csv.reader([*lines, END], delimiter=delimiter, skipinitialspace=True)
    rows, number = [], first
    try:
        for cells in reader:
            rows.append(Row(number, [cell.strip() for cell in cells]))
            number = first + reader.line_num
    except csv.Error as error:
        raise BadInput(f"{source}, line {number}: this is not CSV: {error}.") from None
    if rows[-1].cells != [END]:
        raise BadInput(f"{source}, line {rows[-1].number}: a quote is opened and never closed.")
    return [row for row in rows[:-1] if any(row.cells)]


def _first_cells(lines: list[str], delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))]
