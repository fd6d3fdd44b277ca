"""Abilities in rows and columns, rewritten with each label beside its rank."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from fracas.systems.faserip.importing.labels import ABILITIES, ability_named, label_named
from fracas.systems.faserip.importing.markup import Line
from fracas.systems.faserip.importing.values import RANK, value_at

SEVEN = len(ABILITIES)
LONGEST_ROW = 600
ACRONYM = re.compile(r"(?<!\w)(?:F\W{0,2}A\W{0,2}S\W{0,2}E\W{0,2}R\W{0,2}I\W{0,2}P\.?)(?!\w)", re.IGNORECASE)
HALVES = re.compile(
    r"(?<!\w)(FASE|RIP)\b[\s:=]{1,9}((?:[^\s,/;]{1,20}(?:[ ,/;]{1,3}|$)){3,4}?)\s*(?=RIP\b|$)"
)
# A bracket, "Shift X" and "Class 1000" stay with their word.
WORD = re.compile(
    r"(?:(?:shift|sh|class|cl) )?[^\s,;]++(?: ?[(\[][^()\[\]]{1,20}[)\]](?=[\s,;]|$))?", re.IGNORECASE
)
STARTS_WITH_A_RANK = re.compile(RANK, re.IGNORECASE)
ROW_LABEL = re.compile(
    r"(?:(?:rank|number|value|score|code|no|stats?|abilities|initial)s?\W*)*|#", re.IGNORECASE
)
ROLL_LABEL = re.compile(r"(?:die |dice |initial )?(?:roll(?:s|ed)?|d100|d%)\W*", re.IGNORECASE)
NO_HEADER = "(in the usual order)"


class Header(NamedTuple):
    labels: list[str]
    """From the first ability on."""
    before: int = 0
    """How many cells come before that."""


class Row(NamedTuple):
    name: str
    cells: list[str]
    """From the first ability on."""


def unstacked(lines: list[Line]) -> list[Line]:
    lines = _cells_joined(lines)
    result: list[Line] = []
    latest: Header | None = None
    place = 0
    while place < len(lines):
        line, header = lines[place], _header(lines[place].text)
        place += 1
        if not line.text:
            result.append(line)
        elif header:
            latest = header if set(ABILITIES) <= {label_named(each) for each in header.labels} else latest
            start = place + (place < len(lines) and not lines[place].text)
            rows = _rows_from(lines, start, header, is_below=True)
            if rows:
                result += _labelled(header, rows)
                place = start + len(rows)
            elif header is not latest:
                result.append(line)
        elif rewritten := _after_the_acronym(line):
            result += rewritten
        elif rows := _rows_from(lines, place - 1, latest or Header(list(ABILITIES)), False, latest is None):
            labelled = _labelled(latest or Header(list(ABILITIES)), rows)
            result += labelled if latest else [*labelled, Line(line.number, NO_HEADER)]
            place += len(rows) - 1
        else:
            result.append(line._replace(text=HALVES.sub(_half, line.text)))
    return result


def _half(found: re.Match[str]) -> str:
    cells = re.findall(r"[^\s,/;]+", found[2])
    pairs = [f"{label}: {cell}\t" for label, cell in zip(found[1], cells, strict=False)]
    return "".join(pairs) if len(cells) == len(found[1]) else found[0]


@lru_cache(maxsize=1024)
def _is_value(cell: str) -> bool:
    found = value_at(cell.lstrip("(["))
    return bool(found and re.fullmatch(r"[\s)\]*]*(?:[(\[/].*)?", cell.lstrip("([")[found[1] :]))


def _kind(line: Line) -> str:
    text = line.text
    if not 0 < len(text) < 40 or "\t" in text:
        return ""
    return "label" if label_named(text) else "value" if _is_value(text) else ""


def _cells_joined(lines: list[Line]) -> list[Line]:
    """Copying a table can put each of its cells on a line of its own."""
    runs = [(kind, list(run)) for kind, run in groupby(lines, _kind)]
    joined: list[Line] = []
    width = 0
    for place, (kind, run) in enumerate(runs):
        is_filled = place + 1 < len(runs) and runs[place + 1][0] == "value"
        if kind == "label" and is_filled:
            width = len(run)
            joined.append(run[0]._replace(text="\t".join(each.text for each in run)))
        elif kind == "value" and width == 1:
            joined[-1] = joined[-1]._replace(
                text="\t".join([joined[-1].text, *(each.text for each in run[:3])])
            )
            joined += run[3:]
        elif kind == "value" and width:
            rows = [run[start : start + width] for start in range(0, len(run), width)]
            is_in_pairs = len(rows) == 2 and all(
                each.text[0].isalpha() != bool(n % 2) for n, each in enumerate(run)
            )
            rows = [run[::2], run[1::2]] if is_in_pairs else rows
            joined += [row[0]._replace(text="\t".join(each.text for each in row)) for row in rows]
        else:
            width = 0
            joined += run
    return joined


def _header(text: str) -> Header | None:
    if not 2 < len(text) < LONGEST_ROW:
        return None
    text = (
        re.sub(r"(?i)\bfase ?rip\b", "F A S E R I P", text) if "\t" not in text and len(text) < 12 else text
    )
    is_in_cells = text.count("\t") > 1
    cells = text.split("\t") if is_in_cells else re.findall(r"(?i)(?:body |force )?[^\s,;/.:-]+", text)
    names = [label_named(cell) for cell in cells]
    if len(cells) > 1 and all(names) and len(set(names)) == len(names):
        return Header(cells)
    first = next((n for n, name in enumerate(names) if name in ABILITIES), 0)
    if set(names[first : first + SEVEN]) != set(ABILITIES) or any(map(_is_value, cells[first + SEVEN :])):
        return None
    is_titled = all(
        re.fullmatch(r"(?i)(?:name|character|npc|type|ability|abilities|stats?|)\W*", each)
        for each in cells[:first]
    )
    return Header(cells[first:], first) if is_titled or is_in_cells else None


def _after_the_acronym(line: Line) -> list[Line]:
    """Such as "Thug, FASERIP: Gd/Ty/Gd/Gd/Pr/Ty/Ty"."""
    if len(line.text) > LONGEST_ROW or not (found := ACRONYM.search(line.text)):
        return []
    header = Header(list(ABILITIES))
    row = _row(line.text[found.end() :].lstrip(":=) -\t"), header, is_below=False)
    name = line.text[: found.start()].strip("(,;: -\t")
    return _labelled(header, [(line, Row(name, row.cells))]) if row and not row.name else []


def _rows_from(
    lines: list[Line], start: int, header: Header, is_below: bool, needs_names: bool = False
) -> list[tuple[Line, Row]]:
    rows: list[tuple[Line, Row]] = []
    for place in range(start, len(lines)):
        row = _row(lines[place].text, header, is_below)
        # With no header anywhere, seven numbers could be anything, and seven ranks in order are the table.
        if row is None or (needs_names and not rows and not _is_a_character(row)):
            break
        rows.append((lines[place], row))
    return rows


def _is_a_character(row: Row) -> bool:
    return all(map(STARTS_WITH_A_RANK.match, row.cells[:SEVEN])) and not any(
        map(STARTS_WITH_A_RANK.fullmatch, row.cells[SEVEN : SEVEN + 1])
    )


def _row(text: str, header: Header, is_below: bool) -> Row | None:
    width = sum(1 for _ in takewhile(ability_named, header.labels)) or len(header.labels)
    if not 2 * width - 1 <= len(text) < LONGEST_ROW:
        return None
    cells = text.split("\t")
    is_in_line = is_below and len(cells) == header.before + len(header.labels)
    if is_in_line and 2 * sum(map(_is_value, cells[header.before :][:width])) > width:
        return Row(" ".join(cells[: header.before]).strip(), cells[header.before :])
    ways = [text.split("\t"), re.split(r" {2,}|[,;]", text), _paired(WORD.findall(text), width)]
    ways += (
        [re.split(r"[/\s,;]+", text), re.split(r"[-\s]+", text)]
        if text.count("/") + text.count("-") > 5
        else []
    )
    for way in ways:
        cells = [cell.strip().rstrip(".") for cell in way]
        if len(cells) >= width and (start := _first_value(cells, width, len(header.labels))) is not None:
            name = " ".join(cells[:start]).strip(": -")
            return None if label_named(name) else Row(name, cells[start:])
    # A row with one slip in it is still this header's, and its fault is then named.
    if is_below and width <= len(cells := ways[2]) and sum(map(_is_value, cells)) >= max(width - 2, 3):
        start = max(len(cells) - len(header.labels), 0)
        return (
            None
            if any(map(ability_named, cells[start + 1 :]))
            else Row(" ".join(cells[:start]), cells[start:])
        )
    return None


def _paired(words: list[str], width: int) -> list[str]:
    """Takes "Gd 10 Ex 20" two at a time."""
    kinds = "".join(
        "n" if word.isdecimal() else "r" if STARTS_WITH_A_RANK.fullmatch(word) else " " for word in words
    )
    start = kinds.find("rn" * width) if "rn" * width in kinds else kinds.find("nr" * width)
    if start < 0:
        return words
    pairs = [" ".join(words[at : at + 2]) for at in range(start, start + 2 * width, 2)]
    return [*words[:start], *pairs, *words[start + 2 * width :]]


def _first_value(cells: list[str], width: int, columns: int) -> int | None:
    kinds = "".join(("n" if cell[0].isdecimal() else "r") if _is_value(cell) else " " for cell in cells)
    if not (run := re.search(rf"[nr]{{{width},}}", kinds)):
        return None
    if run.start() == 0 or len(run[0]) == width:
        return run.start()
    # A name may end in what looks like a rank: "Thug 2", "Agent X".
    if ranks := re.match(rf"n?r{{{width}}}", run[0]):
        is_named_so = len(cells[run.start()]) == 1 and run[0].startswith("r" * (width + 1))
        return run.start() + ranks.end() - width + is_named_so
    return run.start() + (len(run[0]) > columns)


def _labelled(header: Header, rows: list[tuple[Line, Row]]) -> list[Line]:
    """Codes, numbers and die rolls in rows of their own are one character's."""
    groups: list[list[tuple[Line, Row]]] = []
    for line, row in rows:
        is_named = not (ROW_LABEL.fullmatch(row.name) or ROLL_LABEL.fullmatch(row.name))
        is_roll = bool(ROLL_LABEL.fullmatch(row.name))
        if is_named or not groups or not (is_roll or _completes(groups[-1], row)):
            groups.append([])
        groups[-1].append((line, row if is_named or is_roll else row._replace(name="")))
    return [line for group in groups for line in _one_character(header, group)]


