"""How long live play keeps a GM waiting: a saved command, early and late in a fight, and a forecast."""

from __future__ import annotations

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import fracas
from fracas.core.words import counted
from fracas.play.views.forecast import forecast
from fracas.play.views.prompts import prompt_of
from fracas.play.views.table_view import view_of

TURNS = 25
LINES = ("", "damage t3 1", "effect t3 dazzled -1 for 2 rounds", "check slag agility")


def lengthen(live: fracas.LiveFight, entries: int) -> None:
    """With orders of several kinds, so that the fight stays at the same question."""
    lines = ("note A creak", "damage t1 1", "heal t1 1", "check slag agility", "effect t2 winded")
    for number in range(live.history(1)[0].number, entries):
        live.say(lines[number % len(lines)])


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def timings(saves: fracas.Saves, live: fracas.LiveFight) -> dict[str, float]:
    found = {}
    for line in LINES:
        found[line or "Enter"] = milliseconds(lambda line=line: live.say(line))
        found["undo"] = milliseconds(live.back)
    found["the next prompt"] = milliseconds(lambda: (prompt_of(live), view_of(live), live.log(entries=5)))
    found["reopening"] = milliseconds(lambda: saves.open(live.journal.name))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5000)
    lengths = (5, parser.parse_args().entries)
    with tempfile.TemporaryDirectory() as folder:
        tables = []
        for entries in lengths:
            saves = fracas.Saves(Path(folder) / str(entries))
            live = saves.start(fracas.load("boss-fight"), "boss", 1)
            lengthen(live, entries)
            tables.append((saves, live))
        # Taken alternately, so that both suffer the same noise.
        turns = [[timings(*table) for table in tables] for _ in range(TURNS)]
        print(f"{'Median milliseconds, at entry':<36}{lengths[0]:>8,}{lengths[1]:>8,}")
        for name in turns[0][0]:
            early, late = (statistics.median(turn[n][name] for turn in turns) for n in range(2))
            print(f"{name:<36}{early:>8.1f}{late:>8.1f}")
        print(f"The long fight takes {saves.path.stat().st_size / 1e6:.1f} MB.")
        # Tactics work out the odds of each match-up when they first meet it.
        for which in ("The first forecast", "The second", "The third"):
            start = time.perf_counter()
            fights = forecast(live.stages, live.now.position).fights
            print(f"{which}: {counted(fights, 'fight')} in {time.perf_counter() - start:.2f} s.")
        print(f"The engine is {'compiled' if fracas.COMPILED else 'not compiled'}.")


if __name__ == "__main__":
    main()
