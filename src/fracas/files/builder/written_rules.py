"""The rules that a draft, or a file that it includes, writes out, so that the builder can switch them off."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from fracas.core.own_rules.sheets import OwnRule
from fracas.core.sheets import Encounter
from fracas.core.words import slug


@dataclass(frozen=True)
class WrittenRule:
    id: str
    name: str
    summary: str
    """Empty while the rule is half made."""
    absences: list[str]
    is_off_in_its_file: bool
    """An included file leaves it out, so it is on only if the draft names it."""


def written_rules(
    model: type[Encounter], keys: dict[str, Any], included: dict[str, Any], absences: dict[str, list[str]]
) -> list[WrittenRule]:
    """From the draft's own keys, and from those of its included files. Either may hold faults."""
    left_out = {slug(str(word)) for word in _as_list(included.get("without"))}
    found = []
    for key in model.own_rule_keys:
        sheet: type[OwnRule] = get_args(model.model_fields[key].annotation)[0]
        for table in (*_as_list(keys.get(key)), *_as_list(included.get(key))):
            name = " ".join(str(table.get("name", "")).split()) if isinstance(table, dict) else ""
            summary = ""
            with suppress(ValidationError):
                summary = sheet.model_validate(table).in_full()
            if id := slug(name):
                found.append(WrittenRule(id, name, summary, absences.get(name, []), id in left_out))
    return found


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
