"""What the commands share. Each imports the engine and Rich only when it runs, to start fast."""

from __future__ import annotations

import json
import sys
from dataclasses import asdict, is_dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

File = Annotated[str, typer.Argument(help="An encounter file, or the name of a bundled example.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", show_default=False)]


def open_encounter(file: str) -> Encounter:
    from fracas.core.build import COMPILED
    from fracas.files.encounters import load

    encounter = load(file)
    if not COMPILED:
        print(
            "fracas: the engine is not compiled, so it is much slower. The results are the same. "
            "For full speed, install it again with a C compiler.",
            file=sys.stderr,
        )
    return encounter


def print_json(fields: dict[str, Any], encounter: Encounter | None = None) -> None:
    if encounter is not None:
        fields = fields | {"not_simulated": encounter.not_simulated()}
    print(json.dumps(fields, default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return str(value)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"no JSON form for {value!r}")
