"""Validation errors, worded for the person who wrote the file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fracas.core.errors import BadInput, Misplaced
from fracas.core.settings import MAX_ROUNDS
from fracas.core.sheets import Encounter
from fracas.core.words import quoted, slug
from fracas.files.encounters.documents import Document, origin
from fracas.files.toml.parsing import HEADER, LONGEST_READ, Place

MOST_SHOWN = 10
CAUSES = {
    "missing": "this key is missing.",
    "model_type": 'it must be a table of keys, such as {{ name = "..." }}, not {input}.',
    "dict_type": "it must be a table of keys, in the form {{ key = value }}, not {input}.",
    "list_type": "it must be a list in square brackets, not {input}.",
    "string_type": "it must be text in quotes, not {input}.",
    "int_type": "it must be a whole number, not {input}.",
    "int_parsing": "it must be a whole number, not {input}.",
    "int_from_float": "it must be a whole number, not {input}.",
    "bool_type": "it must be true or false, not {input}.",
    "bool_parsing": "it must be true or false, not {input}.",
    "greater_than_equal": "it must be at least {ge:,}.",
    "less_than_equal": "it is over the limit of {le:,}.",
    "too_long": "there are {actual_length:,}, and the limit is {max_length:,}.",
    "string_too_long": "it is over the limit of {max_length:,} characters.",
    "value_error": "{error}",
}


class Invalid(BadInput):
    """An encounter that its game refuses. A form shows each cause at its place."""

    def __init__(self, message: str, causes: Sequence[tuple[Place, str]] = ()) -> None:
        super().__init__(message)
        self.causes = causes


def causes_of(error: ValidationError) -> list[tuple[Place, str]]:
    return [(_place(problem), _worded(problem)) for problem in error.errors(include_url=False)]


def describe(error: ValidationError, model: type[Encounter], documents: list[Document]) -> str:
    """One line for each problem: the file, the line, the fighter and key, and the cause."""
    problems = error.errors(include_url=False)
    told = []
    for problem in problems[:MOST_SHOWN]:
        document, place = origin(_place(problem), documents)
        line = _line(place, document.lines)
        cause = _cause(problem, place, model, document.written_on(line) if line else "")
        where = [document.source, *([f"line {line}"] if line else []), *_in_words(place, document.data)]
        told.append(f"{', '.join(where)}: {cause}")
    return "\n".join(told + [f"... and {len(problems) - MOST_SHOWN:,} more."] * (len(problems) > MOST_SHOWN))


def describe_sheet(error: ValidationError, sheet: dict[str, Any]) -> list[tuple[str, str]]:
    """For one table alone: each problem's key, and its place and cause in words."""
    told = []
    for problem in error.errors(include_url=False)[:MOST_SHOWN]:
        place = _place(problem)
        where = ", ".join(_in_words(place, sheet))
        told.append((str(place[0]) if place else "", f"{where}: {_worded(problem)}".removeprefix(": ")))
    return told


def _worded(problem: ErrorDetails) -> str:
    if wording := CAUSES.get(problem["type"]):
        return wording.format(input=_shown(problem["input"]), **problem.get("ctx", {}))
    return f"{problem['msg']}."


def _place(problem: ErrorDetails) -> Place:
    error = problem.get("ctx", {}).get("error")
    inner = error.place if isinstance(error, Misplaced) else ()
    return [part for part in (*problem["loc"], *inner) if part != "[key]"]


def _line(place: Place, lines: dict[tuple[str | int, ...], int]) -> int | None:
    slugs = tuple(slug(part) if isinstance(part, str) else part for part in place)
    closest_first = [(*slugs[:-1], *place[-1:]), *(slugs[:end] for end in range(len(slugs), 0, -1))]
    return next((lines[each] for each in closest_first if each in lines), None)


def _cause(problem: ErrorDetails, place: Place, model: type[Encounter], line: str) -> str:
    cause = _worded(problem)
    heading = HEADER.match(line[:LONGEST_READ])
    if heading and problem["type"] == "list_type":
        return f"write this heading in double brackets: [[{heading[2]}]]."
    if problem["type"] == "missing" and place == ["fighters"]:
        return f"{cause} To try a file of rules, give it to an encounter with --rules."
    if heading and cause.endswith("is given twice."):
        return "this heading is spelled in two ways. Write every heading in lower case."
    if cause.startswith(("unknown key", "unknown ruling")) and (home := _home(place, model, bool(heading))):
        return f"this key is in the wrong place. {home}"
    return cause


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return quoted(value) if isinstance(value, str) else quoted(value).strip('"')


def _home(place: Place, model: type[Encounter], is_heading: bool) -> str | None:
    """Where a key belongs. TOML puts it under the latest heading, whatever the writer meant."""
    key = slug(str(place[-1]))
    field = key.replace("-", "_")
    fighter = model.fighter_model()
    settings = [
        MAX_ROUNDS,
        *model.game_settings,
        *(setting for rule in model.house_rule_catalog for setting in rule.settings),
    ]
    if field in ("roster", "rosters"):
        return 'Give each roster the heading [[rosters]], with file = "party.csv" under it.'
    if field in model.model_fields:
        return "It belongs at the top of the file, before any heading."
    if field in fighter.model_fields and is_heading:
        return f"Its heading is [[fighters.{field}]]."
    if field in fighter.model_fields:
        return "It belongs under [[fighters]], before any other heading."
    if key in (setting.id for setting in settings):
        return "It belongs under [rulings]."
    return None


def _in_words(place: Place, data: Any) -> list[str]:
    words: list[str] = []
    for part in place:
        if isinstance(part, str):
            words.append(part[:40])
            found = (
                (v for k, v in data.items() if slug(k) == slug(part)) if isinstance(data, dict) else iter(())
            )
            data = next(found, None)
        else:
            data = data[part] if isinstance(data, list) and part < len(data) else None
            name = data.get("name") if isinstance(data, dict) else None
            if isinstance(data, str):
                continue
            words[-1] = f"{words[-1].removesuffix('s')} {quoted(name) if name else part + 1}"
    return words
