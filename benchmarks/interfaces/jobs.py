"""The encounters, and what is asked of each, so that every interface does the same work."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from benchmarks.crowds import crowd

import fracas
from fracas.analysis.balancing.levers import usual_levers

# No other benchmark uses these in a crowd.
GAMES = {
    "faserip": ("examples/museum-siege", ()),
    "all-rules": ("examples/museum-siege", ("all",)),
    "action-cards": ("systems/action_cards/starter", ()),
    "nuclear-beasts": ("systems/nuclear_beasts/starter", ()),
    "nod": ("systems/nod/starter", ()),
}
FIGHTERS_SIMULATED = 200_000
FIGHTERS_AT_A_SETTING = 4000
POINTS_WITHIN = 2
# Too few to end a duel.
ANSWERS = 4


class Job:
    def __init__(self, folder: Path, game: str, size: int, is_apart: bool) -> None:
        document = crowd(*GAMES[game], size)
        if is_apart:
            document["fighters"] = [
                sheet | {"name": f"{sheet['name']} no. {number}", "count": 1}
                for sheet in document["fighters"]
                for number in range(sheet["count"])
            ]
        self.folder, self.name = folder, f"{game}-{size}"
        self.file = folder / "encounters" / f"{self.name}.toml"
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_text(tomlkit.dumps(document))
        self.encounter = encounter = fracas.load(self.file)
        first, *_, last = encounter.seats()
        self.attacker, self.target = first.name, last.name
        self.fights, self.fights_at_a_setting = FIGHTERS_SIMULATED // size, FIGHTERS_AT_A_SETTING // size
        self.lever = usual_levers(encounter)[0]
        self.rule = "variable-damage" if encounter.system == "faserip" else "max-rounds=5"
        abilities = [
            key for key, value in document["fighters"][0].items() if not isinstance(value, list | dict)
        ]
        columns = [key for key in abilities if key not in ("name", "count", "area")]
        rows = [["name", *columns]]
        rows += [
            [f"Extra {number}", *(document["fighters"][0][key] for key in columns)] for number in range(size)
        ]
        self.rows = "".join(",".join(map(str, row)) + "\n" for row in rows)
        self.seconds: dict[str, float] = {}

    @contextmanager
    def timing(self, feature: str, times: int = 1) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[feature] = (time.perf_counter() - start) / times
