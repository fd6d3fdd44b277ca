"""Seconds for every feature through every interface, in each game, at 2, 20 and 200 fighters."""

from __future__ import annotations

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.crowds import SIZES
from benchmarks.interfaces import browser, python, terminal
from benchmarks.interfaces.jobs import GAMES, Job

INTERFACES = {"python": python.run, "terminal": terminal.run, "browser": browser.run}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    parser.add_argument("--apart", action="store_true", help="give each fighter a sheet of its own")
    options = parser.parse_args()
    columns = [(interface, size) for interface in options.interfaces for size in options.sizes]
    for game in options.games:
        rows: dict[str, dict[tuple[str, int], str]] = defaultdict(dict)
        for interface, size in columns:
            with tempfile.TemporaryDirectory() as folder:
                INTERFACES[interface](job := Job(Path(folder), game, size, options.apart))
            for feature, seconds in job.seconds.items():
                rows[feature][interface, size] = f"{seconds:.3f}"
        print(f"{game:<14}" + "".join(f"{interface:>9}{size:>4}" for interface, size in columns))
        for feature, row in rows.items():
            print(f"  {feature:<12}" + "".join(f"{row.get(each, ''):>13}" for each in columns), flush=True)


if __name__ == "__main__":
    main()
