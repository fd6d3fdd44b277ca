"""FASERIP's registration."""

from importlib.resources import files

from fracas.core.game import Game
from fracas.core.settings import Ruling
from fracas.systems.faserip.encounter import FaseripEncounter
from fracas.systems.faserip.extensions import POWERS
from fracas.systems.faserip.rulings import RULINGS

POWER_RULINGS = [
    Ruling(power.name, f"{power.summary} {power.reading}".strip(), "author" if power.author else "ours")
    for power in POWERS
]

GAME = Game(
    id="faserip",
    name="FASERIP",
    encounter=FaseripEncounter,
    referee="fracas.systems.faserip.referee:FaseripReferee",
    importer="fracas.systems.faserip.importing.importer:FaseripImporter",
    rulings=(*RULINGS, *POWER_RULINGS),
    starter=files("fracas.systems.faserip") / "starter.toml",
    keys=files("fracas.systems.faserip") / "keys.toml",
    form=files("fracas.systems.faserip") / "form.toml",
    credit="FASERIP is the system of TSR's 1986 Advanced Set, as one group of its players retold it.",
)
