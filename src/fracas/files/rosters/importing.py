"""Reading characters as people keep them: stat blocks, spreadsheets and exported actors."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from fracas.core.errors import BadInput
from fracas.core.fields import LONGEST_NAME
from fracas.core.game import Game, find_game
from fracas.core.grids import DELIMITERS, Grid, Merges, Row, csv_rows, headed, lines_of, read_csv
from fracas.core.importer import Character, CharactersRead, Importer, excerpt
from fracas.core.text_files import WESTERN, decoded
from fracas.core.words import counted, listed, quoted, slug
from fracas.files.encounters.documents import Document
from fracas.files.encounters.problems import MOST_SHOWN, describe_sheet
from fracas.files.rosters.columns import MOST_COLUMNS, Headings
from fracas.files.rosters.grid import drop_unreadable, read_grid, transposed

if TYPE_CHECKING:
    from fracas.files.rosters.workbooks import Worksheet

MOST_BYTES = 20_000_000
MOST_CHARACTERS = 50_000
DEFAULT_GAME = "faserip"
# "Thug x6", "Thug (x6)" and "6x Thug". "Thug (2)" and "Unit X9" are names.
# The builder's script uses these too.
COUNTED_NAMES = (
    re.compile(r"(?P<name>.{0,99}\S) [(\[]?[x\u00d7] ?(?P<count>[1-9][0-9]{0,2})[)\]]?"),
    re.compile(r"(?P<count>[1-9][0-9]{0,2}) ?[x\u00d7] (?P<name>.+)"),
)
DEFAULT_SIDE = "imported"
NAMELESS = "the text"
UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as xlsx, CSV or plain text",
    b"%PDF": "a PDF. Copy its text into a plain text file",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\x89PNG": "a picture. Fracas reads only text",
    b"\xff\xd8\xff": "a picture. Fracas reads only text",
}
LOOKS_LIKE_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
LOOKS_LIKE_TOML = re.compile(r"^[ \t]*+\[\[ ?fighters ?\]\]", re.IGNORECASE | re.MULTILINE)
FENCE = re.compile(r"\A\s*+```\w*+|(?<=\n)```\s*+\Z")
SPACE = re.compile(r"\s*")
# Windows saves dashes and curly quotes alike in every alphabet.
ACCENTED = re.compile(r"[^\x00-\x7f\xa0\u2013-\u2026]")


@dataclass(frozen=True)
class Imported:
    """The characters that were read from one file, and what could not be read."""

    system: str
    characters: list[Character]
    """At least one, each with its sheet and its own remarks."""
    left_out: list[Character]
    """Characters that were found, but have faults."""
    passed_over: list[str]
    """What belongs to no character."""

    @property
    def sheets(self) -> list[dict[str, Any]]:
        """The game's fighter model accepts each, and no two have one name."""
        return [each.sheet for each in self.characters]

    @property
    def read_from(self) -> list[dict[str, str]]:
        return [each.read_from for each in self.characters]

    @property
    def faults(self) -> list[str]:
        return [f"{_who(each)} is left out: {fault}" for each in self.left_out for fault in each.faults]

    @property
    def ignored(self) -> list[str]:
        own = [f"{each.sheet['name']}, {remark}" for each in self.characters for remark in each.ignored]
        return [*self.faults, *self.passed_over, *own]

    @property
    def assumed(self) -> list[str]:
        return [f"{each.sheet['name']}, {remark}" for each in self.characters for remark in each.assumed]

    @property
    def sideless(self) -> list[Character]:
        """The characters that were given no side, and so are on the default one."""
        return [each for each in self.characters if "side" not in each.read_from]


def import_characters(
    content: bytes | str, name: str = "", system: str | None = None, *, side: str | None = None
) -> Imported:
    """Reads every character in a file's bytes or in pasted text. It opens no file.

    The name is for messages, and its suffix is a hint. The game is FASERIP unless `system` or the
    file names another. `side` overrules the file's own sides. Raises `BadInput` if nobody can be read.
    """
    imported = characters_in(inside := opened(content, name), name, system, side)
    if isinstance(inside, str) and isinstance(content, bytes):
        _note_western_letters(imported, inside, content)
    return imported


