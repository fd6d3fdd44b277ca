"""Fights in Nod's system for tests, played a turn at a time.

Everyone is average: rolls are 3d6+1, soak is 2d6+2, toughness is 10 and crit is 16.
Anvil and Comet are heroes, and Brute and Dirk are villains.
"""

from fracas.play.scripted import ScriptedTable
from staging import Stage, encounter

SIDES = {"anvil": "heroes", "brute": "villains", "comet": "heroes", "dirk": "villains"}
# Faces of 3d6+1: 16, 11, 6 and a critical failure.
HIGH, MIDDLING, LOW, FUMBLE = (5, 5, 5), (3, 3, 4), (1, 1, 3), (2, 2, 2)
HIT = {"attack": HIGH, "dodge": LOW}
HEX = {"name": "Hex", "type": "mental"}


def cast(anvil=None, brute=None, comet=None, dirk=None, **keys):
    """An encounter of Anvil, Brute and whoever else is given."""
    sheets = {"anvil": anvil or {}, "brute": brute or {}, "comet": comet, "dirk": dirk}
    given = {name: own for name, own in sheets.items() if own is not None}
    fighters = [{"name": name.title(), "side": SIDES[name]} | own for name, own in given.items()]
    return encounter("nod", *fighters, **keys)


def scene(**keys):
    return Scene(cast(**keys))


class _Table(ScriptedTable):
    def __init__(self):
        super().__init__()
        self.asked = {}

    def decide(self, who, decision):
        self.asked[decision.purpose] = decision
        return super().decide(who, decision)


class Scene(Stage):
    def __init__(self, encounter):
        self.fight, self.table, self.told = encounter.fight(), _Table(), []

    def turn(self, name, action=None, **script):
        """One turn, whoever is next. With no action, tactics choose."""
        start, self.table.asked = len(self.table.events), {}
        with self.table.rolling(**script, **({"action": action} if action else {})):
            self.fight.take_turn(self.table, self[name].index)
        self.told = [event.tell() for event in self.table.events[start:]]
        return self

    def grapple(self, name="Anvil", **script):
        return self.turn(name, "grapple", grip=HIGH, dodge=LOW, **script)

    def pin(self, name="Anvil", **script):
        return self.grapple(name, **script).turn(name, "pin", grip=[HIGH, LOW])

    def suggestion(self, name):
        """What the fighter's tactics would do now, and to whom."""
        move, fighter = self.fight.move, self[name]
        self.turn(name, "nothing")
        action = self.table.asked["action"]
        fighter.tactics.choose(move)
        target = self.fight.participants[move.target].name if move.target >= 0 else None
        return action.options[action.suggested], target

    def options(self, name):
        return self.turn(name, "nothing").table.asked["action"].options

    def order(self, **script):
        """Begins the next round, with nobody acting in the rest of this one."""
        self.fight.order.clear()
        before, self.table.asked = self.fight.round, {}
        self.play(lambda: self.fight.round > before, **script)
        return list(self.events("order")[-1].fighters)

    def state(self, name="Brute"):
        return self[name].condition()

    def lost(self, name="Brute"):
        return self[name].physical_damage, self[name].mental_damage

    def dice(self, purpose):
        """Those of the latest roll for this purpose."""
        return [event.dice for event in self.events("roll") if event.purpose == purpose][-1]
