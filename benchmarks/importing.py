"""The time and memory that importing 5,000 characters takes, beside 500, for each kind of file.

It exits 1 if a character costs over half as much again in the larger file.
"""

from __future__ import annotations

import io
import json
import random
import sys
import time
import tracemalloc
from collections.abc import Callable

from openpyxl import Workbook

from fracas.files.rosters.importing import import_characters
from fracas.files.rosters.writing import sheets_as_toml

SIZES = (500, 5000)
MOST_GROWTH = 1.5 * SIZES[1] / SIZES[0]
TURNS = 2
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
RANKS = {"Poor": 4, "Typical": 6, "Good": 10, "Excellent": 20, "Remarkable": 30, "Incredible": 40}

Roster = list[dict[str, str]]


def roster(size: int) -> Roster:
    dice = random.Random(1)
    keys = (*ABILITIES, "body_armor")
    return [{"name": f"Extra {n}"} | {key: dice.choice(list(RANKS)) for key in keys} for n in range(size)]


def stat_blocks(characters: Roster) -> bytes:
    return "\n".join(
        f"{each['name']}\n"
        + "".join(f"{key.title()}: {each[key]} ({RANKS[each[key]]})\n" for key in ABILITIES)
        + f"Karma: 40\nKnown Powers:\nBody Armor: Its hide gives {each['body_armor']} protection.\n"
        + "Force Bolt: Good force damage\nFlight: Good\nTalents: Guns, Law\n"
        for each in characters
    ).encode()


def rows(characters: Roster) -> list[list[str]]:
    return [list(characters[0]), *(list(each.values()) for each in characters)]


def csv(characters: Roster) -> bytes:
    return "\n".join(map(",".join, rows(characters))).encode()


def xlsx(characters: Roster) -> bytes:
    book = Workbook()
    for row in rows(characters):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def foundry(characters: Roster) -> bytes:
    actors = [
        {"name": each["name"], "system": {"abilities": {key: {"rank": each[key]} for key in ABILITIES}}}
        for each in characters
    ]
    return json.dumps(actors).encode()


def toml(characters: Roster) -> bytes:
    return sheets_as_toml(characters, "faserip").encode()


def cost(write: Callable[[Roster], bytes], size: int) -> tuple[float, float]:
    """The least processor time of some turns, and the peak of Python's memory in megabytes."""
    content, seconds = write(roster(size)), []
    for _ in range(TURNS):
        start = time.process_time()
        assert len(import_characters(content).sheets) == size
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    import_characters(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6


def main() -> int:
    print("| File | Seconds for 500 | For 5,000 | Ratio | MB for 500 | For 5,000 | Ratio |")
    print("|---|---|---|---|---|---|---|")
    worst = 0.0
    for write in (stat_blocks, csv, xlsx, foundry, toml):
        pairs = list(zip(*(cost(write, size) for size in SIZES), strict=True))
        figures = " | ".join(f"{few:.2f} | {many:.2f} | {many / few:.1f}" for few, many in pairs)
        print(f"| {write.__name__.replace('_', ' ')} | {figures} |", flush=True)
        worst = max(worst, *(many / few for few, many in pairs))
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
