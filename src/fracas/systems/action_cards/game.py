"""The registration of Action Cards."""

from importlib.resources import files

from fracas.core.game import Game
from fracas.systems.action_cards.rulings import RULINGS
from fracas.systems.action_cards.sheet import CardsEncounter

GAME = Game(
    id="action-cards",
    name="Action Cards",
    encounter=CardsEncounter,
    referee="fracas.systems.action_cards.referee:CardsReferee",
    rulings=RULINGS,
    starter=files("fracas.systems.action_cards") / "starter.toml",
    keys=files("fracas.systems.action_cards") / "keys.toml",
    form=files("fracas.systems.action_cards") / "form.toml",
    credit="Action Cards is by Lowell Francis.",
)
