"""The roster in the data folder: for each game, one file such as `fracas import --out` writes."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fracas.core.errors import BadInput
from fracas.core.game import Game
from fracas.core.layouts import keys_of_one_fight
from fracas.core.text_files import decoded, read_bytes
from fracas.core.words import quoted, slug
from fracas.files.builder.drafts import plain
from fracas.files.builder.forms import form_of, tidied
from fracas.files.data_files import store
from fracas.files.encounters.documents import Document
from fracas.files.encounters.problems import describe_sheet
from fracas.files.rosters.importing import MOST_BYTES
from fracas.files.rosters.writing import require_game, require_within_size_limit
from fracas.files.toml.editing import edited

Sheet = dict[str, Any]


class StoredRoster:
    """The characters that the GM keeps for one game, to bring into any encounter."""

    def __init__(self, data: Path, game: Game) -> None:
        self.game, self.path = game, data / "rosters" / f"{game.id}.toml"
        self._form = form_of(game.id)["properties"]["fighters"]["items"]

    def _document(self) -> Document:
        is_there = os.path.exists(self.path)  # noqa: PTH110
        text = decoded(read_bytes(self.path, MOST_BYTES), str(self.path)) if is_there else ""
        return Document(str(self.path), text)

    def sheets(self) -> list[Sheet]:
        return self._sheets_in(self._document())

    def _sheets_in(self, document: Document) -> list[Sheet]:
        tables = document.get("fighters") or []
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            raise document.complaint("fighters", "give each fighter the heading [[fighters]].")
        return [tidied(each, self._form) for each in plain(tables)]

    def already_has(self, sheets: Sequence[Sheet]) -> list[str]:
        names = {_key(each) for each in sheets}
        return [str(each["name"]) for each in self.sheets() if _key(each) in names and "name" in each]

    def keep(self, sheets: Sequence[Sheet]) -> Path | None:
        """Adds sheets, replacing any of the same name. Returns the backup's path, if an old one changed."""
        passing = keys_of_one_fight(self.game.id)
        lasting = [tidied({k: v for k, v in each.items() if k not in passing}, self._form) for each in sheets]
        for sheet in lasting:
            try:
                self.game.encounter.fighter_model().model_validate(sheet)
            except ValidationError as error:
                cause = describe_sheet(error, sheet)[0][1]
                raise BadInput(f"{quoted(sheet.get('name', ''))} is not finished: {cause}") from None
        coming: dict[str, Sheet] = {}
        for sheet in lasting:
            if coming.setdefault(_key(sheet), sheet) is not sheet:
                raise BadInput(f"Two of these are called {quoted(sheet['name'])}. Keep only one of them.")
        old = self._sheets_in(document := self._document())
        updated = [coming.pop(_key(each), each) for each in old]
        return self._write(document, old, [*updated, *coming.values()])

    def remove(self, names: Collection[str]) -> Path | None:
        """Returns the roster's backup, if anyone was removed."""
        unwanted = set(map(slug, names))
        old = self._sheets_in(document := self._document())
        return self._write(document, old, [each for each in old if _key(each) not in unwanted])

    def _write(self, document: Document, old: list[Sheet], new: list[Sheet]) -> Path | None:
        """The rest of the file stays as it was written."""
        if new == old:
            return None
        if document.data:
            require_game(document, self.game.id)
        head = {} if document.data else {"system": self.game.id}
        text = edited(document.text, {"fighters": old}, head | {"fighters": new})
        require_within_size_limit(self.path, text.encode())
        return store(self.path, text, replace=True, backs_up=new[: len(old)] != old)


def _key(sheet: Sheet) -> str:
    return slug(str(sheet.get("name", "")))
