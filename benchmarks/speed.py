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
from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.seeded import generator
from fracas.core.engine.table import Table
from fracas.files.encounters import examples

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


def by_size_and_tactics(turns: int) -> None:
    """Left to themselves, sensible fighters strike a whole crowd at once, which counts as one attack."""
    brawl = (HERE / "brawl.toml").read_text()
    tactics = {"plain": 'tactics = "plain"', "sensible, one target": 'orders = ["focus"]', "sensible": ""}
    for fighters in (2, 20, 200):
        sized = brawl.replace("count = 4", f"count = {fighters // 2}")
        encounters = [fracas.loads(sized.replace(tactics["plain"], line)) for line in tactics.values()]
        rates = side_by_side(turns, *(partial(in_python, each, 200_000 // fighters) for each in encounters))
        for name, rate in zip(tactics, rates, strict=True):
            show(f"{fighters} fighters, {name}", rate, rates[0], "plain")


class DiceCounter(Table):
    def __init__(self) -> None:
        super().__init__(False)
        self.random, self.dice = generator(1), 0

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        self.dice += len(roll.sides)
        return roll.reading_of(self.random.randrange(roll.size))


def dice_an_attack(encounter: fracas.Encounter) -> float:
    """Cards count as dice."""
    table, fight = DiceCounter(), encounter.fight()
    opening = fight.snapshot()
    for _ in range(500):
        fight.restore(opening)
        while not fight.finished:
            fight.step(table)
    return table.dice / sum(fighter.attacks_made for fighter in fight.participants)


def by_game(turns: int) -> None:
    """Each bundled encounter, against the reference duel's dice a second."""
    duel = fracas.load(HERE / "duel.toml")
    print(f"{'M dice or cards a second':<28}{'plain':>8}{'x duel':>8}{'sensible':>10}")
    for name in sorted(examples(), key=lambda name: fracas.load(name).system):
        encounters = [duel, fracas.load(name).all_plain(), fracas.load(name)]
        timers = [partial(in_python, each, 200_000 // len(each.seats())) for each in encounters]
        rates = zip(side_by_side(turns, *timers), encounters, strict=True)
        yardstick, plain, sensible = (rate * dice_an_attack(each) / 1e6 for rate, each in rates)
        print(f"{name:<28}{plain:8.1f}{plain / yardstick:8.2f}{sensible:10.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3)
    turns = parser.parse_args().turns
    if not fracas.COMPILED:
        sys.exit("This installation is not compiled. Run `make bench`.")
    against_the_baseline(turns)
    by_size_and_tactics(turns)
    by_game(turns)


if __name__ == "__main__":
    main()
