"""The kinds of value, and of table, that encounter files are made of."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from fracas.core.errors import BadInput, Misplaced
from fracas.core.words import one_of, quoted, slug, unknown

MOST_ATTACKS = 30
MOST_INCLUDED = 10
MOST_PHRASES = 100
LONGEST_NAME = 80
LONGEST_NOTE = 500
# Unicode's controls, and the marks that reverse the direction of the text after them.
REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not slug(text):
        raise BadInput("it is empty.")
    if any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in REORDERING for c in text):
        raise BadInput(f"{quoted(text)} holds a control character.")
    return text


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise BadInput(f"it must be a number, not {str(value).lower()}.")
    return value


def _as_list(value: object) -> object:
    return value.split(",") if isinstance(value, str) else value


class Written:
    """Tells the JSON Schema what a file may hold here, in place of what that is read into."""

    def __init__(self, **schema: Any) -> None:
        self.schema = schema

    def __get_pydantic_json_schema__(self, core: Any, handler: Callable[[Any], Any]) -> dict[str, Any]:
        return dict(self.schema)


class OrText(Written):
    """The same for a number or a list that may also be given in words, such as these."""

    def __init__(self, *examples: str) -> None:
        super().__init__(**{"examples": list(examples)} if examples else {})

    def __get_pydantic_json_schema__(self, core: Any, handler: Callable[[Any], Any]) -> dict[str, Any]:
        usual = handler(core)
        return {**usual, "type": [usual["type"], "string"], **self.schema}


class Suggested(Written):
    """Words for an editor to offer in a list that takes others too."""

    def __init__(self, *examples: str) -> None:
        super().__init__(examples=list(examples))

    def __get_pydantic_json_schema__(self, core: Any, handler: Callable[[Any], Any]) -> dict[str, Any]:
        usual = handler(core)
        return {**usual, "items": usual["items"] | self.schema}


class _Word(BeforeValidator):
    def __get_pydantic_json_schema__(self, core: Any, handler: Callable[[Any], Any]) -> dict[str, Any]:
        _, known = cast("partial[str]", self.func).args
        return {"type": "string", "enum": [word.lower() for word in known]}


def word_from(kind: str, known: Iterable[str]) -> BeforeValidator:
    """Accepts one of the known words in any case or spacing, and suggests the nearest for any other."""
    return _Word(partial(_word, kind, tuple(known)))


def _word(kind: str, known: tuple[str, ...], value: object) -> str:
    return one_of(kind, str(value), known)


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidy)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(_tidy)]
Whole = Annotated[int, BeforeValidator(_not_true_or_false)]
Phrases = Annotated[list[Note], BeforeValidator(_as_list), Field(max_length=MOST_PHRASES), OrText()]
"""A list of short texts, or one text with commas between them."""


def require_unique(names: Iterable[tuple[int, str]], *key: str) -> None:
    seen: set[str] = set()
    for place, name in names:
        if slug(name) in seen:
            raise Misplaced(f"the name {quoted(name)} is used twice.", *key, place, "name")
        seen.add(slug(name))


def _with_unique_names(things: list[Any]) -> list[Any]:
    require_unique(enumerate(thing.name for thing in things))
    return things


T = TypeVar("T")
Named = Annotated[list[T], Field(max_length=MOST_ATTACKS), AfterValidator(_with_unique_names)]
"""A short list of things with different names, such as a fighter's attacks."""


def refer(kind: str, word: str, known: Iterable[str], *place: str | int) -> str:
    """The known name that a key refers to."""
    try:
        return one_of(kind, word, known)
    except BadInput as error:
        raise Misplaced(str(error), *place) from None


class Sheet(BaseModel):
    """A table in a file. Its keys are read in any case, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def value_of(self, key: str) -> object:
        """What holds for a key, even if it is left to be worked out from the others."""
        return getattr(self, key)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        spelled: dict[str, Any] = {}
        for key, value in table.items():
            field = slug(str(key)).replace("-", "_")
            if field not in cls.model_fields:
                raise Misplaced(unknown("key", str(key), cls.model_fields), key)
            if field in spelled:
                raise Misplaced(f'"{field}" is given twice.', key)
            spelled[field] = value
        return spelled
