"""What the lab's commands share: their options, a progress bar, Ctrl-C, and saving the answer."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli.common import complain, option, print_json, whole
from fracas.core.errors import BadInput, Cancelled
from fracas.core.words import listed
from fracas.core.writing import already_there, write_file

if TYPE_CHECKING:
    from fracas.analysis.workers import How
    from fracas.core.sheets import Encounter
    from fracas.reports.lab.describing import Result

INTERRUPTED = 130

Workers = Annotated[int | None, option("Processes to use. Otherwise every core, if that pays.", "N", whole)]
Cluster = Annotated[str | None, option("A Dask scheduler to play the fights on.", "ADDRESS")]
Save = Annotated[
    list[Path] | None, option("Also write a new .html, .csv or .md file. Repeat it for more.", "PATH")
]


def check_saving(paths: Sequence[Path] | None, suffixes: Sequence[str] = (".html", ".csv", ".md")) -> None:
    """Before the work, so that none is wasted."""
    for path in paths or ():
        if path.suffix.lower() not in suffixes:
            raise BadInput(f"{path}: the name must end in {listed(suffixes, 'or')}.")
        if path.exists():
            raise already_there(path)
        if not path.parent.is_dir():
            raise BadInput(f"{path}: there is no such folder.")


@contextmanager
def working(label: str, workers: int | None, cluster: str | None) -> Iterator[How]:
    stop = Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with _progress_bar(label) if sys.stderr.isatty() else nullcontext() as progress:
            yield {"workers": workers, "cluster": cluster, "progress": progress, "stop": stop}
    except Cancelled as error:
        complain(str(error))
        raise typer.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    from fracas.reports.terminal import console

    columns = (label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "Ctrl-C stops")
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


def deliver(
    result: Result,
    encounter: Encounter,
    name: str,
    save: Sequence[Path] | None,
    as_json: bool,
    afterword: Sequence[str] = (),
    fields: dict[str, Any] | None = None,
) -> None:
    if as_json:
        tactics = {sheet.name: sheet.tactics for sheet in encounter.fighters}
        print_json((fields or vars(result)) | {"tactics": tactics}, encounter)
    if save or not as_json:
        from fracas.reports.lab.describing import report
        from fracas.reports.lab.in_terminal import show_report
        from fracas.reports.terminal import console

        described = report(result, encounter, name)
        if not as_json:
            show_report(out := console(), described)
            if afterword:
                out.print("", *afterword, sep="\n", soft_wrap=True)
        for path in save or ():
            from fracas.reports.lab.saved import WRITERS

            write_file(path, WRITERS[path.suffix.lower()](described))
    if getattr(result, "interrupted", False):
        raise typer.Exit(INTERRUPTED)