def _note_western_letters(imported: Imported, text: str, content: bytes) -> None:
    """Notes once that a Western alphabet was assumed, since only the GM can tell if that is right."""
    if not (ACCENTED.search(text) and text.encode(WESTERN, "replace") in content):
        return
    for character in imported.characters:
        words = (word for value in character.read_from.values() for word in re.split(r'[\s"]', value))
        if word := next(filter(ACCENTED.search, words), None):
            character.assume(
                character.place,
                f"the file does not name its alphabet, so a Western one is taken, as in {excerpt(word)}. "
                'If those letters are wrong, save it as "CSV UTF-8", or as text in UTF-8',
            )
            return


def opened(content: bytes | str, name: str) -> str | list[Worksheet]:
    """A file's text, or a workbook's sheets. This much of the reading is the same for every game."""
    source = name or NAMELESS
    if len(content) > MOST_BYTES:
        raise BadInput(f"{source}: it is over the limit of {MOST_BYTES:,} bytes.")
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            from fracas.files.rosters.workbooks import worksheets

            return worksheets(content, source)
        for start, kind in UNREADABLE.items():
            if content.startswith(start):
                raise BadInput(f"{source}: this is {kind}.")
        content = decoded(content, source)
    if not content.strip():
        raise BadInput(f"{source}: it is empty.")
    # Joined files have a byte-order mark at each seam.
    return FENCE.sub("", content.replace("\ufeff", ""))


def characters_in(
    content: str | list[Worksheet], name: str, system: str | None, side: str | None = None
) -> Imported:
    reader, suffix = _Reader(name or NAMELESS, system), PurePath(name).suffix.lower()
    if not isinstance(content, str):
        read = reader.workbook(content)
    elif LOOKS_LIKE_JSON.match(content) or suffix == ".json":
        read = reader.json(content)
    elif suffix == ".toml" or LOOKS_LIKE_TOML.search(content):
        read = reader.toml(Document(reader.source, content))
    else:
        read = reader.text(content, is_table=suffix in (".csv", ".tsv"))
    return reader.checked(read, side)


def _who(character: Character) -> str:
    name = character.sheet.get("name")
    return excerpt(name) if name else f"The character at {character.place}"


