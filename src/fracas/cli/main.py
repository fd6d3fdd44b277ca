from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from fracas.cli.common import complain
from fracas.core.errors import FracasError
from fracas.core.garbage import collect_seldom

BAD_INPUT = 2

# Each command, and the module that has it.
HOMES = {
    "serve": "serve",
    "play": "play",
    "fight": "fight",
    "odds": "odds",
    "sim": "sim",
    "compare": "compare",
    "balance": "tuning",
    "sweep": "tuning",
    "feat": "feat",
    "check": "library",
    "new": "library",
    "schema": "library",
    "examples": "library",
    "rules": "rules",
    "handout": "handout",
    "campaign": "saves",
    "roll": "roll",
    "import": "importing",
    "saves": "saves",
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from fracas.core.build import COMPILED

        print(f"fracas {version('fracas')}, {'compiled' if COMPILED else 'uncompiled and so slower'}")
        raise typer.Exit


def fracas(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run tabletop fights by the rules. Start with: fracas fight street-fight"""


def _app_with(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(fracas)
    for name in names:
        home = import_module(f"fracas.cli.{HOMES[name]}")
        if name == "saves":
            app.add_typer(
                home.app, name=name, short_help="List, export, import, recap or delete saved fights."
            )
            continue
        command = getattr(home, "import_" if name == "import" else name)
        summary = command.__doc__.partition(". ")[0].rstrip(".") + "."
        app.command(name, short_help=summary, context_settings=getattr(home, "SETTINGS", None))(command)
    return app


def main() -> None:
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # Only the command that is named is loaded.
        _app_with(HOMES.keys() & sys.argv[1:2] or HOMES)(prog_name="fracas")
    except FracasError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
