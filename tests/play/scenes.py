"""Moments at which a line is typed. The heroes' dice are real, and the GM plays the others by hand."""

import pytest

import fracas
from fracas import RollQuestion
from play.tables import asked, brawl, moment, until, usual

# An attack roll that each game takes, and how the log then tells it.
ROLLS = {
    "faserip": ("67", "rolls 67"),
    "action-cards": ("7", "pulls card 7"),
    "nuclear-beasts": ("5 3", "rolls 5 3"),
    "nod": ("6 5 4", "rolls 6 5 4"),
}
GUNNER = {
    "name": "Gunner",
    "side": "heroes",
    "attacks": [{"name": "Pistol", "type": "shooting", "damage": 10}],
}
FENCER = {"name": "Fencer", "side": "heroes", "abilities": [{"name": "Fine Footwork", "helps": "attack"}]}


def seated(game, *more, **keys):
    return fracas.LiveFight(brawl(game, *more, **keys) if more or keys else usual(game), seed=1, ask=None)


def at_choice(game, fighter="Anvil", *more, **keys):
    """On its turn, with nothing declared, and before anyone has attacked."""
    live = seated(game, *more, **keys)
    if game == "faserip":
        live.say("declare off")
    while asked(live) != (fighter, "action"):
        live.say("nothing" if asked(live)[1] == "action" else "")
    return live


def at_declaration(fighter="Anvil", *more, **keys):
    live = seated("faserip", *more, **keys)
    while asked(live) != (fighter, "action"):
        live.say("nothing")
    return live


def at_attack_roll(game, **keys):
    """Anvil's, with its club, on Thug 3, who does not defend where it has the choice."""
    live = at_choice(game, **keys)
    live.say("club t3")
    if not isinstance(live.question, RollQuestion):
        live.say("none")
    return until(live, lambda: asked(live) == ("Anvil", "attack"))


def said(live, line):
    return "\n".join(each.text for each in live.say(line))


def refused(live, line, match, error=fracas.FracasError, fighters=None):
    before = moment(live)
    with pytest.raises(error, match=match):
        live.say(line) if fighters is None else live.say_for(fighters, line)
    assert moment(live) == before