def _completes(group: list[tuple[Line, Row]], row: Row) -> bool:
    """Numbers complete codes, and codes complete numbers. A second form is in brackets."""

    def has_codes(each: Row) -> bool:
        return any(map(STARTS_WITH_A_RANK.search, each.cells[:SEVEN]))

    latest = group[-1][1]
    is_other_half = has_codes(row) != has_codes(latest) or bool(ROLL_LABEL.fullmatch(latest.name))
    return len(group) < 4 and (is_other_half or row.cells[0].startswith(("(", "[")))


def _one_character(header: Header, rows: list[tuple[Line, Row]]) -> list[Line]:
    rolls = [Line(line.number, line.text) for line, row in rows if ROLL_LABEL.fullmatch(row.name)]
    if not (rows := [(line, row) for line, row in rows if not ROLL_LABEL.fullmatch(row.name)]):
        return rolls
    number, name = rows[0][0].number, rows[0][1].name
    abilities, others = [], []
    for place, label in enumerate(header.labels):
        cells = [
            row.cells[place] for _, row in rows if place < len(row.cells) and row.cells[place].strip("- ")
        ]
        words = " ".join(cells)
        if ability := ability_named(label):
            abilities.append(f"{ability}: {words or '?'}")
        elif words:
            others.append(Line(number, f"{label}: {words}"))
    surplus = [Line(line.number, " ".join(row.cells[len(header.labels) :])) for line, row in rows]
    first = [Line(number, "\t".join([name, *abilities]).strip("\t"))]
    return [line for line in (*first, *others, *surplus, *rolls) if line.text]
