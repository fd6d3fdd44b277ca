"""Action Cards fights for tests, played a round at a time.

Nobody has armor or a weapon, defends or does anything unless told. Ash and Cleo are heroes, and Bram and
Dag are villains. A scripted number is a result from 0 to 5, and a scripted word is the name of a card.
"""

from collections import deque

import fracas
from fracas.core.words import slug
from fracas.play.scripted import ScriptedTable
from staging import Stage, encounter

SIDES = {"ash": "heroes", "bram": "villains", "cleo": "heroes", "dag": "villains"}
# The first card of the standard deck with each result from 0 to 5.
SHOWING = {"Combat": (1, 2, 4, 6, 10, 13), "Physical": (8, 9, 11, 1, 3, 6), "Knowledge": (5, 6, 8, 10, 1, 3)}


def armed(weight="medium", name="Sword", **keys):
    return {"attacks": [{"name": name, "weight": weight, **keys}]}


def able(*uses):
    return {"abilities": [{"name": f"Knack {n + 1}", "helps": use} for n, use in enumerate(uses)]}


def does(action, target=None, **choices):
    """One fighter's choices for a round, by purpose."""
    return {"action": action, **({"target": target} if target else {}), **choices}


def cast(ash=None, bram=None, cleo=None, dag=None, **keys):
    sheets = {"ash": ash or {}, "bram": bram or {}, "cleo": cleo, "dag": dag}
    fighters = [{"name": n.title(), "side": SIDES[n]} | own for n, own in sheets.items() if own is not None]
    return encounter("action-cards", *fighters, **keys)


def scene(*sheets, **keys):
    return Scene(cast(*sheets, **keys))


def odds(fight, **terms):
    """Of Ash's attack on Bram."""
    return fracas.attack_odds(fight, fracas.AttackQuery("Ash", "Bram", **terms))


class _Table(ScriptedTable):
    """Keeps each fighter's choices, and fills in initiative and idleness."""

    def __init__(self):
        super().__init__()
        self.choices, self.asked, self.idle = {}, {}, True

    def roll(self, roll, who, purpose):
        queue = self._script.get(slug(purpose))
        if purpose == "initiative" and queue is None:
            # Everyone ties on a card that no test needs, and keeps its place in the file.
            return roll.names["Unique B"] if "Unique B" in roll.names else roll.read((1,))
        if purpose == "initiative tie" and queue is None:
            return roll.size
        if queue and type(queue[0]) is int and roll.names:
            queue[0] = str(SHOWING[roll.about.split(",")[0]][queue[0]])
        return super().roll(roll, who, purpose)

    def decide(self, who, decision):
        self.asked[who.name, decision.purpose] = decision
        options = [slug(each) for each in decision.options]
        if queue := self.choices.get((who.name, slug(decision.purpose))):
            return options.index(slug(queue.popleft()))
        idly = {"action": "nothing", "maneuver": "none", "join": "no"}
        if self.idle and decision.purpose == "defense":
            return options.index("none")
        if self.idle and idly.get(decision.purpose) in options:
            return options.index(idly[decision.purpose])
        return decision.suggested


class Scene(Stage):
    def __init__(self, encounter):
        self.fight = encounter.fight()
        self.table = _Table()
        self.told = []

    def __getattr__(self, name):
        if name not in SIDES:
            raise AttributeError(name)
        return self[name.title()]

    def round(self, tactics=False, **script):
        """Plays a round in file order. With `tactics`, they make the choices that are not given.

        A fighter's name, such as `bram` or `bram_2`, gives its action or its choices. Other keys are pulls.
        """
        fight, table = self.fight, self.table
        table.choices, table.asked, table.idle = {}, {}, not tactics
        for fighter in fight.participants:
            given = script.pop(fighter.name.lower().replace(" ", "_"), {})
            for purpose, answers in (given if isinstance(given, dict) else does(given)).items():
                answers = answers if isinstance(answers, list) else [answers]
                table.choices[fighter.name, slug(purpose)] = deque(answers)
        self.start, before = len(table.events), fight.round
        self.told = self.play(lambda: fight.round > before and not fight.in_round, **script)
        assert not any(table.choices.values()), f"never asked for: {table.choices}"
        return self

    def hurt(self, name, wounds):
        self[name].wounds = wounds
        return self

    def rest(self, hours, under_care=False):
        self.fight.rest(self.table, hours, under_care)
        return self

    def lately(self, kind):
        return [event for event in self.table.events[self.start :] if event.kind == kind]

    def bumps(self, purpose):
        """The sum of the modifiers on each of the last round's pulls for this."""
        pulls = [event for event in self.lately("card") if event.purpose == purpose]
        return [sum(each.amount for each in event.modifiers) for event in pulls]

    def offered(self, name, purpose):
        """The options last put to the fighter this round, or None if it was not asked."""
        decision = self.table.asked.get((name, purpose))
        return decision and decision.options
