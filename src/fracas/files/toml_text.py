"""Parsing TOML within limits, and finding the line that a key came from."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.words import quoted, slug

DEEPEST = 16
# tomllib takes quadratic time over one dotted key, so a deep one is refused before parsing.
DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){{0,99}}+"|'[^'\n]{{0,99}}+')[ \t]*+){{{DEEPEST}}}"""
)
HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]")
KEY = re.compile(r"\s*[\"']?([\w -]+?)[\"']?\s*[=.]")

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
    where = re.search(r" \(at line (\d+), column \d+\)", complaint)
    if not where:
        return f"{source}: this is not valid TOML. {complaint}."
    line = text.split("\n")[int(where[1]) - 1].strip()
    hint = ""
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        hint = ' Use straight quotes ("), not curly ones.'
    elif "overwrite" in complaint:
        hint = " This key is given twice. Is a [[fighters]] line missing above it?"
    elif re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        hint = " Write true and false in lower case."
    elif complaint.startswith("Invalid value") and (word := re.search(r"=\s*([^\W\d][^#]*)", line)):
        hint = f" Put words in quotes: {quoted(word[1].strip())}."
    elif "\u00a0" in line:
        hint = " It holds a no-break space. Type an ordinary one."
    cause = complaint.replace(where[0], "")
    return f"{source}, line {where[1]}: {quoted(line)} is not valid TOML ({cause}).{hint}"


def lines_by_place(text: str) -> dict[tuple[str | int, ...], int]:
    """Where each table and key starts. Keys are slugs, and what is inside an inline value is left out."""
    lines: dict[tuple[str | int, ...], int] = {}
    latest: dict[tuple[str | int, ...], int] = {}
    table: tuple[str | int, ...] = ()
    for number, line in enumerate(text.split("\n"), 1):
        if header := HEADER.match(line[:200]):
            table = ()
            *parents, last = (slug(part.strip(" \t\"'")) for part in header[2].split("."))
            for parent in parents:
                table += (parent,)
                table += (latest[table],) if table in latest else ()
            table += (last,)
            if header[1] == "[[":
                latest[table] = latest.get(table, -1) + 1
                table += (latest[table],)
            lines[table] = number
        elif key := KEY.match(line[:200]):
            lines.setdefault((*table, slug(key[1])), number)
    return lines
