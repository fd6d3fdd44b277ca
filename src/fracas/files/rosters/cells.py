"""A list or a table written in one cell: "Sword (weight medium); Bow (light, ranged)"."""

from __future__ import annotations

import re
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from fracas.core.errors import BadInput
from fracas.core.words import listed, quoted
from fracas.files.rosters.columns import holds, part_of, plain
from fracas.files.toml.parsing import parse

NOTHING = re.compile(r"[-\u2010-\u2015]*|n/a", re.IGNORECASE)
NUMERAL = re.compile(r"\d{1,9}[.,]00?|\d(?:[.,]\d{1,15})?[eE]\+0\d|[\uff10-\uff19]{1,9}")
IN_THOUSANDS = re.compile(r"\d{1,3}(?:[\u00a0\u202f\u2009]\d{3})+")
ERROR_VALUE = re.compile(r"#(?:REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|DIV/0)!|#N/A|#NAME\?|Err:\d{3}")
DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:.]{8,15})?")
BOLD = re.compile(r"\*\*([^*]+)\*\*")
TICKS = {"x": True, "\u2713": True, "\u2714": True, "\u2717": False}
ENTRY = re.compile(r"(?:\([^()]*\)|[^;,\n])+")
PAIR = re.compile(r"([^\s:=]+)[\s:=]++(.+)")


def tidied(cell: str) -> str:
    """A cell without its formatting: a dash becomes empty, and 10.00 or 1E+01 becomes 10."""
    if NUMERAL.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    if IN_THOUSANDS.fullmatch(cell):
        return "".join(cell.split())
    return "" if NOTHING.fullmatch(cell) else bold[1] if (bold := BOLD.fullmatch(cell)) else cell


def require_a_value(key: str, cell: str) -> None:
    """Refuses what a spreadsheet put in place of a value: a formula's error, or a date made of "3/4"."""
    if ERROR_VALUE.fullmatch(cell):
        raise BadInput(f"its formula gave {quoted(cell)}.")
    if DATE.fullmatch(cell) and key not in ("name", "notes"):
        raise BadInput(f"{quoted(cell)} is a date.")


def as_toml_value(cell: str) -> Any:
    """A cell may hold any value as an encounter file would write it."""
    if not re.match(r"""\[\s*[{"'\]]|\{""", cell):
        return cell
    try:
        return parse(f"value = {cell}", "")["value"]
    except BadInput:
        raise BadInput(f"{quoted(cell)} starts as a TOML list or table, but is not one.") from None


def value_of(model: type[BaseModel], key: str, cell: Any) -> Any:
    if not isinstance(cell, str) or key not in model.model_fields:
        return cell
    kind, part = holds(model, key), part_of(model, key)
    if kind in (list, dict) or part:
        entries = [each.strip() for each in ENTRY.findall(cell) if plain(each) not in ("", "none")]
        if part is None:
            return entries if kind is list else dict(map(_pair, entries))
        tables = [_table(part, each) for each in entries]
        return tables if kind is list or len(tables) > 1 else next(iter(tables), None)
    is_flag = model.model_fields[key].annotation in (bool, bool | None)
    return TICKS.get(cell.lower(), cell) if is_flag else cell


def _pair(entry: str) -> tuple[str, str]:
    if not (pair := PAIR.fullmatch(entry)):
        raise BadInput(f'{quoted(entry)} needs a name and a value, as in "name: value".')
    return pair[1], pair[2]


def _table(model: type[BaseModel], entry: str) -> dict[str, Any]:
    name, _, details = entry.replace(":", "(", "(" not in entry).partition("(")
    table: dict[str, Any] = {"name": name.strip()} if name.strip() else {}
    for detail in filter(None, (each.strip() for each in re.split("[,;]", details.removesuffix(")")))):
        pair = PAIR.fullmatch(detail)
        if pair and plain(pair[1]) in model.model_fields:
            table[plain(pair[1])] = pair[2]
        elif plain(detail) in _keys_taking(model, True):
            table[plain(detail)] = True
        elif len(keys := [key for key in _keys_taking(model, detail) if key not in table]) == 1:
            table[keys[0]] = detail
        else:
            choice = listed(keys or [key for key in model.model_fields if key != "name"], "or")
            raise BadInput(f"in {quoted(entry)}, put its key before {quoted(detail)}: {choice}.")
    return table


def _keys_taking(model: type[BaseModel], value: object) -> list[str]:
    """The keys that accept this value, except those that accept any text at all."""
    return [key for key, each in _adapters(model).items() if _takes(each, value) and not _takes(each, "?")]


@cache
def _adapters(model: type[BaseModel]) -> dict[str, TypeAdapter[Any]]:
    fields = model.model_fields.items()
    return {key: TypeAdapter(Annotated[each.annotation, each]) for key, each in fields}  # type: ignore[arg-type]


def _takes(adapter: TypeAdapter[Any], value: object) -> bool:
    try:
        adapter.validate_python(value)
    except ValidationError:
        return False
    return True