class _Reader:
    """Reads one file's characters for one game, with a method for each format."""

    def __init__(self, source: str, system: str | None) -> None:
        self.source, self.is_game_chosen = source, system is not None
        self._use(find_game(system or DEFAULT_GAME))

    def _use(self, game: Game) -> None:
        self.game = game
        self.importer: Importer = resolve_name(game.importer)()
        self.headings = Headings(game.encounter.fighter_model(), self.importer)

    def text(self, text: str, is_table: bool) -> CharactersRead:
        has_blocks = self.importer.has_stat_blocks
        must_be_table = is_table or not has_blocks
        try:
            grid = read_csv(text, self.source, self.headings.is_header)
        except BadInput:
            if must_be_table:
                raise
            grid = None
        # One stat block among others may be a table, with prose between them.
        if grid and (must_be_table or self._is_all_table(grid)):
            return self._grid(grid, "line")
        lines = lines_of(text)
        delimiter = max(DELIMITERS, key=lambda each: sum(each in line for line in lines[:MOST_COLUMNS]))
        if is_table:
            return self._sheet(csv_rows(lines, delimiter, self.source), Merges(), "line")
        if len(lines) <= MOST_COLUMNS and delimiter in "\t|":
            rows = [
                Row(n, [each.strip() for each in line.split(delimiter)]) for n, line in enumerate(lines, 1)
            ]
            if sideways := self._transposed([row for row in rows if any(row.cells)], Merges()):
                return self._grid(sideways, "column")
        return self.importer.stat_blocks(text)

    def _is_all_table(self, grid: Grid) -> bool:
        in_columns = sum(len(row.cells) > 2 for row in grid.rows)
        is_repeated = any(row.cells == grid.header.cells for row in grid.rows)
        is_mostly_rows = in_columns > 3 * (len(grid.rows) - in_columns) and not is_repeated
        return self.headings.has_names(grid.header.cells) and is_mostly_rows

    def _transposed(self, rows: list[Row], merges: Merges) -> Grid | None:
        """A roster on its side, unless it has only one character, which is better read as a stat block."""
        grid = transposed(rows, merges, self.headings)
        return grid if grid and (len(grid.rows) > 1 or not self.importer.has_stat_blocks) else None

    def _grid(self, grid: Grid, unit: str) -> CharactersRead:
        try:
            return read_grid(grid, self.headings, self.importer, unit)
        except BadInput as error:
            raise BadInput(f"{self.source}, {error}") from None

    def _sheet(self, rows: list[Row], merges: Merges, unit: str) -> CharactersRead:
        """Cells with no header above them: a roster on its side, or a form that was filled in."""
        if sideways := self._transposed(rows, merges):
            return self._grid(sideways, re.sub(r"\w+$", "column", unit))
        lines = [""] * (rows[-1].number if rows else 0)
        for number, cells in rows:
            lines[number - 1] = "\t".join("; ".join(cell.splitlines()) for cell in cells if cell)
        return self.importer.stat_blocks("\n".join(lines), unit)

    def workbook(self, worksheets: list[Worksheet]) -> CharactersRead:
        read = CharactersRead()
        sheets = [sheet for sheet in worksheets if sheet.rows or sheet.is_hidden]
        for sheet in sheets:
            title = f"sheet {quoted(sheet.title)}"
            if sheet.is_hidden:
                read.ignored.append(f"{title}: it is hidden")
                continue
            unit = f"{title}, row" if len(sheets) > 1 else "row"
            grid = headed(sheet.rows, sheet.merges, self.headings.is_header)
            found = self._grid(grid, unit) if grid else self._sheet(sheet.rows, sheet.merges, unit)
            read.extend(
                found if found.characters else CharactersRead(ignored=[f"{title}: it has no character"])
            )
            for cause, cells in sheet.unread.items():
                read.ignored.append(
                    f"{title}, {', '.join(cells[:MOST_SHOWN])}{', ...' * (len(cells) > MOST_SHOWN)}: {cause}"
                )
        return read

    def toml(self, document: Document) -> CharactersRead:
        self._use_game_named(document.get("system"))
        others = [key for key in document.data if slug(key) not in ("system", "fighters")]
        read = CharactersRead(
            ignored=[f"line {document.lines.get((slug(key),), 1)}: {excerpt(key)}" for key in others]
        )
        fighters = document.get("fighters") or []
        if not isinstance(fighters, list) or not all(isinstance(each, dict) for each in fighters):
            raise document.complaint("fighters", "give each fighter the heading [[fighters]].")
        for number, table in enumerate(fighters):
            start = document.lines.get(("fighters", number)) or document.lines.get(("fighters",), 1)
            places = {
                key: f"line {document.lines.get(('fighters', number, slug(key)), start)}" for key in table
            }
            read.characters.append(_as_it_stands(table, f"line {start}", places))
        return read

    def json(self, text: str) -> CharactersRead:
        read = CharactersRead()
        for number, each in enumerate(self._objects(text), 1):
            place = f"entry {number}"
            if not isinstance(each, dict):
                read.ignored.append(f"{place}: {excerpt(each)}")
            elif actor := self.importer.actor(each, place):
                read.characters.append(actor)
            elif self._is_in_our_keys(each):
                read.characters.append(_as_it_stands(each, place, {}))
            else:
                read.ignored.append(f"{place}: {excerpt(each.get('name', list(each)))} is no character")
        return read

    def _is_in_our_keys(self, table: dict[str, Any]) -> bool:
        known = sum(slug(key).replace("-", "_") in self.headings.model.model_fields for key in table)
        return known > 1 and 2 * known > len(table)

    def _objects(self, text: str) -> Iterator[object]:
        """The items of a JSON text, which may be one value, a list, or a compendium's value on each line."""
        decoder, end = json.JSONDecoder(), 0
        while (space := SPACE.match(text, end)) and space.end() < len(text):
            try:
                value, end = decoder.raw_decode(text, space.end())
            except json.JSONDecodeError as error:
                raise BadInput(
                    f"{self.source}, line {error.lineno}: this is not JSON: {error.msg}."
                ) from None
            except (RecursionError, ValueError):
                raise BadInput(f"{self.source}: it is nested too deep, or a number is too long.") from None
            for key in ("fighters", "actors", "entries"):
                if isinstance(value, dict) and isinstance(value.get(key), list):
                    self._use_game_named(value.get("system") if key == "fighters" else None)
                    value = value[key]
            yield from value if isinstance(value, list) else [value]

    def _use_game_named(self, system: object) -> None:
        if system is None or slug(str(system)) == self.game.id:
            return
        if self.is_game_chosen:
            raise BadInput(f"{self.source}: it is for {quoted(system)}, not for {self.game.id}.")
        try:
            self._use(find_game(str(system)))
        except BadInput as error:
            raise BadInput(f"{self.source}: {error}") from None

    def checked(self, read: CharactersRead, side: str | None) -> Imported:
        if len(read.characters) > MOST_CHARACTERS:
            raise BadInput(f"{self.source}: it holds over the limit of {MOST_CHARACTERS:,} characters.")
        imported = Imported(self.game.id, [], [], read.ignored)
        names: Counter[str] = Counter()
        for character in read.characters:
            if side is not None:
                character.give("side", side, "as asked", side)
                character.dispensable -= {"side"}
            if not character.faults:
                _take_count(character)
                self._validate(character)
            if not character.faults:
                _name_apart(character, names)
            (imported.left_out if character.faults else imported.characters).append(character)
        if not imported.characters:
            raise BadInput(refusal(self.source, imported.left_out) or self._nobody())
        return imported

    def _validate(self, character: Character) -> None:
        while error := self._fault_in(character):
            if not drop_unreadable(character, error):
                for key, cause in describe_sheet(error, character.sheet):
                    character.refuse(character.place_of(key), cause)
                return

    def _fault_in(self, character: Character) -> ValidationError | None:
        """Validates the sheet. If it has no fault, it is replaced by what the game made of it."""
        sheet = character.sheet | {"side": character.sheet.get("side", DEFAULT_SIDE)}
        try:
            valid = self.headings.model.model_validate(sheet)
            text = valid.model_dump_json(include=set(sheet), exclude_unset=True, exclude_none=True)
            character.sheet = json.loads(text)
        except ValidationError as error:
            return error
        except ValueError:
            character.refuse(character.place, "it holds half of a Unicode character.")
        return None

    def _nobody(self) -> str:
        needed = self.headings.needed
        columns = listed(needed) if len(needed) > 1 else "name, and for at least one more of the game's keys"
        blocks = "A stat block needs every ability, each with its rank. " * self.importer.has_stat_blocks
        other = "" if self.is_game_chosen else " For another game, give its system."
        cure = f"{blocks}A roster needs rows under a header with columns for {columns}.{other}"
        return f"{self.source}: no character of {self.game.name} was found. {cure}"


