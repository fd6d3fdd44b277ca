"""Characters in rows and columns."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel, ValidationError

from fracas.core.errors import BadInput
from fracas.core.grids import Grid, Merges, Row
from fracas.core.importer import Character, CharactersRead, Importer, excerpt
from fracas.core.words import listed, nearest, quoted
from fracas.files.encounters.problems import causes_of, describe_sheet
from fracas.files.rosters.cells import as_toml_value, require_a_value, tidied, value_of
from fracas.files.rosters.columns import HALF, MOST_COLUMNS, Column, Headings, holds, part_of, plain

MOST_ROWS_EACH = 100
SUMMARY = re.compile(r"(?:grand |sub ?)?totals?|sum|averages?|mean")
RULED = re.compile(r":?-+:?|")

Cells = dict[tuple[str, int], str]
"""A row's words by key, and by the number of the attack that the key belongs to."""


def transposed(rows: list[Row], merges: Merges, headings: Headings) -> Grid | None:
    """Reads a roster with its keys down the first column, and a character in each column after it."""
    first = next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), len(rows))
    places = {row.number: n for n, row in enumerate((row for row in rows[first:] if not _is_ruled(row)), 1)}
    body = [row.cells for row in rows if row.number in places]
    if not 1 < len(body) <= MOST_COLUMNS or any(HALF.fullmatch(plain(cell)) for cell in body[0]):
        return None
    if sum(map(len, body)) * 4 < len(body) * max(map(len, body)):  # Too ragged to be one table.
        return None
    columns = [
        Row(n, list(cells)) for n, cells in enumerate(zip_longest(*body, fillvalue=""), 1) if any(cells)
    ]
    keys = columns[0].cells
    if plain(keys[0]) in ("ability", "abilities", "stat", "stats", "attribute", "key"):
        keys[0] = ""
    if not headings.is_header(keys):
        return None
    own = [each.key for each in headings.columns(keys) if not each.attack]
    if own.count("name") != 1 or not all(column.cells[own.index("name")] for column in columns[1:]):
        return None
    shared = {
        column: {places[row]: text for row, text in cells.items() if row in places}
        for column, cells in merges.across.items()
    }
    return Grid(rows[:first], columns[0], columns[1:], shared)


def read_grid(grid: Grid, headings: Headings, importer: Importer, unit: str) -> CharactersRead:
    read = CharactersRead(ignored=[_passed_over(row, unit) for row in grid.above if not _is_directive(row)])
    columns = _checked(grid.header, headings, unit)
    unread: dict[str, int] = {}
    groups: list[list[tuple[str, Cells]]] = []
    for row in grid.rows:
        place = f"{unit} {row.number}"
        if _is_ruled(row):
            continue
        whole = grid.in_full(row)
        if _is_another_header(row, whole.cells, headings):
            columns = _checked(whole, headings, unit)
            continue
        cells = _by_key(row, columns, headings)
        name, others = cells.get(("name", 0), ""), [key for key in cells if key != ("name", 0)]
        is_more = bool(others) and all(attack or holds(headings.model, key) is list for key, attack in others)
        if groups and is_more and name in ("", groups[-1][0][1].get(("name", 0))):
            groups[-1].append((place, cells))
        else:
            # Merged cells fill out a character's row, but make no character of a second row of headings.
            if whole != row and (name or not _is_nobody(name, cells, headings)):
                cells = _by_key(whole, columns, headings)
            if _is_nobody(cells.get(("name", 0), ""), cells, headings):
                read.ignored.append(_passed_over(row, unit))
                continue
            groups.append([(place, cells)])
        for number, cell in enumerate(row.cells):
            if number >= len(columns) and cell:
                cells["", 0] = cell
            elif tidied(cell) and not columns[number].key:
                heading = columns[number].heading
                unread.setdefault(f"the column {quoted(heading) if heading else number + 1}", row.number)
    read.ignored += [f"{unit} {grid.header.number}: {column} is no key of this game" for column in unread]
    read.characters = [_character(group, headings, importer) for group in groups]
    if groups and (stand_in := next((each for each in columns if each.is_guessed), None)):
        heading = f"the column {quoted(stand_in.heading)}" if stand_in.heading else "a column with no heading"
        read.characters[0].assume(f"{unit} {grid.header.number}", f"names are taken from {heading}")
    return read


def _checked(header: Row, headings: Headings, unit: str) -> list[Column]:
    place = f"{unit} {header.number}"
    if any(header.cells[MOST_COLUMNS:]):
        raise BadInput(f"{place}: a roster has at most {MOST_COLUMNS} columns.")
    columns = headings.columns(header.cells[:MOST_COLUMNS])
    keys = [each.key for each in columns if not each.attack]
    absent = [key for key in headings.model.model_fields if key not in keys]
    for each in columns:
        if not each.key and (guess := nearest(plain(each.heading), absent, likeness=0.85)):
            cure = "Spell it so, or give it a heading that is further from that."
            raise BadInput(f'{place}: the heading {quoted(each.heading)} is nearly "{guess}". {cure}')
    if missing := [key for key in headings.needed if key not in keys]:
        raise BadInput(f"{place}: the header has no column for {listed(missing)}.")
    # Of "Name" and "Character", or "Side" and "Team", the key's own spelling wins.
    for key in ("name", "side"):
        rivals = [n for n, each in enumerate(columns) if each.key == key and not each.attack]
        for loser in sorted(rivals, key=lambda n: plain(columns[n].heading) != key)[1:]:
            columns[loser] = Column(columns[loser].heading)
    return columns


