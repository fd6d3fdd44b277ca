"""An encounter's text, together with the files that it includes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.fields import MOST_INCLUDED
from fracas.core.text_files import read_text
from fracas.core.words import quoted, slug
from fracas.files.toml.parsing import Place, lines_by_place, parse


@dataclass(frozen=True)
class Document:
    source: str
    text: str

    @cached_property
    def data(self) -> dict[str, Any]:
        data = parse(self.text, self.source)
        # These may be one text with commas, and must still join another file's lists.
        texts = [key for key in data if slug(key) in ("rules", "without") and isinstance(data[key], str)]
        return data | {key: [word for word in data[key].split(",") if word.strip()] for key in texts}

    @cached_property
    def lines(self) -> dict[tuple[str | int, ...], int]:
        return lines_by_place(self.text)

    def written_on(self, line: int) -> str:
        return "".join(self.text.split("\n")[line - 1 : line]).strip()

    def get(self, key: str | int) -> Any:
        return self.data.get(_spelling(self.data, key))

    def complaint(self, key: str, cause: str) -> BadInput:
        return BadInput(f"{self.source}, line {self.lines.get((key,), 1)}: {cause}")


def with_included(main: Document, folder: Path) -> list[Document]:
    names = main.get("include") or []
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list) or len(names) > MOST_INCLUDED:
        raise main.complaint("include", f'it must list up to {MOST_INCLUDED} files: include = ["ours.toml"].')
    documents = [main]
    for name in names:
        path = folder / str(name)
        if path.suffix.lower() == ".py":
            cure = f"Name {quoted(name)} on the command line, with --rules."
            raise main.complaint("include", f"a file cannot run Python. {cure}")
        if path.suffix.lower() != ".toml" or not os.path.isfile(path):  # noqa: PTH113
            raise main.complaint("include", f"there is no TOML file {quoted(name)} beside the encounter.")
        documents.append(included(path, main))
    return documents


def included(path: Path, main: Document) -> Document:
    document = Document(str(path), read_text(path))
    if document.get("include") is not None:
        raise document.complaint("include", "an included file cannot include another.")
    if slug(str(document.get("system") or main.get("system"))) != slug(str(main.get("system"))):
        raise document.complaint(
            "system", f"it is for another game than {main.source}: {quoted(document.get('system'))}."
        )
    return document


@dataclass(frozen=True)
class Given(Document):
    """Keys that come from no file, such as those of the command line."""

    keys: Mapping[str, Any]

    @cached_property
    def data(self) -> dict[str, Any]:
        return {key: value for key, value in self.keys.items() if value}


def each_once(documents: list[Document]) -> list[Document]:
    """A set may be both included and named on the command line."""
    first: dict[str, Document] = {}
    for document in documents:
        first.setdefault(document.text, document)
    return list(first.values())


def depths(documents: list[Document]) -> dict[tuple[str, int], int]:
    """For each place in the merged lists of rules, the number of the document that it came from."""
    found: dict[tuple[str, int], int] = {}
    for key in ("rules", "without"):
        lists = [(n, each.get(key)) for n, each in enumerate(documents) if isinstance(each.get(key), list)]
        found |= {(key, place): n for place, n in enumerate(n for n, words in lists for _ in words)}
    return found


def merged(documents: list[Document]) -> dict[str, Any]:
    """Lists are joined. Of two values for one key, the earlier document's stands."""
    data = dict(documents[0].data)
    for document in documents[1:]:
        for key, value in document.data.items():
            mine = data.setdefault(_spelling(data, key), value)
            if mine is not value and isinstance(mine, list) and isinstance(value, list):
                data[_spelling(data, key)] = mine + value
            elif isinstance(mine, dict) and isinstance(value, dict):
                data[_spelling(data, key)] = {_spelling(mine, k): v for k, v in value.items()} | mine
            elif type(mine) is not type(value) and {type(mine), type(value)} & {list, dict}:
                other = next(each for each in documents if each.get(key) is not None)
                cause = f"{quoted(key)} has another form in {other.source}, so the two cannot be joined."
                raise document.complaint(slug(key), f"{cause} Check its brackets in both.")
    return {key: value for key, value in data.items() if slug(key) not in ("include", "rosters")}


def origin(place: Place, documents: list[Document]) -> tuple[Document, Place]:
    """The document that a place in the merged data came from, and the place within it."""
    holders = [each for each in documents if place and each.get(place[0]) is not None]
    inner = place[1] if len(place) > 1 else None
    for document in holders:
        value = document.get(place[0])
        if isinstance(value, list) and isinstance(inner, int):
            if inner < len(value):
                return document, [place[0], inner, *place[2:]]
            inner -= len(value)
        elif isinstance(value, dict) and inner is not None and _spelling(value, inner) in value:
            return document, place
    return (holders or [each for each in documents if each.get("fighters")] or documents)[0], place


def _spelling(table: dict[str, Any], key: str | int) -> str:
    """The key as the table spells it, if it has it."""
    return next((each for each in table if slug(each) == slug(str(key))), str(key))
