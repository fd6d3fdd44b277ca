"""What the lab's commands share: their options, a progress bar, Ctrl-C, and saving the answer."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli.common import complain, option, print_json, whole
from fracas.core.errors import BadInput, Cancelled, FracasError
from fracas.core.words import listed
from fracas.core.writing import already_there, write_file

if TYPE_CHECKING:
    from fracas.analysis.workers import How
    from fracas.core.sheets import Encounter
    from fracas.reports.lab.describing import Result
    from fracas.reports.lab.report import Report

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
        # Unlike Path's, these two tests raise nothing for a name that no file could have.
        if os.path.exists(path):  # noqa: PTH110
            raise already_there(path)
        if not os.path.isdir(path.parent):  # noqa: PTH112
            raise BadInput(f"{path}: there is no such folder.")


@contextmanager
def working(label: str, workers: int | None, cluster: str | None) -> Iterator[How]:
    stop = Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with _progress_bar(label) if sys.stderr.isatty() else nullcontext() as progress:
            yield {
                "workers": workers,
                "cluster": cluster,
                "progress": progress,
                "stop": stop,
                "notify": complain,
            }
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


class Saving:
    """Writes an answer's files. One that fails stops nothing, and is told of once the answer is out."""

    def __init__(self) -> None:
        self.failures: list[str] = []

    def write(self, path: Path, content: Callable[[], str | bytes]) -> Path | None:
        try:
            write_file(path, content())
        except FracasError as error:
            self.failures.append(str(error))
        except OSError as error:  # Drawing a chart needs the disk too.
            self.failures.append(f"{path}: {error}. Nothing was written.")
        else:
            return path
        return None


def deliver(
    result: Result,
    encounter: Encounter,
    name: str,
    save: Sequence[Path] | None,
    as_json: bool,
    afterword: Sequence[str] = (),
    fields: dict[str, Any] | None = None,
    saving: Saving | None = None,
) -> None:
    """Files come first, since printing ends the program if its reader has left, as `head` does."""
    saving = saving or Saving()
    if save or not as_json:
        from fracas.reports.lab.describing import report

        described = report(result, encounter, name)
    for path in dict.fromkeys(save or ()):
        from fracas.reports.lab.saved import WRITERS

        saving.write(path, partial(WRITERS[path.suffix.lower()], described))
    failures = [*filter(None, [getattr(result, "failure", "")]), *saving.failures]
    try:
        if as_json:
            tactics = {sheet.name: sheet.tactics for sheet in encounter.fighters}
            print_json((fields or vars(result)) | {"tactics": tactics}, encounter)
        else:
            _show(described, afterword)
    finally:
        if failures:
            raise FracasError("\n".join(failures))
    if getattr(result, "interrupted", False):
        raise typer.Exit(INTERRUPTED)


def _show(report: Report, afterword: Sequence[str]) -> None:
    from fracas.reports.lab.in_terminal import show_report
    from fracas.reports.terminal import console

    show_report(out := console(), report)
    if afterword:
        out.print("", *afterword, sep="\n", soft_wrap=True)
