from __future__ import annotations

import io
import sys
from typing import Annotated

import typer

from fracas.cli import library, roll, saves, tuning
from fracas.cli.common import complain
from fracas.cli.compare import compare
from fracas.cli.feat import feat
from fracas.cli.fight import fight
from fracas.cli.handout import handout
from fracas.cli.importing import import_
from fracas.cli.odds import odds
from fracas.cli.play import play
from fracas.cli.rules import rules
from fracas.cli.serve import serve
from fracas.cli.sim import sim
from fracas.core.errors import FracasError

BAD_INPUT = 2

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve,
    play,
    fight,
    odds,
    sim,
    compare,
    tuning.balance,
    tuning.sweep,
    feat,
    library.check,
    library.new,
    library.schema,
    library.examples,
    rules,
    handout,
    saves.campaign,
):
    app.command(short_help=(command.__doc__ or "").partition(". ")[0].rstrip(".") + ".")(command)
app.command(context_settings=roll.SETTINGS)(roll.roll)
app.command("import", short_help="Read characters from stat blocks, spreadsheets or Foundry VTT.")(import_)
app.add_typer(saves.app, name="saves", short_help="List, export, import, recap or delete saved fights.")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from fracas.core.build import COMPILED

        print(f"fracas {version('fracas')}, {'compiled' if COMPILED else 'uncompiled and so slower'}")
        raise typer.Exit


@app.callback()
def fracas(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run tabletop fights by the rules. Start with: fracas fight street-fight"""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="fracas")
    except FracasError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
