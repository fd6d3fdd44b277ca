"""Rulings: our readings of a text where it is unclear, some of which a group can change."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from fracas.core.errors import BadInput, Misplaced
from fracas.core.words import listed, look_up, one_of, quoted, slug

Value = bool | int | str
Source = Literal["author", "ours"]
"""Whether the game's author says so, or we supply it."""


@dataclass(frozen=True)
class Ruling:
    topic: str
    text: str
    source: Source = "ours"

    @property
    def word(self) -> str:
        """What `fracas rules` knows it by. A comma would make it a list."""
        return slug(self.topic.replace(",", ""))


@dataclass(frozen=True)
class Setting:
    """A ruling that an encounter can change under `[rulings]`."""

    id: str
    summary: str
    default: Value
    allowed: range | tuple[str, ...] = ()
    """The numbers or words that it takes. Left out, it is true or false."""
    source: Source = "ours"
    """Of the default."""
    otherwise: str = ""
    """For a switch, what holds when it is false."""
    in_format_1: Value | None = None
    """What held in format 1, if its default has changed since. A fight that was saved then keeps it."""

    def in_force(self, value: Value) -> str:
        """The ruling as players are told it."""
        if not isinstance(value, bool):
            return f"{self.summary} Here: {value}."
        return self.summary if value else self.otherwise

    def checked(self, value: object) -> Value:
        if isinstance(self.allowed, range):
            if type(value) is int and value in self.allowed:
                return value
        elif self.allowed:
            return one_of("value", str(value), self.allowed)
        elif isinstance(value, bool):
            return value
        raise BadInput(f"{quoted(value)} is not allowed here. Use {self.describe_values()}, with no quotes.")

    def read(self, text: str) -> Value:
        """A value as it is typed on a command line."""
        switches = {"true": True, "false": False, "on": True, "off": False, "yes": True, "no": False}
        is_number = isinstance(self.allowed, range) and re.fullmatch(r"[-+]?\d{1,9}", text)
        try:
            return self.checked(
                int(text) if is_number else text if self.allowed else switches.get(slug(text), text)
            )
        except BadInput:
            raise BadInput(f"{self.id} cannot be {quoted(text)}. Use {self.describe_values()}.") from None

    def as_json(self) -> dict[str, Value]:
        return {
            "id": self.id,
            "summary": self.summary,
            "otherwise": self.otherwise,
            "default": self.default,
            "source": self.source,
            "takes": self.describe_values(),
        }

    def describe_default(self) -> str:
        return json.dumps(self.default)

    def describe_values(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return listed(self.allowed or ("true", "false"), "or")


MAX_ROUNDS = Setting("max-rounds", "A fight that lasts this many rounds is a draw.", 100, range(1, 1001))


def settle(
    settings: Iterable[Setting], preset: Mapping[str, Value], given: Mapping[str, object]
) -> dict[str, Value]:
    """The value of every setting: the given one, or else the preset's, or else its default."""
    by_id = {setting.id: setting for setting in settings}
    values = {setting.id: preset.get(setting.id, setting.default) for setting in by_id.values()}
    for word, value in given.items():
        try:
            setting = look_up("ruling", word, by_id)
            values[setting.id] = setting.checked(value)
        except BadInput as error:
            raise Misplaced(str(error), "rulings", word) from None
    return values
