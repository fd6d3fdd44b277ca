"""Wrote the frozen samples beside it, with the last Fracas of format 1."""

from pathlib import Path
from tempfile import mkdtemp

from fracas.play.archives import export

import fracas
from play.tables import brawl

HERE = Path(__file__).parent
if list(HERE.glob("*.fracas")):
    raise SystemExit("The samples are frozen.")

saves = fracas.Saves(Path(mkdtemp()))
hexed = saves.start(brawl("faserip", {"name": "Lurker", "side": "villains"}), "hexed", 1)
for line in ("dice all real", "hide lurker", "declare off", "init anvil 99", "effect anvil hexed -2 secret"):
    hexed.say(line)
hexed.say("club t3 none 99")
hexed.say("clear anvil")

fighters = brawl("faserip").as_data()["fighters"]
renamed = [each | {"side": each["side"].replace("heroes", "Vanguard")} for each in fighters]
saves.start(brawl("faserip").varied(fighters=renamed), "vanguard", 1).say("club rook")

for name in ("hexed", "vanguard"):
    (HERE / f"{name}.fracas").write_bytes(export(saves, name))
