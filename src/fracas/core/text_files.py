"""Reading a user's text file."""

from __future__ import annotations

import json
from pathlib import Path

from fracas.core.errors import BadInput

MOST_BYTES = 1_000_000


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    if len(data) > most:
        raise BadInput(f"{path}: it is over the limit of {most:,} bytes.")
    return data


def decoded(data: bytes, source: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{source}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
