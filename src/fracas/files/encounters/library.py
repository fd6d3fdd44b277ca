"""The encounter files that are kept in the data folder, beside the bundled ones."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, FracasError
from fracas.core.sheets import Encounter
from fracas.core.text_files import read_text
from fracas.core.words import first_free, quoted
from fracas.files.data_files import discard, free_path, store
from fracas.files.encounters.loading import EXAMPLE_SUFFIX, examples, loads


@dataclass(frozen=True)
class Listed:
    name: str
    is_bundled: bool
    encounter: Encounter | None
    problem: str = ""


class EncounterLibrary:
    def __init__(self, data: Path, own_rules: Sequence[type[HouseRule]] = ()) -> None:
        self.folder, self.own_rules = data / "encounters", own_rules
        self._read: dict[str, tuple[str, Encounter]] = {}
        """By name, the text of each sound file as it was last listed, and its encounter."""

    def paths(self) -> dict[str, Path]:
        """The user's file keeps its name, and an example of that name takes another."""
        # A broken link is listed, to say what is wrong with it. A folder or a pipe is no encounter.
        own = [
            path
            for path in sorted(self.folder.glob("*.toml"))
            if os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113
        ]
        paths = {_encodable(path.stem): path for path in own}
        for name, path in examples().items():
            paths[first_free(name + EXAMPLE_SUFFIX, paths.__contains__) if name in paths else name] = path
        return paths

    def path(self, name: str) -> Path:
        if (path := self.paths().get(name)) is None:
            raise BadInput(f"There is no encounter called {quoted(name)}.")
        return path

    def load(self, name: str) -> Encounter:
        return self._loaded(path := self.path(name), read_text(path))

    def _loaded(self, path: Path, text: str) -> Encounter:
        return loads(text, source=_encodable(str(path)), folder=path.parent, own_rules=self.own_rules)

    def check(self, text: str, source: str) -> Encounter:
        return loads(text, source=source, folder=self.folder, own_rules=self.own_rules)

    def listed(self) -> list[Listed]:
        return [self._listed(name, path) for name, path in self.paths().items()]

    def _listed(self, name: str, path: Path) -> Listed:
        try:
            if self._read.get(name, (None,))[0] != (text := read_text(path)):
                self._read[name] = text, self._loaded(path, text)
        except FracasError as error:
            return Listed(name, False, None, _encodable(str(error)))
        return Listed(name, path.parent != self.folder, self._read[name][1])

    def add(self, name: str, text: str) -> str:
        """Under the first name like this one that is free."""
        store(path := free_path(self.folder, name, self.paths()), text)
        return path.stem

    def replace(self, name: str, text: str) -> Path | None:
        """Returns the backup of the old file."""
        return store(self._own(name), text, replace=True)

    def delete(self, name: str) -> Path | None:
        """Returns the file's backup. A link has none, since the file that it led to stays."""
        return discard(self._own(name))

    def _own(self, name: str) -> Path:
        if (path := self.path(name)).parent != self.folder:
            raise BadInput("A bundled example cannot be changed or deleted.")
        return path


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are not text, which no page can show."""
    return text.encode(errors="backslashreplace").decode()
