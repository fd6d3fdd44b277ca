"""The cells of an xlsx workbook, within limits that hold after unzipping."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.grids import Row
from fracas.core.words import quoted

MOST_UNZIPPED = 50_000_000
MOST_CELLS = 5_000_000
FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >]")


@dataclass
class Worksheet:
    title: str
    is_hidden: bool
    rows: list[Row] = field(default_factory=list)
    uncalculated: list[str] = field(default_factory=list)
    """The cells whose formulas were saved with no result."""


def worksheets(data: bytes, source: str) -> list[Worksheet]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of each style and extension that it would not be able to write back.
            warnings.simplefilter("ignore")
            return list(_read(_unzipped(data)))
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    except Exception:  # openpyxl has no one error for a damaged file.
        raise BadInput(f"{source}: this workbook is damaged or locked. Save it again as xlsx.") from None


def _unzipped(data: bytes) -> bytes:
    """The same archive with no compression, so that no size that it claims has to be believed."""
    stored, left = io.BytesIO(), MOST_UNZIPPED
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(stored, "w") as plain:
        if "xl/workbook.xml" not in packed.namelist():
            raise BadInput("this is not an xlsx workbook. Save it as xlsx, CSV or plain text.")
        for member in packed.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput("it is not compressed as a workbook is. Save it again as xlsx.")
            with packed.open(member) as part:
                content = part.read(left + 1)
            if (left := left - len(content)) < 0:
                raise BadInput(f"unzipped, it is over the limit of {MOST_UNZIPPED:,} bytes.")
            if member.filename.endswith((".xml", ".rels")) and b"<!ENTITY" in content:
                raise BadInput("it declares XML entities, which no spreadsheet does. Save it again as xlsx.")
            plain.writestr(member.filename, content)
    return stored.getvalue()


def _read(archive: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    def opened(results: bool) -> list[Any]:
        book = load_workbook(io.BytesIO(archive), read_only=True, data_only=results, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()
        return list(book.worksheets)

    as_typed = opened(results=False) if FORMULA.search(archive) else []
    cells_left, letters_left = MOST_CELLS, MOST_UNZIPPED
    for place, sheet in enumerate(opened(results=True)):
        found = Worksheet(sheet.title, sheet.sheet_state != "visible")
        typed_rows = as_typed[place].iter_rows() if as_typed else iter(())
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_as_text(cell.value) for cell in row]
            cells_left, letters_left = cells_left - len(cells) - 1, letters_left - sum(map(len, cells))
            if min(cells_left, letters_left) < 0:
                limits = f"{MOST_CELLS:,} cells or {MOST_UNZIPPED:,} characters"
                raise BadInput(f"at sheet {quoted(sheet.title)}, it is over the limit of {limits}.")
            found.uncalculated += [
                typed.coordinate
                for typed, cell in zip(next(typed_rows, ()), row, strict=False)
                if typed.data_type == "f" and cell.value is None and cell.data_type == "n"
            ]
            if any(cells):
                found.rows.append(Row(number, cells))
        yield found


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
