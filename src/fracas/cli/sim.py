from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from fracas.cli.common import (
    Data,
    File,
    Json,
    Party,
    Preset,
    Rules,
    Seed,
    Without,
    open_encounter,
    option,
    whole,
)
from fracas.cli.lab import Cluster, Save, Workers, check_saving, deliver, working
from fracas.core.words import printable


def sim(
    file: File,
    fights: Annotated[int, option("How many to play. Otherwise 100,000.", "N", whole)] = 100_000,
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
    """Play many fights: who wins, how fast, and who falls or dies. Ctrl-C reports what is done."""
    from fracas.analysis.simulation import simulate

    check_saving(save)
    encounter = open_encounter(file, rules, without, preset, campaign, data)
    with working(f"Playing {fights:,} fights", workers, cluster) as how:
        result = simulate(encounter, fights, seed=seed, **how)

    options = {"rules": rules, "without": without, "preset": [preset], "campaign": [campaign], "data": [data]}
    hint = how_to_replay(file, result.seed, result.stories["typical"].number, options)
    deliver(result, encounter, file, save, as_json, hint)


def how_to_replay(
    file: str, seed: int, number: int, options: Mapping[str, Sequence[str | Path | None] | None]
) -> list[str]:
    given = [
        word
        for name, values in options.items()
        for each in values or ()
        if each
        for word in (f"--{name}", str(each))
    ]
    command = shlex.join(["fracas", "fight", file, *given, "--seed", str(seed), "--number", str(number)])
    return [
        printable(f"To read a story: {command}"),
        'With "play" in place of "fight", it opens at the table.',
    ]
