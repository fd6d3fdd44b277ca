"""The cells of an xlsx workbook.

openpyxl reads each value. Its `load_workbook` is not used: that holds any row or list of styles
whole, stops at the first bad cell, and when it streams it knows nothing of merged cells.
"""

from __future__ import annotations

import posixpath
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from xml.etree.ElementTree import Element

from openpyxl.cell.text import Text
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from fracas.core.errors import BadInput
from fracas.core.grids import Merges, Row
from fracas.core.words import quoted
from fracas.files.rosters.columns import MOST_COLUMNS
from fracas.files.rosters.zipped_xml import MOST_UNZIPPED, Allowance, ZippedXml, count_of, elements

MOST_SHEETS = 1000
MOST_ROWS = 200_000
MOST_CELLS = 2_000_000
MOST_MERGES = 200_000
MOST_STYLES = 200_000
MOST_TEXTS = 500_000
LONGEST_FORMAT = 255
INDEX, LINKS, STYLES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"
UNCALCULATED = "a formula was saved with no result, and counts as empty"
DAMAGED = "a cell is damaged, and counts as empty"


@dataclass
class Worksheet:
    """One sheet of a workbook, with its cells as text."""

    title: str
    is_hidden: bool
    """A hidden one is not read."""
    rows: list[Row] = field(default_factory=list)
    merges: Merges = field(default_factory=Merges)
    unread: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each cause, the cells that have no value because of it."""


def worksheets(data: bytes, source: str) -> list[Worksheet]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of a date that is out of range, which it then gives as an error value.
            warnings.simplefilter("ignore")
            return _read(ZippedXml(data))
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    except Exception:  # There is no one error for a damaged file.
        raise BadInput(f"{source}: this workbook is damaged or locked. Save it again as xlsx.") from None


def _read(archive: ZippedXml) -> list[Worksheet]:
    if INDEX not in archive.names:
        raise BadInput("this is not an xlsx workbook. Save it as xlsx, CSV or plain text.")
    sheets = list(islice(_index(archive), MOST_SHEETS + 1))
    Allowance(MOST_SHEETS, "sheets").spend(len(sheets))
    # Unzipping is quick and parsing is slow, so whatever is too large is found first.
    shown = [(sheet, archive.read(path)) for sheet, path in sheets if not sheet.is_hidden]
    Allowance(MOST_MERGES, "merged ranges").spend(sum(count_of(b"mergeCell ", xml) for _, xml in shown))
    styles = archive.read(STYLES) if STYLES in archive.names else b"<none/>"
    dates, texts = _date_styles(styles), _shared_texts(archive)
    reader = _SheetReader(WorkSheetParser(None, texts, data_only=True, date_formats=dates))
    for sheet, xml in shown:
        reader.fill(sheet, xml)
    return [sheet for sheet, _ in sheets]


def _index(archive: ZippedXml) -> Iterator[tuple[Worksheet, str]]:
    """Each sheet, still empty, with the path of its part."""
    paths = {
        each.get("Id"): each.attrib["Target"] for _, each in elements(archive.read(LINKS), "Relationship")
    }
    for _, each in elements(archive.read(INDEX), "sheet", "definedName"):
        if link := next((value for key, value in each.items() if key.endswith("}id")), None):
            sheet = Worksheet(each.attrib["name"], each.get("state", "visible") != "visible")
            yield sheet, posixpath.normpath(posixpath.join("/xl", paths[link])).lstrip("/")


def _shared_texts(archive: ZippedXml) -> list[str]:
    path = min((name for name in archive.names if name.lower().endswith("/sharedstrings.xml")), default=None)
    xml = archive.read(path) if path else b"<none/>"
    Allowance(MOST_TEXTS, "different texts").spend(count_of(b"si", xml))
    return [Text.from_tree(each).content for _, each in elements(xml, "si")]


def _date_styles(xml: bytes) -> set[int]:
    """The numbers of the styles that show a number as a date."""
    Allowance(MOST_STYLES, "styles").spend(count_of(b"xf", xml))
    is_a_date = {str(number): is_date_format(code) for number, code in BUILTIN_FORMATS.items()}
    formats: list[str] = []
    for tag, each in elements(xml, "numFmt", "xf", "cellStyleXfs", "cellXfs"):
        if tag == "numFmt":
            is_a_date[each.attrib["numFmtId"]] = is_date_format(each.get("formatCode", "")[:LONGEST_FORMAT])
        elif tag == "xf":
            formats.append(each.get("numFmtId", ""))
        elif tag == "cellStyleXfs":  # Those were named styles, which no cell refers to.
            formats.clear()
        else:
            break
    return {number for number, each in enumerate(formats) if is_a_date.get(each)}


class _SheetReader:
    """Fills worksheets, within limits that all share. An empty row or cell counts if a value lies beyond."""

    def __init__(self, parser: WorkSheetParser) -> None:
        self.parser = parser
        self.rows = Allowance(MOST_ROWS, "rows")
        self.cells = Allowance(MOST_CELLS, "cells")
        self.letters = Allowance(MOST_UNZIPPED, "characters")

    def fill(self, sheet: Worksheet, xml: bytes) -> None:
        filled: dict[int, list[str]] = {}
        number = lowest = 0
        for tag, each in elements(xml, "row", "mergeCell", "hyperlink"):
            if tag == "mergeCell":
                self._merge(sheet, filled, each.attrib["ref"])
            elif tag == "row":
                number = int(float(each.get("r", number + 1)))
                if number > 0 and (values := self._values(sheet, each, number)):
                    who = f"at sheet {quoted(sheet.title)}, row {number}, it"
                    self.rows.spend(max(number - lowest, 1), who)
                    self.cells.spend(max(values), who)
                    self.letters.spend(sum(map(len, values.values())), who)
                    filled[number] = [values.get(column, "").strip() for column in range(1, max(values) + 1)]
                    lowest = max(lowest, number)
        sheet.rows = [Row(number, filled[number]) for number in sorted(filled) if any(filled[number])]

    def _values(self, sheet: Worksheet, row: Element, number: int) -> dict[int, str]:
        """A row's values by column, counted from 1."""
        values, self.parser.col_counter = {}, 0
        for cell in row:
            try:
                read = self.parser.parse_cell(cell)
            except (ValueError, LookupError, TypeError):
                sheet.unread[DAMAGED].append(self._address(number))
                continue
            if read["value"] is not None:
                values[read["column"]] = _as_text(read["value"])
            elif read["data_type"] == "n" and cell.find(FORMULA_TAG) is not None:
                sheet.unread[UNCALCULATED].append(self._address(number))
        return values

    def _address(self, row: int) -> str:
        return f"{get_column_letter(self.parser.col_counter or 1)}{row}"

    def _merge(self, sheet: Worksheet, filled: dict[int, list[str]], span: str) -> None:
        left, top, right, bottom = range_boundaries(span)
        if None in (left, top):  # Whole rows or columns, which hold no table.
            return
        columns, rows = range(left, right + 1), range(top, bottom + 1)
        text = "".join(filled.get(top, [])[left - 1 : left])
        who = f"with the merged cells {quoted(span)} of sheet {quoted(sheet.title)}, it"
        self.cells.spend(len(rows) * len(columns), who)
        self.letters.spend(len(text) * (len(rows) + len(columns)), who)
        if text:
            below = [row for row in rows[1:] if row in filled and left <= MOST_COLUMNS]
            sheet.merges.add(text, top, left, below, columns[1:])


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
