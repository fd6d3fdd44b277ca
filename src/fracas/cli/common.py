"""What the commands share. Each imports the engine and Rich only when it runs, to start fast."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict, is_dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.core.words import printable, quoted

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter
    from fracas.files.encounters.loading import Changes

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
Rules = Annotated[
    list[str] | None,
    option("More house rules: an id, a named set, a .toml set or a .py rule. Repeat it for more.", "RULE"),
]
Without = Annotated[list[str] | None, option("A house rule or a set to leave out.", "RULE")]
Data = Annotated[Path | None, option("The folder of saved fights. Otherwise your user's own.", "FOLDER")]
Party = Annotated[
    str | None, typer.Option("--campaign", help="The heroes bring their wounds from it.", metavar="NAME")
]
Number = Annotated[int | None, option("Which fight of the simulation with that seed.", "N", whole)]
Preset = Annotated[str | None, option("Such as classic, or default.", "ID")]


def complain(message: str) -> None:
    """A terminal gets lines broken between words, and a pipe gets one line for each problem."""
    for line in printable(message).split("\n"):
        if sys.stderr.isatty():
            width = max(shutil.get_terminal_size().columns, 30)
            line = textwrap.fill(
                line, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
            )
        with suppress(BrokenPipeError):  # A reader that has left must not end a job that has files to write.
            print(line, file=sys.stderr)


def each_named(words: list[str] | None) -> list[str]:
    """An option may also list several with commas."""
    parts = (part for word in words or () for part in ([word] if os.path.isfile(word) else word.split(",")))  # noqa: PTH113
    return [part.strip() for part in parts if part.strip()]


def changes_for(rules: list[str] | None, without: list[str] | None, preset: str | None) -> Changes:
    """A Python file is run only here, where the user has named it, and its rules are then on."""
    from fracas.core.plugins import rules_in_file

    named = each_named(rules)
    scripts = [each for each in dict.fromkeys(named) if each.lower().endswith(".py")]
    own = [rule for script in scripts for rule in rules_in_file(Path(script))]
    ids = [*(each for each in named if each not in scripts), *(rule.id for rule in own)]
    return {"rules": ids, "without": each_named(without), "preset": preset, "own_rules": own}


def open_encounter(
    file: str,
    rules: list[str] | None = None,
    without: list[str] | None = None,
    preset: str | None = None,
    campaign: str | None = None,
    data: Path | None = None,
) -> Encounter:
    from fracas.files.encounters.loading import load

    encounter = load(file, **changes_for(rules, without, preset))
    warn_if_uncompiled()
    if campaign is None:
        return encounter

    from fracas.play.campaign.campaigns import Campaign
    from fracas.play.storage.saves import Saves

    with closing(Saves(data, encounter.own_rules)) as saves:
        return Campaign(saves, campaign).wounded(encounter)


def warn_if_uncompiled() -> None:
    from fracas.core.build import COMPILED

    if not COMPILED:
        complain(
            "fracas: the engine is not compiled, so it is much slower. The results are the same. "
            "For full speed, install it again with a C compiler."
        )


def print_json(fields: dict[str, Any], encounter: Encounter | None = None) -> None:
    if encounter is not None:
        from fracas.core.left_out import notes_of

        fields = fields | {"not_simulated": notes_of(encounter), "supplied": encounter.supplied}
    print(json.dumps(fields, default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return str(value)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"no JSON form for {value!r}")
