"""The registration of Nuclear Beasts."""

from importlib.resources import files

from fracas.core.game import Game
from fracas.systems.nuclear_beasts.rulings import RULINGS
from fracas.systems.nuclear_beasts.sheet import BeastsEncounter

GAME = Game(
    id="nuclear-beasts",
    name="Nuclear Beasts",
    encounter=BeastsEncounter,
    referee="fracas.systems.nuclear_beasts.referee:BeastsReferee",
    rulings=RULINGS,
    starter=files("fracas.systems.nuclear_beasts") / "starter.toml",
    keys=files("fracas.systems.nuclear_beasts") / "keys.toml",
    form=files("fracas.systems.nuclear_beasts") / "form.toml",
    credit="Nuclear Beasts is by Kiz.",
)
