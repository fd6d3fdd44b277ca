"""The encounter files that are kept in the data folder, beside the bundled ones."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, FracasError, NotSaved
from fracas.core.sheets import Encounter
from fracas.core.words import quoted
from fracas.files.encounters import examples, load, loads
from fracas.play.saves import free_name


@dataclass(frozen=True)
class Listed:
    name: str
    is_bundled: bool
    encounter: Encounter | None
    problem: str = ""


def write_whole(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one, and never a part."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("wb", dir=path.parent, suffix=".part", delete=False) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file)
        Path(file.name).replace(path)
    except OSError as error:
        raise NotSaved(f"{path.parent}: {error.strerror}. Nothing was written.") from None


class Shelf:
    def __init__(self, data: Path, own_rules: Sequence[type[HouseRule]] = ()) -> None:
        self.folder, self.own_rules = data / "encounters", own_rules
        self._read: dict[Path, tuple[int, Listed]] = {}

    def paths(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.folder.glob("*.toml"))} | examples()

    def path(self, name: str) -> Path:
        if (path := self.paths().get(name)) is None:
            raise BadInput(f"There is no encounter called {quoted(name)}.")
        return path

    def load(self, name: str) -> Encounter:
        return load(self.path(name), own_rules=self.own_rules)

    def check(self, text: str, source: str) -> Encounter:
        return loads(text, source=source, folder=self.folder, own_rules=self.own_rules)

    def listed(self) -> list[Listed]:
        for name, path in self.paths().items():
            if self._read.get(path, (None,))[0] != (changed := path.stat().st_mtime_ns):
                try:
                    entry = Listed(name, path.parent != self.folder, self.load(name))
                except FracasError as error:
                    entry = Listed(name, False, None, str(error))
                self._read[path] = changed, entry
        return [self._read[path][1] for path in self.paths().values() if path in self._read]

    def add(self, name: str, text: str) -> str:
        """Under the first name like this one that is free."""
        return self.replace(free_name(name, self.paths()), text)

    def replace(self, name: str, text: str) -> str:
        write_whole(self.folder / f"{name}.toml", text)
        return name

    def delete(self, name: str) -> None:
        if (path := self.path(name)).parent != self.folder:
            raise BadInput("A bundled example cannot be deleted.")
        path.unlink()
