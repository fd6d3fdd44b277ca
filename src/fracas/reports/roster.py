"""An encounter as it was understood, so that its writer can spot a slip that is still valid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from fracas.core.engine.participant import Participant
from fracas.core.sheets import BaseFighter, Encounter
from fracas.reports.terminal import say

TOLD_ELSEWHERE = {"system", "title", "about", "rules", "preset", "fighters"}


def show_roster(out: Console, encounter: Encounter, fighters: Sequence[Participant]) -> None:
    _show_fields(out, encounter.model_dump(exclude=TOLD_ELSEWHERE, exclude_unset=True), 0)
    conditions = {fighter.name: fighter.condition() for fighter in fighters}
    for side in encounter.sides:
        out.print()
        say(out, f"Side: {side}", "bold cyan")
        for sheet in encounter.fighters:
            if sheet.side == side:
                _show_sheet(out, sheet, conditions[sheet.names()[0]])


def _show_sheet(out: Console, sheet: BaseFighter, condition: str) -> None:
    who = sheet.name if sheet.count == 1 else f"{sheet.name} 1 to {sheet.count}"
    say(out, f"{who}: {condition}, {sheet.tactics} tactics", "bold", 2, hang=4)
    told = {"name", "side", "count", "tactics", "notes"}
    _show_fields(out, sheet.model_dump(exclude=told, exclude_unset=True), 4)


def sheet_in_words(sheet: BaseFighter) -> dict[str, str]:
    """What was written on it, by key."""
    fields = sheet.model_dump(exclude={"name", "count"}, exclude_unset=True)
    return {key: words for key, value in fields.items() if (words := in_words(value))}


def _show_fields(out: Console, fields: dict[str, Any], indent: int) -> None:
    """The single values share a line, and each list or table has its own."""
    nested = {key: value for key, value in fields.items() if isinstance(value, list | dict)}
    if single := {key: value for key, value in fields.items() if key not in nested}:
        say(out, in_words(single), indent=indent, hang=2)
    for key, value in nested.items():
        if value:
            say(out, f"{key}: {in_words(value)}", indent=indent, hang=2)


def in_words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(in_words, value))
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if not isinstance(value.get("name"), str):
        return ", ".join(f"{key} {in_words(each)}" for key, each in value.items())
    rest = in_words({key: each for key, each in value.items() if key != "name"})
    return f"{value['name']} ({rest})" if rest else str(value["name"])