def _by_key(row: Row, columns: list[Column], headings: Headings) -> Cells:
    cells: Cells = {}
    for column, cell in zip(columns, row.cells, strict=False):
        if column.key and (cell := tidied(cell)):
            before = cells.get((column.key, column.attack))
            is_list = not column.attack and holds(headings.model, column.key) is list
            joint = "\n" if is_list and not column.is_half else " "
            cells[column.key, column.attack] = cell if before in (None, cell) else f"{before}{joint}{cell}"
    return cells


def _is_ruled(row: Row) -> bool:
    return all(map(RULED.fullmatch, row.cells))


def _is_directive(row: Row) -> bool:
    return row.cells[0].lower().startswith("sep=")


def _is_another_header(row: Row, whole: list[str], headings: Headings) -> bool:
    known = sum(plain(cell).replace(" ", "") in headings.keys for cell in row.cells)
    return known > 1 and headings.is_header(whole) and headings.has_names(whole)


def _is_nobody(name: str, cells: Cells, headings: Headings) -> bool:
    """Whether a row is a title, a total or a second row of headings, and so no character."""
    if not name:
        return all(cell == "#" or HALF.fullmatch(plain(cell)) for cell in cells.values()) or len(cells) < 2
    is_alone = len(cells) == 1 and (len(headings.needed) > 1 or name.startswith("#"))
    return is_alone or bool(SUMMARY.fullmatch(plain(name)))


def _passed_over(row: Row, unit: str) -> str:
    return f"{unit} {row.number}: {excerpt(' '.join(row.cells))}"


def _character(rows: list[tuple[str, Cells]], headings: Headings, importer: Importer) -> Character:
    character = Character(rows[0][0], dispensable=headings.dispensable)
    if len(rows) > MOST_ROWS_EACH:
        character.refuse(character.place, f"it runs on for over {MOST_ROWS_EACH} rows.")
        return character
    for place, cells in rows:
        _add_row(character, place, cells)
    if len(character.sheet) == 1:
        character.assume(character.place, "it has only a name, so every other key has its default")
    importer.read_cells(character)
    for key, cell in list(character.sheet.items()):
        try:
            value = _attacks(character, headings.model) if key == "attacks" else cell
            character.sheet[key] = value_of(headings.model, key, value)
        except BadInput as error:
            character.drop(key, f"{key}: {error}")
    return character


def _add_row(character: Character, place: str, cells: Cells) -> None:
    sheet = character.sheet
    if ("", 0) in cells:
        surplus = f"{quoted(cells.pop(('', 0)))} is past the last column"
        character.refuse(place, f"{surplus}. Put quotes around a cell that holds a comma.")
    attacks: dict[int, dict[str, Any]] = {}
    for (key, attack), cell in cells.items():
        try:
            require_a_value(key, cell)
            if attack:
                attacks.setdefault(attack, {})[key] = cell
            elif key != "name" or key not in sheet:
                words = f"{sheet[key]}\n{cell}" if key in sheet else cell
                sheet[key] = words if key in ("name", "notes") else as_toml_value(words)
                character.cite(key, place, cell)
        except BadInput as error:
            character.cannot_read("attacks" if attack else key, place, f"{key}: {error}")
    for number in sorted(attacks):
        try:
            _add_attack(character, place, attacks[number])
        except BadInput as error:
            character.cannot_read("attacks", place, f"attacks: {error}")


def _attacks(character: Character, model: type[BaseModel]) -> list[dict[str, Any]]:
    """The character's attacks as tables. One that cannot be read is noted, and the rest are kept."""
    attack_model, tables = part_of(model, "attacks") or model, []
    for each in character.sheet["attacks"]:
        try:
            tables += [
                {key: value_of(attack_model, key, cell) for key, cell in table.items()}
                for table in (value_of(model, "attacks", each) if isinstance(each, str) else [each])
            ]
        except BadInput as error:
            character.cannot_read("attacks", character.place_of("attacks"), f"attacks: {error}")
    return tables


def drop_unreadable(character: Character, error: ValidationError) -> bool:
    """Drops the first key, or entry in a list, that the game refused. Returns whether it could."""
    sheet, places = character.sheet, [place for place, _ in causes_of(error)]
    if not all(place and place[0] in sheet and place[0] in character.dispensable for place in places):
        return False
    (key, cause), *_ = describe_sheet(error, sheet)
    entry = next(iter(places[0][1:]), None)
    if isinstance(entry, int) and isinstance(sheet[key], list) and len(sheet[key]) > max(entry, 1):
        del sheet[key][entry]
        character.cannot_read(key, character.place_of(key), cause)
    else:
        character.drop(key, cause)
    return True


def _add_attack(character: Character, place: str, cells: dict[str, Any]) -> None:
    """An attack in columns of its own is a table, and a cell that stands alone is left as words."""
    words, named = ", ".join(cells.values()), cells.pop("attacks", None)
    if cells and named is None:
        named = f"Attack {len(character.sheet.get('attacks', ())) + 1}".removesuffix(" 1")
        character.assume(place, f'an attack has no name, so it is called "{named}"')
    given = {"name": named, **cells} if cells else as_toml_value(named)
    for attack in given if isinstance(given, list) else [given]:
        character.add("attacks", attack if isinstance(attack, dict) else str(attack), place, words)
