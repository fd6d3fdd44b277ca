"""Plain data as TOML text."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item

# Some versions of tomlkit write this character as \e, which tomllib cannot read.
ESCAPE = "\x1b"


def dumps(data: Mapping[str, Any]) -> str:
    """Lists of tables come after the other keys, and the fighters last. A None is left out."""
    lists = sorted((key for key in data if are_tables(data[key])), key=lambda key: key == "fighters")
    top = tomlkit.dumps(_writable({key: value for key, value in data.items() if key not in lists}))
    return top + "".join(under_heading(key, data[key]) for key in lists)


def under_heading(heading: str, tables: Iterable[Mapping[str, Any]]) -> str:
    """Each table under its own [[heading]], after an empty line."""
    # One at a time, since tomlkit is slow to add to a long document.
    return "".join(f"\n{tomlkit.dumps({heading: [_with_inline_tables(_writable(each))]})}" for each in tables)


def inline(value: Any) -> Item:
    """A value as it is written after an equals sign, on one line."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    item: Item = tomlkit.item(_writable(value))
    return item


def are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _writable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _writable(each) for key, each in value.items() if each is not None}
    if isinstance(value, str) and ESCAPE in value:
        return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
    return [_writable(each) for each in value] if isinstance(value, list) else value


def _with_inline_tables(table: dict[str, Any]) -> dict[str, Any]:
    return {key: inline(value) if isinstance(value, dict) else value for key, value in table.items()}
