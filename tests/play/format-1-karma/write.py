"""Wrote the frozen sample beside it, with the last Fracas of format 1."""

from pathlib import Path
from tempfile import mkdtemp

from fracas.play.archives import export

import fracas

SAMPLE = Path(__file__).with_name("color.fracas")
if SAMPLE.exists():
    raise SystemExit("The sample is frozen.")

saves = fracas.Saves(Path(mkdtemp()))
live = saves.start(fracas.load("street-fight"), "color", 1)
for line in ("declare off", "dice all real", "init toll 90 dutch 20 knuck 10"):
    live.say(line)
for line in ("baton knuck none", "karma", "red"):
    live.say(line)
SAMPLE.write_bytes(export(saves, "color"))
