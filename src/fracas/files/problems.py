"""Validation errors, worded for the person who wrote the file."""

from __future__ import annotations

from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fracas.core.errors import Misplaced
from fracas.core.words import quoted, slug
from fracas.files.toml_text import Place, lines_by_place

MOST_SHOWN = 10
A_TABLE = "it must be a table of keys."
A_LIST = (
    "it must be a list. For fighters, attacks and areas, write the heading in double brackets: [[fighters]]."
)
CAUSES = {
    "missing": "this key is missing.",
    "model_type": A_TABLE,
    "dict_type": A_TABLE,
    "list_type": A_LIST,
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


def describe(error: ValidationError, data: dict[str, Any], text: str, source: str) -> str:
    """One line for each problem: the file, the line, the fighter and key, and the cause."""
    lines = lines_by_place(text)
    problems = error.errors(include_url=False)
    told = [_describe(problem, data, lines, source) for problem in problems[:MOST_SHOWN]]
    return "\n".join(told + [f"... and {len(problems) - MOST_SHOWN:,} more."] * (len(problems) > MOST_SHOWN))


def _describe(
    problem: ErrorDetails, data: dict[str, Any], lines: dict[tuple[str | int, ...], int], source: str
) -> str:
    context = problem.get("ctx", {})
    inner = context["error"].place if isinstance(context.get("error"), Misplaced) else ()
    place = [part for part in (*problem["loc"], *inner) if part != "[key]"]
    wording = CAUSES.get(problem["type"])
    cause = wording.format(input=quoted(problem["input"]), **context) if wording else f"{problem['msg']}."
    if inner and cause.startswith("unknown key") and _belongs_above(place):
        cause += " A key of the fighter or of the whole file must come before the [[...]] headings under it."
    slugs = tuple(slug(part) if isinstance(part, str) else part for part in place)
    line = next((lines[slugs[:end]] for end in range(len(slugs), 0, -1) if slugs[:end] in lines), None)
    where = [source, *([f"line {line}"] if line else []), *_in_words(place, data)]
    return f"{', '.join(where)}: {cause}"


def _belongs_above(place: Place) -> bool:
    """TOML puts a key under the latest heading, so one typed at the end of a fighter lands in its attack."""
    return sum(isinstance(part, int) for part in place) > 1 or place[-1] in ("system", "rules", "preset")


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
            words[-1] = f"{words[-1].removesuffix('s')} {quoted(name) if name else part + 1}"
    return words
