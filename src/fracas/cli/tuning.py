"""The commands that change an encounter's numbers."""

from __future__ import annotations

import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from fracas.cli.common import (
    Data,
    File,
    Json,
    Party,
    Preset,
    Rules,
    Seed,
    Without,
    argument,
    open_encounter,
    option,
    whole,
)
from fracas.cli.lab import Cluster, Save, Saving, Workers, check_saving, deliver, working
from fracas.core.words import first_free, printable

if TYPE_CHECKING:
    from fracas.analysis.balancing.balance import Version

LEVER = 'A number of a fighter, an attack or a ruling, with its range if you like: "Thug.count=2..10".'


def balance(
    file: File,
    target: Annotated[
        str | None,
        option(
            'Such as "heroes win 80-95%, under 2% deaths, 3 to 6 rounds". Otherwise the first two of those.',
            "WORDS",
        ),
    ] = None,
    vary: Annotated[
        list[str] | None,
        option(f"{LEVER} Repeat it. Otherwise the foes' numbers and the boss's toughness.", "LEVER"),
    ] = None,
    out: Annotated[
        Path | None, option("Where to write the tuned encounter. Otherwise NAME-tuned.toml.", "PATH")
    ] = None,
    fights: Annotated[int | None, option("The fresh fights that confirm each answer.", "N", whole)] = None,
    seed: Seed = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    campaign: Party = None,
    data: Data = None,
    workers: Workers = None,
    cluster: Cluster = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Find the smallest changes that make a fight tense but not deadly, and write the tuned encounter."""
    from fracas.analysis.balancing import balance as lab
    from fracas.analysis.balancing.target import USUAL
    from fracas.reports.lab.balance import tuned_file

    check_saving(save)
    check_saving([out] if out else [], [".toml"])
    encounter = open_encounter(file, rules, without, preset, campaign, data)
    with working("Balancing", workers, cluster) as how:
        result = lab.balance(encounter, target or USUAL, vary or (), fights=fights, seed=seed, **how)
    written, saving = None, Saving()
    if result.answers and (result.best.changes or out):
        # The campaign brings its own wounds to the fight.
        unhurt = open_encounter(file, rules, without, preset) if campaign else encounter
        written = saving.write(
            out or _tuned_path(file), lambda: tuned_file(unhurt, result.best, result.target)
        )

    fields = vars(result) | {name: _fields(getattr(result, name)) for name in ("best", "harder", "easier")}
    fields |= {"target": str(result.target), "answers": [_fields(each) for each in result.answers]}
    fields |= {"other_tactics": result.tactics, "written": written and str(written)}
    afterword = [printable(f"Wrote {written}.")] if written else []
    deliver(result, encounter, file, save, as_json, afterword, fields, saving)


def _fields(version: Version | None) -> dict[str, Any] | None:
    return None if version is None else {"changes": version.changes, **asdict(version.gauges)}


def _tuned_path(file: str) -> Path:
    stem = first_free(f"{Path(file).stem}-tuned", lambda stem: os.path.lexists(f"{stem}.toml"))
    return Path(f"{stem}.toml")


def sweep(
    file: File,
    levers: Annotated[list[str], argument(f"{LEVER} One gives a line, and two a heat map.", "LEVER [LEVER]")],
    side: Annotated[str | None, option("Whose chances to show. Otherwise the heroes'.", "NAME")] = None,
    fights: Annotated[int | None, option("How many to play at each point.", "N", whole)] = None,
    seed: Seed = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    campaign: Party = None,
    data: Data = None,
    workers: Workers = None,
    cluster: Cluster = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Turn one or two numbers through a range, and see how the fight changes."""
    from fracas.analysis.balancing import sweep as lab

    check_saving(save)
    encounter = open_encounter(file, rules, without, preset, campaign, data)
    with working("Sweeping", workers, cluster) as how:
        result = lab.sweep(encounter, levers, side=side, fights=fights, seed=seed, **how)

    deliver(result, encounter, file, save, as_json)
