"""Merged and damaged cells, and workbooks that are small only while they are zipped."""

import io
import time
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.xml.constants import SHEET_MAIN_NS

from fracas import BadInput
from fracas.files.rosters import workbooks, zipped_xml
from fracas.files.rosters.guessing import game_of_characters
from fracas.files.rosters.importing import import_characters

SHEET, TEXTS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
PAIR = [["Name", "Hit"], ["Ada", 11], ["Bo", 12]]


def workbook(rows, *merged):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for span in merged:
        book.active.merge_cells(span)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(part, before, more, claimed_size=None, texts=""):
    """The pair's workbook, with more XML in front of some that is there."""
    with zipfile.ZipFile(io.BytesIO(workbook(PAIR))) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    parts[TEXTS] = f'<sst xmlns="{SHEET_MAIN_NS}">{texts}</sst>'
    assert before in parts[part]
    parts[part] = parts[part].replace(before, more + before, 1)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, xml in parts.items():
            new.writestr(name, xml)
        new.getinfo(part).file_size = claimed_size or new.getinfo(part).file_size
    return saved.getvalue()


def read(data, *keys):
    return [tuple(map(sheet.get, keys)) for sheet in import_characters(data, "a.xlsx", "nod").sheets]


def test_a_merged_cell_applies_to_all_its_rows():
    rows = [
        ["The gang"],
        ["Name", "Side", "Hit"],
        ["Ada", "heroes", 11],
        ["Bo"],
        [],
        ["Cy", None, 13],
        ["Di"],
    ]
    assert read(workbook(rows, "A1:C1", "B3:B6", "C3:C4"), "name", "side", "hit") == [
        ("Ada", "heroes", 11),
        ("Bo", "heroes", 11),
        ("Cy", "heroes", 13),
        ("Di", "imported", None),
    ]


def test_a_merged_cell_applies_to_all_its_columns_in_a_roster_on_its_side():
    rows = [["Name", "Ada", "Bo", "Cy"], [], ["Side", "heroes", None, "foes"], ["Hit", 11, 12]]
    assert read(workbook(rows, "B3:C3", "C4:D4"), "side", "hit") == [
        ("heroes", 11),
        ("heroes", 12),
        ("foes", 12),
    ]


def test_a_fighter_merged_over_the_rows_of_its_attacks_is_one_fighter():
    rows = [["Name", "Hit", "Attack"], ["Ada", 11, "Axe"], [None, None, "Bow"], ["Bo", 12], []]
    assert read(workbook(rows, "A2:A3", "B2:B3", "A4:A5", "B4:B5"), "name", "attacks") == [
        ("Ada", [{"name": "Axe"}, {"name": "Bow"}]),
        ("Bo", None),
    ]


@pytest.mark.parametrize(
    "header",
    [
        [["Name", "Side", "Traits"], [None, None, "Hit", "Dodge"]],
        [["Name", "Side", "Hit", "Dodge"], [None, None, "#", "#"]],
    ],
)
def test_headings_merged_over_two_rows(header):
    data = workbook([*header, ["Ada", "heroes", 11, 12]], "A1:A2", "B1:B2")
    assert read(data, "name", "side", "hit", "dodge") == [("Ada", "heroes", 11, 12)]


def test_a_number_that_became_a_date_is_listed_and_not_misread():
    imported = import_characters(workbook([PAIR[0], ["Ada", date(2026, 3, 1)]]), "a.xlsx", "nod")
    assert imported.sheets == [{"name": "Ada", "side": "imported"}]
    assert '"2026-03-01" is a date' in imported.ignored[0]


@pytest.mark.parametrize("cell", ['<c r="C1"><v>many</v></c>', '<c r="C1" t="s"><v>99</v></c>'])
def test_a_damaged_cell_is_listed(cell):
    imported = import_characters(edited(SHEET, "</row>", cell), "a.xlsx", "nod")
    assert [sheet["hit"] for sheet in imported.sheets] == [11, 12]
    assert imported.ignored == ['sheet "Sheet", C1: a cell is damaged, and counts as empty']


