"""Imported characters: each key beside the words that it came from, and all that was not understood."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from rich.console import Console

from fracas.core.importer import Character
from fracas.core.words import counted, printable
from fracas.files.rosters.importing import DEFAULT_SIDE, Imported
from fracas.reports.roster import in_words
from fracas.reports.terminal import say

# Past this many, the words that each key came from are left to the JSON.
MOST_IN_FULL = 10


def as_fields(imported: Imported) -> dict[str, Any]:
    return {
        "system": imported.system,
        "fighters": imported.sheets,
        "ignored": imported.ignored,
        "assumed": imported.assumed + _on_sides(imported),
        "left_out": len(imported.left_out),
        "read_from": imported.read_from,
    }


def show_imported(out: Console, imported: Imported, written: Path | None, is_new: bool) -> None:
    for character in imported.characters:
        _show(out, character, in_full=len(imported.characters) <= MOST_IN_FULL)
    _show_list(out, "Ignored, and part of no character", imported.passed_over, 0)
    fighters = counted(len(imported.characters), "fighter")
    left_out = f", and left out {len(imported.left_out):,}" if imported.left_out else ""
    say(out, f"Read {fighters} for {imported.system}{left_out}.", "bold")
    for remark in _on_sides(imported):
        say(out, remark)
    if written is None:
        say(out, "Nothing was written. To keep the result, add --out FILE.toml")
    else:
        say(out, printable(f"Wrote {written}." if is_new else f"Added to the end of {written}."))


def _on_sides(imported: Imported) -> list[str]:
    fighters = counted(len(imported.sideless), "fighter")
    remark = f'No side is given for {fighters}, so it is "{DEFAULT_SIDE}". --side gives another.'
    return [remark] if imported.sideless else []


def _show(out: Console, character: Character, in_full: bool) -> None:
    say(out, printable(f"{character.sheet['name']} ({character.place})"), "bold cyan")
    keys = {key: value for key, value in character.sheet.items() if key != "name"}
    if in_full:
        for key, value in keys.items():
            source = f"  <- {character.read_from[key]}" if key in character.read_from else ""
            say(out, printable(f"{key} {in_words(value)}".ljust(18) + source), indent=2, hang=4)
    else:
        say(out, printable(in_words(keys)), indent=2, hang=2)
    _show_list(out, "Assumed", character.assumed, 2)
    _show_list(out, "Ignored", character.ignored, 2)
    out.print()


def _show_list(out: Console, title: str, remarks: list[str], indent: int) -> None:
    if remarks:
        say(out, title, "bold yellow", indent)
    for remark in remarks:
        say(out, printable(remark), indent=indent + 2, hang=2)
