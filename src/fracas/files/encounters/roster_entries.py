"""The fighters that an encounter takes from roster files, under [[rosters]]."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.game import Game
from fracas.core.importer import Character
from fracas.core.no_bearing import ASSUMED
from fracas.core.sheets import MOST_FIGHTERS
from fracas.core.short_names import EXACT, fit
from fracas.core.text_files import read_bytes
from fracas.core.words import listed, quoted, slug, unknown
from fracas.files.encounters.documents import Document, Given
from fracas.files.rosters.importing import DEFAULT_SIDE, MOST_BYTES, Imported, import_characters, refusal

MOST_ROSTERS = 30
SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".txt", ".md", ".json")


@dataclass(frozen=True)
class Taken(Given):
    """One roster's fighters. A fault in them is traced to the entry that took them."""

    entry: dict[tuple[str | int, ...], int]

    @cached_property
    def lines(self) -> dict[tuple[str | int, ...], int]:
        return self.entry


def taken_by(document: Document, folder: Path, game: Game, unread: dict[str, list[str]]) -> list[Document]:
    """Adds to `unread`, for each file, what was ignored or assumed in reading it."""
    entries = document.get("rosters")
    entries = entries if isinstance(entries, list) else [entries]
    if len(entries) > MOST_ROSTERS:
        raise document.complaint("rosters", f"an encounter takes at most {MOST_ROSTERS} rosters.")
    read: dict[Path, Imported] = {}
    taken: list[Document] = []
    for number, entry in enumerate(entries):
        start = document.lines.get(("rosters", number)) or document.lines.get(("rosters",), 1)
        table = entry if isinstance(entry, dict) else {"file": entry}
        keys = {slug(key).replace("-", "_"): value for key, value in table.items()}
        try:
            if strange := next((key for key in keys if key not in _keys(game)), None):
                raise BadInput(unknown("key", strange, _keys(game)))
            path = _path(keys.pop("file", None), folder)
            read[path] = read.get(path) or import_characters(read_bytes(path, MOST_BYTES), str(path), game.id)
            chosen = _chosen(read[path], keys.pop("only", None), path)
            _check(chosen, keys, path)
        except BadInput as error:
            raise BadInput(f"{document.source}, line {start}: {error}") from None
        remarks = [remark for each in chosen for remark in _remarks_on(each)]
        if remarks := [*unread.get(path.name, ()), *read[path].passed_over, *remarks]:
            unread[path.name] = list(dict.fromkeys(remarks))
        sheets = [each.sheet | keys for each in chosen]
        lines: dict[tuple[str | int, ...], int] = {("fighters",): start}
        taken.append(Taken(document.source, "", {"fighters": sheets}, lines))
    return taken


def _remarks_on(character: Character) -> list[str]:
    assumed = [f"{each} {ASSUMED}" for each in character.assumed]
    return [f"{character.sheet['name']}, {each}" for each in assumed + character.ignored]


def _keys(game: Game) -> list[str]:
    return ["file", "only", *game.encounter.fighter_model().model_fields]


def _path(name: object, folder: Path) -> Path:
    if not isinstance(name, str):
        raise BadInput('a roster needs the name of its file: file = "party.csv".')
    path = folder / name
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"the name of a roster ends in {listed(SUFFIXES, 'or')}, unlike {quoted(name)}.")
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadInput(f"there is no roster {quoted(name)} beside the encounter.")
    return path


def _chosen(roster: Imported, only: object, path: Path) -> list[Character]:
    """A fight is never quietly short of a fighter who could not be read."""
    everyone = roster.characters + roster.left_out
    if only is None:
        chosen = everyone
    elif not (isinstance(only, str | list) and 0 < len(only) <= MOST_FIGHTERS):
        raise BadInput(f'"only" lists up to {MOST_FIGHTERS} names: only = ["Ada", "Bo"].')
    else:
        by_name = {slug(str(each.sheet.get("name", ""))): each for each in reversed(everyone)}
        is_list = isinstance(only, str) and slug(only) not in by_name
        names = str(only).split(",") if is_list else [only] if isinstance(only, str) else only
        chosen = [_named(str(name).strip(), by_name, path) for name in names]
    if faulty := [each for each in chosen if each.faults]:
        raise BadInput(refusal(str(path), faulty))
    return chosen


def _named(name: str, by_name: dict[str, Character], path: Path) -> Character:
    if slug(name) in by_name:
        return by_name[slug(name)]
    # A spreadsheet curls apostrophes, and not every keyboard has accents.
    if len(alike := [each for key, each in by_name.items() if fit(name, key) == EXACT]) == 1:
        return alike[0]
    names = [str(each.sheet.get("name", "")) for each in reversed(by_name.values())]
    raise BadInput(f"in {path.name}, {unknown('fighter', name, names)}")


def _check(chosen: list[Character], keys: dict[str, Any], path: Path) -> None:
    if len(chosen) > MOST_FIGHTERS:
        held = f"{path.name} holds {len(chosen):,} fighters, and an encounter at most {MOST_FIGHTERS}."
        raise BadInput(f'{held} Choose some: only = ["Ada", "Bo"].')
    sideless = [each.sheet["name"] for each in chosen if each.sheet["side"] == DEFAULT_SIDE]
    if sideless and "side" not in keys:
        raise BadInput(f'{quoted(sideless[0])} has no side in {path.name}. Add side = "heroes" here.')
