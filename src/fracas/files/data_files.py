"""The user's files in the data folder. What is replaced or deleted there goes to its `backups`."""

from __future__ import annotations

import os
import re
import shutil
import time
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from fracas.core.errors import BadInput
from fracas.core.words import first_free, slug
from fracas.core.writing import not_written, write_file

LONGEST_NAME = 50
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def free_path(folder: Path, wanted: str, taken: Iterable[str] = ()) -> Path:
    """For a new TOML file, with a name like this one that is allowed and is free on any computer."""
    # Letters, their marks and numbers.
    plain = "".join(c for c in slug(wanted) if c == "-" or unicodedata.category(c)[0] in "LMN")
    name = slug(plain[:LONGEST_NAME]) or "encounter"
    used = {_folded(each) for each in (*taken, *(path.stem for path in folder.glob("*.[tT][oO][mM][lL]")))}
    free = first_free(name, lambda each: _folded(each) in used or bool(WINDOWS_DEVICE.fullmatch(each)))
    return folder / f"{free}.toml"


def _folded(name: str) -> str:
    """Windows and macOS see one name in any case, and macOS however its accents are encoded."""
    return slug(name.upper())


def store(path: Path, text: str, *, replace: bool = False, backs_up: bool = True) -> Path | None:
    """Returns the backup of the file that was replaced, if there is one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        backup = _backup_for(path) if replace and backs_up and path.exists() else None
    except OSError as error:
        raise not_written(Path(error.filename), error) from None
    write_file(path, text, replace=replace, backup=backup)
    return backup


def discard(path: Path) -> Path | None:
    """Returns where the file went. A link is only removed."""
    try:
        if path.is_symlink():
            path.unlink()
            return None
        shutil.move(path, backup := _backup_for(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. It was not deleted.") from None
    return backup


def _backup_for(path: Path) -> Path:
    """Such as backups/encounters/tonight-2026-03-14-2105.toml."""
    (folder := path.parent.parent / "backups" / path.parent.name).mkdir(parents=True, exist_ok=True)
    dated = f"{path.stem[:LONGEST_NAME]}-{time.strftime('%Y-%m-%d-%H%M')}"
    free = first_free(dated, lambda each: os.path.lexists(folder / f"{each}.toml"))
    return folder / f"{free}.toml"
