"""What the commands share. Each imports the engine and Rich only when it runs, to start fast."""

from __future__ import annotations

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.core.words import printable, quoted

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

MOST_SHIFT = 100


def whole(text: str) -> int:
    """Takes "1,000,000" too, which is how reports print it."""
    if not re.fullmatch(r"[-+]?(\d{1,99}|\d{1,3}([,_]\d{3}){1,30})", digits := str(text).strip()):
        raise typer.BadParameter(f"{quoted(text)} is not a whole number.")
    return int(digits.replace(",", ""))


def columns(text: str) -> int:
    """Takes "+2CS" too."""
    if abs(shift := whole(str(text).upper().removesuffix("CS"))) > MOST_SHIFT:
        raise typer.BadParameter(f"it must be from -{MOST_SHIFT} to {MOST_SHIFT}.")
    return shift


def option(help: str, metavar: str, parser: Callable[[str], int] | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, parser=parser, show_default=False)


def argument(help: str, metavar: str) -> Any:
    return typer.Argument(help=help, metavar=metavar, show_default=False)


File = Annotated[str, argument("An encounter file, or the name of a bundled example.", "FILE")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int | None, option("The same seed gives the same dice.", "N", whole)]


def complain(message: str) -> None:
    """A terminal gets lines broken between words, and a pipe gets one line for each problem."""
    for line in printable(message).split("\n"):
        if sys.stderr.isatty():
            width = max(shutil.get_terminal_size().columns, 30)
            line = textwrap.fill(
                line, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
            )
        print(line, file=sys.stderr)


def open_encounter(file: str) -> Encounter:
    from fracas.core.build import COMPILED
    from fracas.files.encounters import load

    encounter = load(file)
    if not COMPILED:
        complain(
            "fracas: the engine is not compiled, so it is much slower. The results are the same. "
            "For full speed, install it again with a C compiler."
        )
    return encounter


def print_json(fields: dict[str, Any], encounter: Encounter | None = None) -> None:
    if encounter is not None:
        fields = fields | {"not_simulated": encounter.not_simulated(), "supplied": encounter.supplied}
    print(json.dumps(fields, default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return str(value)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"no JSON form for {value!r}")
