"""A game's schema, laid out for a form, and what was typed into that form as a file would hold it."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fracas.core.game import find_game
from fracas.core.layouts import layouts, listed_keys
from fracas.core.schema import Schema
from fracas.core.words import slug

WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,14})")
_FLAG = TypeAdapter(bool)


@cache
def form_of(system: str) -> Schema:
    """The schema, where each table also has `common`: rows of the keys that are not folded away."""
    rows: dict[str, list[list[str]]] = {}
    for layout in layouts(system):
        for path, more in layout.get("common", {}).items():
            rows.setdefault(path, []).extend(more)
    form = _laid_out(find_game(system).schema(), "encounter", rows)
    fighter = form["properties"]["fighters"]["items"]["properties"]
    for key in listed_keys(system, "rarest"):
        fighter[key] = fighter.pop(key)
    return form


def keys_that_are_spent(system: str) -> list[str]:
    return listed_keys(system, "spent")


def keys_of_own_rules(system: str) -> list[str]:
    """The headings that house rules are written under."""
    return list(find_game(system).encounter.own_rule_keys)


def _laid_out(schema: Schema, path: str, rows: dict[str, list[list[str]]]) -> Schema:
    if "items" in schema:
        return schema | {"items": _laid_out(schema["items"], path, rows)}
    if "properties" not in schema:
        return schema
    keys = {
        key: _laid_out(each, f"{path}.{key}".removeprefix("encounter."), rows)
        for key, each in schema["properties"].items()
    }
    return schema | {"properties": keys, "common": rows.get(path, [list(keys)])}


def tidied(value: Any, schema: Schema) -> Any:
    """With keys and words as the schema spells them, numbers as numbers, and nothing that is blank.

    What cannot be understood is left as it is, for the game to refuse.
    """
    kinds = schema.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if "array" in kinds and isinstance(value, str | dict):
        is_phrases = isinstance(value, str) and "properties" not in schema["items"]
        value = str(value).split(",") if is_phrases else [value]
    if isinstance(value, list):
        items = [tidied(each, schema.get("items", {})) for each in value]
        return [each for each in items if each not in ("", None)]
    if isinstance(value, dict):
        return _table(value, schema)
    if isinstance(value, str):
        value = value.encode(errors="replace").decode().strip()
        words = [
            each for each in (*schema.get("enum", ()), *schema.get("examples", ())) if isinstance(each, str)
        ]
        # A slug has no sign, and "-Good" is not Good.
        if value[:1].isalnum() and value[-1:].isalnum():
            value = next((each for each in words if slug(each) == slug(value)), value)
        if "object" in kinds and "string" in kinds and value:
            return {schema["required"][0]: value}
        if "integer" in kinds and WHOLE.fullmatch(value):
            return int(value)
    if kinds == ["boolean"]:
        with suppress(ValidationError):
            return _FLAG.validate_python(value)
    return value


def _table(table: dict[str, Any], schema: Schema) -> dict[str, Any]:
    known = schema.get("properties", {})
    spellings = {slug(key): key for key in known}
    others = more if isinstance(more := schema.get("additionalProperties"), dict) else {}
    tidy = {}
    for word, given in table.items():
        key = spellings.get(slug(word)) or tidied(word, {})
        value = tidied(given, known.get(key, others))
        # A pair with a name and no value is a slip, and is kept to be pointed out.
        is_half_a_pair = key and not known and value == ""
        # An empty table that a file spells out, such as concealment, asks for the defaults.
        if value not in ("", None, [], {}) or is_half_a_pair or given in ([], {}):
            tidy[key] = value
    first = [key for row in schema.get("common", ()) for key in row]
    return {key: tidy[key] for key in (*first, *known, *tidy) if key in tidy}
