from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from fracas.cli.common import Json, argument, complain, option, print_json


def import_(
    file: Annotated[
        str, argument("Stat blocks, a CSV or xlsx roster, or Foundry JSON. - is standard input.", "FILE")
    ],
    system: Annotated[str | None, option("The game. Otherwise FASERIP.", "GAME")] = None,
    side: Annotated[str | None, option("The side to put everyone on.", "SIDE")] = None,
    out: Annotated[
        Path | None, option("A TOML encounter or roster to make, or to add them to.", "FILE")
    ] = None,
    as_json: Json = False,
) -> None:
    """Read characters from stat blocks, spreadsheets or Foundry VTT. It lists what was not understood."""
    from fracas.core.text_files import read_bytes
    from fracas.files.rosters.importing import MOST_BYTES, import_characters
    from fracas.reports.imported import as_fields, show_imported
    from fracas.reports.terminal import console

    content = sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else read_bytes(Path(file), MOST_BYTES)
    imported = import_characters(content, "" if file == "-" else file, system, side=side)
    is_new = False
    if out is not None:
        from fracas.files.rosters.writing import write_sheets

        is_new = write_sheets(out, imported.sheets, imported.system)
    if as_json:
        print_json(as_fields(imported) | {"file": out and str(out)})
    else:
        show_imported(console(), imported, out, is_new)
    for fault in imported.faults:
        complain(fault)
