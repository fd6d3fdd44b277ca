"""The roster in the data folder: for each game, one file such as `fracas import --out` writes."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from fracas.core.errors import BadInput
from fracas.core.game import Game
from fracas.core.text_files import decoded, read_bytes
from fracas.core.words import quoted, slug
from fracas.files.documents import Document
from fracas.files.drafts import plain
from fracas.files.forms import form_of, keys_of_one_fight, tidied
from fracas.files.importing import MOST_BYTES
from fracas.files.problems import describe_sheet
from fracas.files.roster_toml import write_sheets
from fracas.files.shelf import write_whole

Sheet = dict[str, Any]


class Kept:
    def __init__(self, data: Path, game: Game) -> None:
        self.game, self.path = game, data / "rosters" / f"{game.id}.toml"
        self._form = form_of(game.id)["properties"]["fighters"]["items"]

    def _text(self) -> str:
        is_there = os.path.exists(self.path)  # noqa: PTH110
        return decoded(read_bytes(self.path, MOST_BYTES), str(self.path)) if is_there else ""

    def sheets(self) -> list[Sheet]:
        document = Document(str(self.path), self._text())
        tables = document.get("fighters") or []
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            raise document.complaint("fighters", "give each fighter the heading [[fighters]].")
        return [tidied(each, self._form) for each in plain(tables)]

    def already_has(self, sheets: Sequence[Sheet]) -> list[str]:
        names = {_key(each) for each in sheets}
        return [str(each["name"]) for each in self.sheets() if _key(each) in names and "name" in each]

    def keep(self, sheets: Sequence[Sheet]) -> None:
        """Each replaces any of its name."""
        passing = keys_of_one_fight(self.game.id)
        lasting = [tidied({k: v for k, v in each.items() if k not in passing}, self._form) for each in sheets]
        for sheet in lasting:
            try:
                self.game.encounter.fighter_model().model_validate(sheet)
            except ValidationError as error:
                cause = describe_sheet(error, sheet)[0][1]
                raise BadInput(f"{quoted(sheet.get('name', ''))} is not finished: {cause}") from None
        if not self._text():
            write_whole(self.path, "")
        self.remove([sheet["name"] for sheet in lasting])
        write_sheets(self.path, lasting, self.game.id)

    def remove(self, names: Collection[str]) -> None:
        """The rest of the file stays as it was written."""
        unwanted = set(map(slug, names))
        if places := [place for place, each in enumerate(self.sheets()) if _key(each) in unwanted]:
            document: Any = tomlkit.parse(self._text())
            heading = next(key for key in document if slug(key) == "fighters")
            for place in reversed(places):
                del document[heading][place]
            write_whole(self.path, tomlkit.dumps(document))


def _key(sheet: Sheet) -> str:
    return slug(str(sheet.get("name", "")))
