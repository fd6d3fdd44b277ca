"""The same small fight in all four games, and ways of getting to a given moment of it."""

from dataclasses import replace
from functools import cache

import fracas
from fracas.play.stepping.questions import RollQuestion
from staging import encounter

GAMES = ("faserip", "action-cards", "nuclear-beasts", "nod")
CAST = ("Anvil", "Wren", "Rook", "Thug 1", "Thug 2", "Thug 3")
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
SHEETS = {
    # 80 Health, and 60 Karma.
    "faserip": dict.fromkeys(ABILITIES, "Excellent") | {"attacks": [{"name": "Club", "type": "blunt"}]},
    "action-cards": {"attacks": [{"name": "Club", "weight": "light"}]},
    "nuclear-beasts": {"melee": "d8", "hit_points": 80, "attacks": [{"name": "Club"}]},
    "nod": {
        "physical_toughness": 80,
        "mental_toughness": 80,
        "attacks": [{"name": "Club", "type": "physical"}],
    },
}
CHECKS = {"faserip": "agility", "action-cards": "physical", "nuclear-beasts": "guts", "nod": "hit"}
NUMBERS = {"faserip": "health", "action-cards": "wounds", "nuclear-beasts": "hp", "nod": "physical-damage"}
INITIATIVES = {
    "faserip": ("99", "2"),
    "action-cards": ("2", "2"),
    "nuclear-beasts": ("6 5", "2 1"),
    "nod": ("6 6 5", "2 2 1"),
}


def brawl(game, *more, **keys):
    sheet = SHEETS[game] | {"tactics": "plain"}
    cast = [
        {"name": "Anvil", "side": "heroes"},
        {"name": "Wren", "side": "heroes"},
        {"name": "Rook", "side": "villains"},
        {"name": "Thug", "side": "villains", "count": 3},
        *more,
    ]
    rulings = {"rulings": {"initiative": "quickness"}} if game == "nod" else {}
    return encounter(game, *(sheet | each for each in cast), **rulings | keys)


usual = cache(brawl)


def start(game, saves=None, seed=1, encounter=None):
    """Every die is real, so nothing happens unasked."""
    encounter = encounter or usual(game)
    live = saves.start(encounter, game, seed) if saves else fracas.LiveFight(encounter, seed=seed, ask=None)
    live.say("dice all real")
    return live


def until(live, holds, step=lambda live: live.say("")):
    for _ in range(300):
        if holds():
            return live
        step(live)
    raise AssertionError(f"it never came, and the question is {live.question}")


def asked(live):
    return live.question and (live.question.key.fighter, live.question.key.purpose)


def acting(live):
    return live.now.clock.turn


def round_of(live):
    return live.stage.fight.round


def to_come(live):
    return [list(live.stage.fighters)[index] for index in live.stage.referee.turns()[1]]


def at_first_turn(live):
    return until(live, lambda: acting(live))


def at_turn_of(live, name):
    return until(live, lambda: acting(live) == name, pass_or_miss)


def at_roll(live, purpose, fighter=None):
    def is_there():
        question = live.question
        is_it = isinstance(question, RollQuestion) and question.key.purpose == purpose
        return is_it and fighter in (None, question.key.fighter)

    return until(live, is_there)


def in_mid_attack(live):
    """An attack roll has been made, and another roll of that attack is asked for."""
    at_roll(live, "attack")
    if live.encounter.system == "faserip":
        live.say("yellow")
    return until(live, lambda: live.now.attack and live.now.has_results)


def vigor(live, name):
    return live.stage.fighters[name].vigor()


def status(live, name):
    return live.stage.fighters[name].status


def told(live, *side):
    return [line.text for line in live.log(*side)]


def state(live):
    """All that decides what comes next."""
    now = live.now
    return live.question and live.question.key, now.state, now.clock, replace(now.position, correcting=None)


def moment(live):
    """The state, and how it came about."""
    return live.head, state(live), live.correcting, told(live), told(live, "heroes")


def in_order(live, first, *others):
    """At the first turn of round 1, with everyone to act in this order."""
    at_roll(live, "initiative")
    best, worst = INITIATIVES[live.encounter.system]
    if best == worst:  # No card is the best in every deck.
        live.say(f'effect "{first}" Lead +3 initiative')
    live.say(f'init "{first}" {best} ' + " ".join(f'"{name}" {worst}' for name in others))
    at_first_turn(live).say("order " + ", ".join(others))
    if best == worst:
        live.say(f'clear "{first}" Lead')
    assert acting(live) == first
    return live


def turns_left_in_round(live):
    """Plays them, with nobody doing any harm, and says whose they were."""
    turns, this_round = [], round_of(live)
    while live.question and live.question.key.round == this_round:
        if acting(live) and turns[-1:] != [acting(live)]:
            turns.append(acting(live))
        pass_or_miss(live)
    return turns


def pass_or_miss(live):
    key = live.question.key
    misses = live.encounter.system == "faserip" and key.purpose == "attack"
    live.say("white" if misses else "nothing" if key.purpose == "action" and key.turn else "")


def effects_on(live, name):
    return [effect.name for effect in live.now.clock.effects if effect.fighter == name]
