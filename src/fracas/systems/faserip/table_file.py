"""A group's own Universal Table, from a CSV file."""

from __future__ import annotations

from pathlib import Path

from fracas.core.errors import BadInput, Misplaced
from fracas.core.grids import read_csv
from fracas.core.text_files import read_text
from fracas.core.words import listed, quoted, slug
from fracas.systems.faserip.engine.tables.columns import Thresholds
from fracas.systems.faserip.engine.tables.ranks import LOWEST, NAMES, STANDARD
from fracas.systems.faserip.rank_names import rank_named

NEEDED = ("rank", "green", "yellow", "red")
FIXED = {"standard": STANDARD, "low": LOWEST}


def read_table(path: Path) -> tuple[Thresholds, ...]:
    grid = read_csv(read_text(path), path.name, _is_header)
    if grid is None:
        raise BadInput(f"{path.name} needs a header with one column each for {listed(NEEDED)}.")
    table: dict[int, Thresholds] = {}
    for number, cells in grid.rows:
        try:
            rank, thresholds = _read_row(dict(zip(map(slug, grid.header.cells), cells, strict=False)))
            if table.setdefault(rank, thresholds) != thresholds:
                raise BadInput(f"{NAMES[rank]} is given twice.")
        except BadInput as error:
            raise BadInput(f"{path.name}, line {number}: {error}") from None
    if missing := [name for rank, name in enumerate(NAMES) if rank not in table]:
        raise BadInput(f"{path.name} has no row for {listed(missing)}.")
    return tuple(table[rank] for rank in range(len(NAMES)))


def table_of(rows: list[list[int]]) -> tuple[Thresholds, ...]:
    """The same table given in the file itself."""
    if len(rows) != len(NAMES) or any(
        len(row) != 3 or not 2 <= row[0] < row[1] < row[2] <= 100 for row in rows
    ):
        raise Misplaced(
            f"name a CSV file, or give {len(NAMES)} rising lists of green, yellow and red.", "universal_table"
        )
    return tuple((green, yellow, red) for green, yellow, red in rows)


def _is_header(cells: list[str]) -> bool:
    return all([slug(cell) for cell in cells].count(name) == 1 for name in NEEDED)


def _read_row(cells: dict[str, str]) -> tuple[int, Thresholds]:
    if empty := [column for column in NEEDED if not cells.get(column)]:
        raise BadInput(f"this row has nothing under {listed(empty)}.")
    rank = rank_named(cells["rank"])
    for column, numbers in FIXED.items():
        if cells.get(column) and _whole(column, cells[column].replace(",", "")) != numbers[rank]:
            raise BadInput(f"a table can change the colors, but not a rank's {column} number.")
    # Percentile dice show 100 as 00, and printed tables do too.
    green, yellow, red = (
        100 if cells[color] == "00" else _whole(color, cells[color]) for color in NEEDED[1:]
    )
    if not 2 <= green < yellow < red <= 100:
        raise BadInput("green, yellow and red must rise, from 2 at least to 100 at most.")
    return rank, (green, yellow, red)


def _whole(column: str, cell: str) -> int:
    digits = cell.removesuffix(".0").removesuffix(".00")
    if not (digits.isdecimal() and len(digits) < 9):
        raise BadInput(f"{column} must be one whole number, not {quoted(cell)}.")
    return int(digits)
