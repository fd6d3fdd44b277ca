"""Writing fighters as TOML, into a new file or after all that an old one holds."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.text_files import decoded, read_bytes
from fracas.core.words import quoted, slug
from fracas.files.documents import Document
from fracas.files.encounters import loads
from fracas.files.importing import MOST_BYTES
from fracas.files.toml_writing import dumps, under_heading

Sheets = Sequence[Mapping[str, Any]]


def sheets_as_toml(sheets: Sheets, system: str) -> str:
    """A roster. With fighters on two sides, it is an encounter too."""
    return dumps({"system": system}) + under_heading("fighters", sheets)


def write_sheets(path: Path, sheets: Sheets, system: str) -> bool:
    """Makes the file, or adds to its end. Returns whether it is new."""
    if path.suffix.lower() != ".toml":
        raise BadInput(f"{path}: Fracas writes TOML, so end the name with .toml. Nothing was written.")
    try:
        is_new = not path.exists()
        old = b"" if is_new else read_bytes(path, MOST_BYTES)
        more = (
            _addition(old, path, sheets, system) if old.strip() else sheets_as_toml(sheets, system).encode()
        )
        if len(old) + len(more) > MOST_BYTES:
            raise BadInput(f"{path}: it would be over the limit of {MOST_BYTES:,} bytes.")
        with path.open("xb" if is_new else "ab", buffering=0) as file:
            if file.write(more) != len(more):
                file.truncate(len(old))
                raise BadInput(f"{path}: the disk would not take it all.")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Nothing was written.") from None
    except BadInput as error:
        raise BadInput(f"{error} Nothing was written.") from None
    return is_new


def _addition(old: bytes, path: Path, sheets: Sheets, system: str) -> bytes:
    """The new fighters, in the old file's encoding and line ends."""
    document = Document(str(path), decoded(old, str(path)))
    if slug(str(document.get("system"))) != system:
        raise document.complaint("system", f'these fighters need a file with system = "{system}".')
    present = document.get("fighters") or []
    tables = [each for each in present if isinstance(each, dict)] if isinstance(present, list) else []
    taken = {slug(str(value)) for each in tables for key, value in each.items() if slug(key) == "name"}
    if twice := next((sheet["name"] for sheet in sheets if slug(sheet["name"]) in taken), None):
        raise BadInput(f"{path}: it already has a fighter called {quoted(twice)}.")
    heading = next((key for key in document.data if slug(key) == "fighters"), "fighters")
    more = "\n" * (not document.text.endswith("\n")) + under_heading(heading, sheets)
    more = more.replace("\n", "\r\n") if "\r\n" in document.text else more
    try:
        Document(str(path), document.text + more).get("fighters")
    except BadInput:
        raise document.complaint("fighters", "to add to these, give each the heading [[fighters]].") from None
    # A file of nothing but fighters may be a roster, which has no need to be a fight.
    is_encounter = any(slug(key) not in ("system", "fighters") for key in document.data)
    if is_encounter and (fault := _fault(document.text + more, path)) and not _fault(document.text, path):
        raise BadInput(f"With these fighters, the encounter would not be valid:\n{fault}")
    encoding = json.detect_encoding(old)
    order = "-be" if old.startswith((b"\xfe\xff", b"\0\0\xfe\xff")) else "-le"
    return more.encode(
        encoding + order if encoding in ("utf-16", "utf-32") else encoding.removesuffix("-sig")
    )


def _fault(text: str, path: Path) -> str:
    try:
        loads(text, source=str(path), folder=path.parent)
    except BadInput as error:
        return str(error)
    return ""
