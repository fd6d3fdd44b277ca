"""The registration of Nod's system."""

from importlib.resources import files

from fracas.core.game import Game
from fracas.systems.nod.rulings import RULINGS
from fracas.systems.nod.sheet import NodEncounter

GAME = Game(
    id="nod",
    name="Nod's system",
    encounter=NodEncounter,
    referee="fracas.systems.nod.referee:NodReferee",
    rulings=RULINGS,
    starter=files("fracas.systems.nod") / "starter.toml",
    keys=files("fracas.systems.nod") / "keys.toml",
    form=files("fracas.systems.nod") / "form.toml",
    credit="The system is by Nod.",
)
