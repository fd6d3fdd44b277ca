"""What a simulation costs in each game, by tactics and by the number of fighters, on one core.

A crowd is a bundled example whose fighters are multiplied, or cut down, to two sides of one size.
"""

from __future__ import annotations

import time
import tomllib
from importlib.resources import files
from itertools import count
from typing import Any

import tomlkit

import fracas
from fracas.analysis.engine.batch import tally_of
from fracas.analysis.engine.paired import PairedTable
from fracas.analysis.workers import runner_for

SIZES = (2, 20, 200)
CROWDS = (
    ("harbor-standoff", ()),
    ("boss-fight", ()),
    ("boss-fight", ("all",)),
    ("cards-tavern", ()),
    ("beasts-ambush", ()),
    ("nod-haunting", ()),
)
SECONDS = 0.5


def crowd(source: str, rules: tuple[str, ...], size: int) -> dict[str, Any]:
    """The source is an encounter file within the package."""
    document = tomllib.loads((files(fracas) / f"{source}.toml").read_text())
    everyone, document["fighters"], document["rules"] = document["fighters"], [], list(rules)
    for side in list(dict.fromkeys(each["side"] for each in everyone))[:2]:
        sheets = [each for each in everyone if each["side"] == side][: size // 2]
        for place, sheet in enumerate(sheets):
            kept = {key: value for key, value in sheet.items() if key not in ("orders", "arrives", "group")}
            document["fighters"].append(kept | {"count": len(range(place, size // 2, len(sheets)))})
    return document


def microseconds(encounter: fracas.Encounter) -> tuple[float, float]:
    """For an attack and for a roll, once the tactics have studied the usual match-ups."""
    runner, fighters = runner_for(encounter), len(encounter.seats())
    batch, table, attacks = 2000 // fighters, PairedTable(1, fighters), 0
    for table.fight in range(20 * batch):
        runner.play(table)
        attacks += sum(each.attacks_made for each in runner.fight.participants)
    start, made = time.process_time(), 0
    for first in count(0, batch):
        made += tally_of(runner, 1, range(first, first + batch))["attacks", 0]
        if (seconds := time.process_time() - start) > SECONDS:
            break
    return 1e6 * seconds / made, 1e6 * seconds / made * attacks / table.rolls


def main() -> None:
    print(f"{'Microseconds an attack (a roll)':<40}" + "".join(f"{size:>15}" for size in SIZES))
    for example, rules in CROWDS:
        encounters = [
            fracas.loads(tomlkit.dumps(crowd(f"examples/{example}", rules, size))) for size in SIZES
        ]
        costs = [(microseconds(each.all_plain()), microseconds(each)) for each in encounters]
        for tactics, row in zip(("plain", "sensible"), zip(*costs, strict=True), strict=True):
            label = ", ".join([example, *(f"{each} rules" for each in rules), tactics])
            print(f"{label:<40}" + "".join(f"{attack:8.2f} ({roll:.2f})" for attack, roll in row), flush=True)


if __name__ == "__main__":
    main()