def test_a_text_that_cells_share_as_excel_saves_it():
    row = '<row r="4"><c r="A4" t="s"><v>1</v></c><c r="B4"><f>B3+1</f><v>13</v></c></row>'
    texts = "<si><t>Unused</t></si><si><r><t>Cy</t></r><r><rPr><b/></rPr><t>rus</t></r></si>"
    assert read(edited(SHEET, "</sheetData>", row, texts=texts), "name", "hit")[-1] == ("Cyrus", 13)


def far_cells(column, rows):
    return "".join(f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>' for row in rows)


def merge(span):
    return f'<mergeCells><mergeCell ref="{span}"/></mergeCells>'


TOO_MUCH = {
    "one long row": (SHEET, "</row>", "<c/>" * 1_000_000, "200 times"),
    "many styles": ("xl/styles.xml", "</cellXfs>", "<xf/>" * 1_000_000, "200 times"),
    "many texts": (TEXTS, "</sst>", "<si/>" * 1_000_000, "200 times"),
    "deep nesting": (SHEET, "</row>", "<a>" * 1_000_000, "200 times"),
    "many sheets": ("xl/workbook.xml", "<sheet ", '<sheet name="A" r:id="rId1"/>' * 1000, "1,000 sheets"),
    "a huge merge": (SHEET, "<pageMargins", merge("A3:XFD1048576"), "2,000,000 cells"),
    "a cell far down": (SHEET, "</sheetData>", far_cells("A", [2_000_000_000]), "200,000 rows"),
    "cells far across": (SHEET, "</sheetData>", far_cells("XFD", range(4, 200)), "2,000,000 cells"),
    "entities": (SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]>', "XML entities"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_small_file_that_unzips_to_too_much_is_refused_at_once(kind):
    *edit, limit = TOO_MUCH[kind]
    data, start = edited(*edit), time.process_time()
    with pytest.raises(BadInput, match=f"a.xlsx: .*{limit}"):
        game_of_characters(data, "a.xlsx", BadInput("It is no encounter."))
    assert time.process_time() - start < 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "limit", "edit", "unit"),
    [
        (zipped_xml, "MOST_UNZIPPED", (SHEET, "</row>", " " * 100_000), "bytes"),
        (zipped_xml, "MOST_TAGS", (SHEET, "</row>", "<c/>" * 100_000), "XML tags"),
        (zipped_xml, "LONGEST_ELEMENT", (SHEET, "</row>", "<c/>" * 100_000), "bytes"),
        (workbooks, "MOST_STYLES", ("xl/styles.xml", "</cellXfs>", "<xf/>" * 90_000), "styles"),
        (workbooks, "MOST_TEXTS", (TEXTS, "</sst>", "<si/>" * 90_000), "different texts"),
        (workbooks, "MOST_MERGES", (SHEET, "<pageMargins", merge("Z2:Z3")), "merged ranges"),
    ],
    ids=range(6),
)
def test_each_limit_is_named(monkeypatch, module, limit, edit, unit):
    assert read(edited(*edit), "name") == [("Ada",), ("Bo",)]
    most = 0 if limit == "MOST_MERGES" else 80_000
    monkeypatch.setattr(module, limit, most)
    with pytest.raises(BadInput, match=f"over the limit of {most:,} {unit}"):
        read(edited(*edit))


def test_a_size_that_the_archive_claims_is_not_believed():
    with pytest.raises(BadInput, match="damaged"):
        read(edited(SHEET, "</row>", " " * 5_000_000, claimed_size=10))


def test_a_large_roster_of_fighters_all_alike_loads():
    rows = [["Name", "Hit", "Notes"], *[["Thug", 11, "Runs when hurt. " * 50]] * 2000]
    assert len(read(workbook(rows, "B2:B2001"), "hit")) == 2000
