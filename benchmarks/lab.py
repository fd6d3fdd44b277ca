"""The lab's commands, whole, against icepool and against the clock."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from fracas import load

HERE = Path(__file__).parent.resolve()


def timed(*command: str | Path) -> tuple[dict[str, Any], float, int]:
    """Its JSON, its seconds, and the megabytes of its largest process."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, cwd=folder) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return json.loads(output), time.perf_counter() - start, usage.ru_maxrss >> 10


def fracas(*words: str | Path) -> tuple[dict[str, Any], float, int]:
    return timed("-m", "fracas", *words, "--seed", "1", "--json")


def against_icepool() -> None:
    theirs, their_seconds, _ = timed(HERE / "icepool_duel.py")
    ours, seconds, _ = fracas("odds", HERE / "exact.toml")
    gap = abs(ours["wins"]["heroes"]["p"] - theirs["heroes_win"])
    ratio = their_seconds / seconds
    print(f"exact.toml: {seconds:.1f} s, icepool {their_seconds:.0f} s, {ratio:.0f} times, {gap:.0e} apart")


def the_duel() -> None:
    found, seconds, megabytes = fracas("odds", HERE / "duel.toml", "--states", "4,000,000")
    print(f"duel.toml, {found['method']}: {found.get('states', 0):,} states, {seconds:.0f} s, {megabytes} MB")


def by_default() -> None:
    for name in (HERE / "duel.toml", "nod-duel", "cards-duel", "beasts-ambush", "boss-fight", "museum-siege"):
        found, seconds, _ = fracas("odds", name)
        print(f"odds {Path(name).stem}, {found['method']}: {seconds:.1f} s")


def one_attack() -> None:
    for name in ("boss-fight", "cards-tavern", "beasts-ambush", "nod-haunting"):
        first, *_, last = load(name).seats()
        words = ("odds", name, "--attacker", first.name, "--target", last.name)
        print(f"one attack in {name}: {median(fracas(*words)[1] for _ in range(5)):.2f} s")


def the_boss_fight() -> None:
    found, seconds, _ = fracas("compare", "boss-fight")
    widest = max(each["high"] - each["change"] for rule in found["rules"] for each in rule["wins"].values())
    rules, fights = len(found["rules"]), found["fights"]
    print(f"compare: {rules} rules to within {100 * widest:.2f} points, {fights:,} fights, {seconds:.0f} s")
    found, seconds, _ = fracas("balance", "boss-fight")
    print(f"balance: {len(found['answers'])} answers from {found['tried']} settings, {seconds:.0f} s")


def main() -> None:
    parts = {
        each.__name__: each for each in (one_attack, the_boss_fight, by_default, the_duel, against_icepool)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    for name in parser.parse_args().parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
