"""FASERIP's registration."""

from importlib.resources import files

from fracas.core.game import Game
from fracas.systems.faserip.encounter import FaseripEncounter
from fracas.systems.faserip.rulings import RULINGS

GAME = Game(
    id="faserip",
    name="FASERIP",
    encounter=FaseripEncounter,
    referee="fracas.systems.faserip.referee:FaseripReferee",
    importer="fracas.systems.faserip.importing.importer:FaseripImporter",
    rulings=RULINGS,
    starter=files("fracas.systems.faserip") / "starter.toml",
    keys=files("fracas.systems.faserip") / "keys.toml",
    form=files("fracas.systems.faserip") / "form.toml",
    credit="FASERIP is the system of TSR's 1986 Advanced Set, as one group of its players retold it.",
)
