"""Attacks a second on one core, beside the baseline script, in one run.

Each figure is the median of some turns, taken alternately so that both suffer the same noise.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import fracas

HERE = Path(__file__).parent


def baseline(each: int) -> float:
    command = [
        sys.executable,
        str(HERE / "baseline.py"),
        "--each",
        str(each),
        "--fights",
        str(20_000 // each),
    ]
    return json.loads(subprocess.check_output(command))["attacks_per_second"]


def in_python(encounter: fracas.Encounter, fights: int) -> float:
    start = time.process_time()
    return fracas.simulate(encounter, fights, seed=1).attacks / (time.process_time() - start)


def whole_command(file: Path, fights: int, workers: int = 1) -> float:
    command = [sys.executable, "-m", "fracas", "sim", str(file), "--json"]
    start = time.perf_counter()
    output = subprocess.check_output([*command, "--fights", str(fights), "--workers", str(workers)])
    return json.loads(output)["attacks"] / (time.perf_counter() - start)


def side_by_side(turns: int, *timers: Callable[[], float]) -> list[float]:
    rates = [[timer() for timer in timers] for _ in range(turns)]
    return [statistics.median(column) for column in zip(*rates, strict=True)]


def show(label: str, rate: float, yardstick: float, name: str) -> None:
    print(f"{label:<44}{rate / 1e6:6.2f} M attacks/s {rate / yardstick:6.2f} x {name}", flush=True)


def against_the_baseline(turns: int) -> None:
    for name, each in (("duel", 1), ("brawl", 4)):
        file = HERE / f"{name}.toml"
        script, engine, command, two_cores = side_by_side(
            turns,
            partial(baseline, each),
            partial(in_python, fracas.load(file), 400_000 // each),
            partial(whole_command, file, 3_000_000 // each),
            partial(whole_command, file, 3_000_000 // each, workers=2),
        )
        show(f"{name}: baseline.py", script, script, "baseline")
        show(f"{name}: simulate()", engine, script, "baseline")
        show(f"{name}: fracas sim, start-up included", command, script, "baseline")
        show(f"{name}: fracas sim on two workers", two_cores, command, "one worker")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3)
    turns = parser.parse_args().turns
    if not fracas.COMPILED:
        sys.exit("This installation is not compiled. Run `make bench`.")
    against_the_baseline(turns)


if __name__ == "__main__":
    main()
