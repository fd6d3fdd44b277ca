from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.common import (
    File,
    Json,
    Preset,
    Rules,
    Seed,
    Without,
    open_encounter,
    option,
    print_json,
    whole,
)

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

INTERRUPTED = 130


def sim(
    file: File,
    fights: Annotated[int, option("How many to play. Otherwise 100,000.", "N", whole)] = 100_000,
    seed: Seed = None,
    workers: Annotated[
        int | None, option("Processes to use. Otherwise every core, if that pays.", "N", whole)
    ] = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    as_json: Json = False,
) -> None:
    """Play many fights: who wins, how fast, and who falls or dies. Ctrl-C reports what is done."""
    run_simulation(open_encounter(file, rules, without, preset), file, fights, seed, workers, as_json, {})


def run_simulation(
    encounter: Encounter,
    file: str,
    fights: int,
    seed: int | None,
    workers: int | None,
    as_json: bool,
    more_json: dict[str, str],
) -> None:
    from fracas.analysis.simulation import simulate

    with _stopping_on_ctrl_c() as stop, _progress_bar(fights) as progress:
        result = simulate(encounter, fights, seed=seed, workers=workers, progress=progress, stop=stop)
    if as_json:
        print_json(more_json | vars(result), encounter)
    else:
        from fracas.reports.simulation import show_simulation
        from fracas.reports.terminal import console, say, show_heading, show_not_simulated

        out = console()
        tactics = " and ".join(sorted({sheet.tactics for sheet in encounter.fighters}))
        engine = "compiled" if result.compiled else "uncompiled"
        show_heading(
            out, encounter, file, [f"Sampled with seed {result.seed}, {tactics} tactics, {engine} engine."]
        )
        if result.interrupted:
            say(out, f"Stopped early, after {result.fights:,} of {fights:,} fights.", "yellow")
        show_simulation(out, result, encounter)
        show_not_simulated(out, encounter)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _stopping_on_ctrl_c() -> Iterator[Event]:
    stop = Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar(fights: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return

    from rich.progress import Progress

    from fracas.reports.terminal import console

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(f"Playing {fights:,} fights", total=fights)
        yield lambda done: bar.update(task, completed=done)
