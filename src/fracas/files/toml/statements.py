"""A valid TOML text, cut into its headings and keys, each with the comments that are about it.

tomlkit cannot do this part. It files the comment above a heading under the table before, and it reorders
a list of tables that another heading interrupts.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

STRING = r"""(?:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*')"""
TOKEN = re.compile(rf"{STRING}|#[^\n]*|[][{{}}\n]", re.DOTALL)
KEY = re.compile(rf"(?:{STRING}|[^=])+")

Place = tuple[str | int, ...]


@dataclass
class Statement:
    """A heading, or a key with its value. The strings are in the order of the file."""

    place: Place
    """Its path in the parsed data, as the file spells it."""
    table: Place
    """The path of the heading that it is under. For a heading, its own."""
    ahead: str = ""
    """What an edit has put before it."""
    apart: str = ""
    """Comments above it that an empty line separates from it."""
    above: str = ""
    """Its own comments, and the empty lines before them."""
    text: str = ""
    below: str = ""
    """Comments just below it, with an empty line after them."""
    behind: str = ""
    """What an edit has put after it."""

    @property
    def is_heading(self) -> bool:
        return self.place == self.table

    def __str__(self) -> str:
        return self.ahead + self.apart + self.above + self.text + self.below + self.behind


def statements(text: str) -> list[Statement]:
    """Cuts a text that ends in a newline. An empty statement is added to mark each end of the file."""
    found, lengths, comments = [Statement((), ())], dict[Place, int](), list[str]()
    for line in _logical_lines(text):
        if line.lstrip()[:1] in ("", "#"):
            comments.append(line)
            continue
        if line.lstrip().startswith("["):
            place = table = _place_of_heading(line, lengths)
        else:
            table = found[-1].table
            place = (*table, *_keys_in(f"{KEY.findall(line)[0]}= 0"))
        found.append(Statement(place, table, text=line))
        _share_out(comments, *found[-2:])
        comments = []
    found.append(Statement((-1,), (-1,)))
    _share_out([*comments, ""], *found[-2:])
    return found


def comments_in(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token.startswith("#")]


def _logical_lines(text: str) -> Iterator[str]:
    """A list or a string of several lines counts as one."""
    start = depth = 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()


def _keys_in(line: str) -> Iterator[str]:
    within: Any = tomllib.loads(line)
    while within and isinstance(within, dict):
        ((key, within),) = within.items()
        yield key


def _place_of_heading(line: str, lengths: dict[Place, int]) -> Place:
    """`lengths` counts the tables of each list so far."""
    *parents, last = _keys_in(line)
    place: Place = ()
    for key in parents:
        place += (key,)
        place += (lengths[place] - 1,) if place in lengths else ()
    place += (last,)
    if not line.lstrip().startswith("[["):
        return place
    lengths[place] = lengths.get(place, 0) + 1
    return (*place, lengths[place] - 1)


def _share_out(lines: list[str], before: Statement, after: Statement) -> None:
    """Gives the comments and empty lines between two statements to one or the other."""
    empty = [number for number, line in enumerate(lines) if not line.strip()] or [0]
    first, last = empty[0], empty[-1]
    while last > first and not lines[last - 1].strip():
        last -= 1
    before.below = "".join(lines[:first])
    after.apart, after.above = "".join(lines[first:last]), "".join(lines[last:])
