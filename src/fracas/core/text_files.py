"""Reading a user's text file."""

from __future__ import annotations

import math
from pathlib import Path

from fracas.core.errors import BadInput

MOST_BYTES = 1_000_000
# What Excel and Notepad call ANSI, in the Americas and western Europe. A few names are too little to tell
# it from the ANSI of other alphabets.
WESTERN = "cp1252"
ENCODINGS = ["utf_8", "utf_16", "utf_32", WESTERN]
# As a share of the file. An export may leave a few zero bytes in text, where a program is full of them.
MOST_ZEROS = 0.05


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    require_small(data, str(path), most)
    return data


def require_small(data: bytes, source: str, most: int = MOST_BYTES) -> None:
    if len(data) > most:
        raise BadInput(f"{source}: it is over the limit of {most:,} bytes.")


def decoded(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Scoring a sample misreads short files, even in UTF-8. With a sample of one byte and no threshold,
    # the choice rests on the byte-order mark and on what is valid.
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or str(match).count("\0") > MOST_ZEROS * len(data):
        raise BadInput(f"{source}: this is not text that Fracas can read. Save it as plain text, in UTF-8.")
    return str(match)
