"""Writing fighters as TOML, into a new file or after all that an old one holds."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.text_files import decoded, read_bytes
from fracas.core.words import quoted, slug
from fracas.core.writing import write_file
from fracas.files.encounters.documents import Document
from fracas.files.encounters.loading import loads
from fracas.files.rosters.importing import MOST_BYTES
from fracas.files.toml.editing import edited
from fracas.files.toml.writing import dumps, under_heading

Sheets = Sequence[Mapping[str, Any]]
ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")


def sheets_as_toml(sheets: Sheets, system: str) -> str:
    """A roster. With fighters on two sides, it is an encounter too."""
    return dumps({"system": system}) + under_heading("fighters", sheets)


def write_sheets(path: Path, sheets: Sheets, system: str) -> bool:
    """Makes the file, or adds to its end. Returns whether it is new."""
    if path.suffix.lower() != ".toml":
        raise BadInput(f"{path}: Fracas writes TOML, so end the name with .toml. Nothing was written.")
    is_new = not os.path.exists(path)  # noqa: PTH110
    try:
        old = b"" if is_new else read_bytes(path, MOST_BYTES)
        new = _extended(old, path, sheets, system) if old.strip() else sheets_as_toml(sheets, system).encode()
        require_within_size_limit(path, new)
    except BadInput as error:
        raise BadInput(f"{error} Nothing was written.") from None
    write_file(path, new, replace=not is_new)
    return is_new


def require_within_size_limit(path: Path, content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise BadInput(f"{path}: it would be over the limit of {MOST_BYTES:,} bytes.")


def require_game(document: Document, system: str) -> None:
    if slug(str(document.get("system"))) != system:
        raise document.complaint("system", f'these fighters need a file with system = "{system}".')


def _extended(old: bytes, path: Path, sheets: Sheets, system: str) -> bytes:
    """The old file and then the new fighters, in its encoding and with its line ends."""
    document = Document(str(path), decoded(old, str(path)))
    require_game(document, system)
    present = document.get("fighters") or []
    tables = [each for each in present if isinstance(each, dict)] if isinstance(present, list) else []
    taken = {slug(str(value)) for each in tables for key, value in each.items() if slug(key) == "name"}
    if twice := next((sheet["name"] for sheet in sheets if slug(sheet["name"]) in taken), None):
        raise BadInput(f"{path}: it already has a fighter called {quoted(twice)}.")
    heading = next((key for key in document.data if slug(key) == "fighters"), "fighters")
    # No heading can add to `fighters = []`.
    text = edited(document.text, {heading: []}, {}) if document.get("fighters") == [] else document.text
    more = "\n" * (not text.endswith("\n")) + under_heading(heading, sheets)
    text += more.replace("\n", "\r\n") if "\r\n" in text else more
    try:
        Document(str(path), text).get("fighters")
    except BadInput:
        raise document.complaint("fighters", "to add to these, give each the heading [[fighters]].") from None
    # A file of nothing but fighters may be a roster, which has no need to be a fight.
    is_encounter = any(slug(key) not in ("system", "fighters") for key in document.data)
    if is_encounter and (fault := _fault(text, path)) and not _fault(document.text, path):
        raise BadInput(f"With these fighters, the encounter would not be valid:\n{fault}")
    encoding = next(each for each in ENCODINGS if old.endswith(document.text.encode(each, "replace")))
    byte_order_mark = old.removesuffix(document.text.encode(encoding))
    # TOML reads the same escapes, for a letter that the encoding lacks.
    return byte_order_mark + text.encode(encoding, "backslashreplace")


def _fault(text: str, path: Path) -> str:
    try:
        loads(text, source=str(path), folder=path.parent)
    except BadInput as error:
        return str(error)
    return ""
