"""An encounter's text, together with the files that it includes."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.text_files import read_text
from fracas.core.words import quoted, slug
from fracas.files.toml_text import Place, lines_by_place, parse

MOST_INCLUDED = 10


@dataclass(frozen=True)
class Document:
    source: str
    text: str

    @cached_property
    def data(self) -> dict[str, Any]:
        return parse(self.text, self.source)

    @cached_property
    def lines(self) -> dict[tuple[str | int, ...], int]:
        return lines_by_place(self.text)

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
        if path.suffix.lower() != ".toml" or not os.path.isfile(path):  # noqa: PTH113
            raise main.complaint("include", f"there is no TOML file {quoted(name)} beside the encounter.")
        included = Document(str(path), read_text(path))
        if included.get("include") is not None:
            raise included.complaint("include", "an included file cannot include another.")
        if included.get("system") is not None and slug(str(included.get("system"))) != slug(
            str(main.get("system"))
        ):
            raise included.complaint("system", f"it is for another game than {main.source}.")
        documents.append(included)
    return documents


def merged(documents: list[Document]) -> dict[str, Any]:
    """Lists are joined. Of two values for one key, the earlier document's stands."""
    data = {key: value for key, value in documents[0].data.items() if slug(key) != "include"}
    for document in documents[1:]:
        for key, value in document.data.items():
            mine = data.setdefault(_spelling(data, key), value)
            if mine is not value and isinstance(mine, list) and isinstance(value, list):
                data[_spelling(data, key)] = mine + value
            elif isinstance(mine, dict) and isinstance(value, dict):
                data[_spelling(data, key)] = {_spelling(mine, k): v for k, v in value.items()} | mine
    return data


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
    return (holders or documents)[0], place


def _spelling(table: dict[str, Any], key: str | int) -> str:
    """The key as the table spells it, if it has it."""
    return next((each for each in table if slug(each) == slug(str(key))), str(key))
