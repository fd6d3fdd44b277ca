"""Parsing TOML within limits, and finding the line that a key came from."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.words import quoted, slug

DEEPEST = 16
LONGEST_READ = 200
# tomllib takes quadratic time over one dotted key, so a deep one is refused before parsing.
DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){{0,99}}+"|'[^'\n]{{0,99}}+')[ \t]*+){{{DEEPEST}}}"""
)
HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]")
KEY = re.compile(r"\s*[\"']?([\w -]+?)[\"']?\s*[=.]")

# What tomllib says, what the line looks like, and the cure. The first that fits is given.
HINTS = (
    ("Cannot", r"^\[[^\[]", "A heading that comes more than once needs double brackets: [[fighters]]."),
    ("Cannot", r"^\[\[", "Above, it is given in single brackets or with =. Use this form each time."),
    ("overwrite", "", "This key is given twice. Is a heading such as [[fighters]] missing above it?"),
    ("", "[\u2018\u2019\u201c\u201d\u201e]", 'Use straight quotes ("), not curly ones.'),
    ("", "\u00a0", "It holds a no-break space. Type an ordinary one."),
    ("hex value|Unescaped", "", "Write / in a path, or put the text in 'single quotes'."),
    ("Illegal character '.n'|Unterminated", "", "A closing quote is missing."),
    ("Unclosed array", "", "A list on this line or above it lacks a comma or its closing ]."),
    ("", r"=\s*\{[^}]*$", "Keep everything from { to } on one line."),
    ("", r"^(//|;|--)", "Start a comment with #."),
    ("Expected '='", r"(^|[{,]\s*)\w+( \w+)+\s*=", "Join the words of a key with _, or put it in quotes."),
    ("Expected '='", "", "Write each one as key = value."),
    ("", r"=\s*(#|$)", "It has no value. Give it one, or remove the line."),
    ("", r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", "Write true or false, in lower case."),
    ("Invalid value", r"[=\[,]\s*[^\W\d]", 'Put words in quotes: "Good", or ["Guns", "Bows"].'),
    ("Expected newline", r",\s*(#|$)", "Remove the comma at the end."),
    ("Expected newline", r"""=\s*["'].*["']\s*,""", 'Put a list in square brackets: ["Guns", "Bows"].'),
    ("Expected newline", r"=\s*\d[\d,]*\s*(#|$)", "Write a number with no comma and no leading zero."),
    ("Expected newline", r'=\s*".*".*"', "Put text that holds quotes in 'single quotes'."),
    ("Expected newline", r"=\s*\d", 'Put anything more than a number in quotes: "20 (Ex)".'),
)

Place = Sequence[str | int]


def parse(text: str, source: str) -> dict[str, Any]:
    too_deep = f"tables and lists may be nested at most {DEEPEST} deep."
    if deep := DEEP_KEY.search(text):
        raise BadInput(f"{source}, line {text.count(chr(10), 0, deep.start()) + 1}: {too_deep}")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"{source}: {too_deep}") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain(str(error), text, source)) from None
    except ValueError:
        raise BadInput(f"{source}: a number in it has thousands of digits.") from None


def _explain(complaint: str, text: str, source: str) -> str:
    lines = text.rstrip().split("\n")
    cause, _, where = complaint.rpartition(" (at ")
    number = min(int(found[0]), len(lines)) if (found := re.search(r"\d+", where)) else len(lines)
    line = lines[number - 1].strip()
    hints = (
        hint
        for said, written, hint in HINTS
        if re.search(said, cause) and re.search(written, line[:LONGEST_READ])
    )
    return f"{source}, line {number}: {quoted(line)} is not valid TOML ({cause}). {next(hints, '')}".strip()


def lines_by_place(text: str) -> dict[tuple[str | int, ...], int]:
    """Where each table and key starts. What is inside an inline value is left out.

    Keys are slugs. The last part of a heading is also found as it is spelled.
    """
    lines: dict[tuple[str | int, ...], int] = {}
    latest: dict[tuple[str | int, ...], int] = {}
    table: tuple[str | int, ...] = ()
    for number, line in enumerate(text.split("\n"), 1):
        if header := HEADER.match(line[:LONGEST_READ]):
            table = ()
            *parents, last = (part.strip(" \t\"'") for part in header[2].split("."))
            for parent in map(slug, parents):
                table += (parent,)
                table += (latest[table],) if table in latest else ()
            lines.setdefault((*table, last), number)
            table += (slug(last),)
            lines.setdefault(table, number)
            if header[1] == "[[":
                latest[table] = latest.get(table, -1) + 1
                table += (latest[table],)
            lines[table] = number
        elif key := KEY.match(line[:LONGEST_READ]):
            lines.setdefault((*table, slug(key[1])), number)
    return lines