def refusal(source: str, left_out: list[Character]) -> str:
    told = [
        f"{source}, {fault}" + (f" ({_who(each)})" if each.sheet.get("name") else "")
        for each in left_out
        for fault in each.faults
    ]
    more = [f"... and {counted(len(told) - MOST_SHOWN, 'more fault')}."] * (len(told) > MOST_SHOWN)
    return "\n".join(told[:MOST_SHOWN] + more)


def _as_it_stands(table: dict[str, Any], place: str, places: dict[str, str]) -> Character:
    """A fighter in Fracas's own keys."""
    character = Character(place)
    for key, value in table.items():
        if (spelled := slug(key).replace("-", "_")) in character.sheet:
            character.refuse(places.get(key, place), f"{quoted(key)} is given twice.")
        character.give(spelled, value, places.get(key, place), value)
    return character


def _take_count(character: Character) -> None:
    name = str(character.sheet.get("name", ""))
    found = next(filter(None, (each.fullmatch(name) for each in COUNTED_NAMES)), None)
    if found and "count" not in character.sheet:
        character.sheet["name"] = found["name"]
        character.give("count", int(found["count"]), character.place, name)


def _name_apart(character: Character, names: Counter[str]) -> None:
    first = name = character.sheet["name"]
    names[slug(first)] += 1
    if names[slug(first)] > 1:
        number = names[slug(first)]
        while slug(name := f"{first[: LONGEST_NAME - 9].rstrip()} ({number})") in names:
            number += 1
        names[slug(first)], names[slug(name)] = number, 1
        character.sheet["name"] = name
        character.assume(character.place, f"the name {quoted(first)} is used above, so this one is numbered")
