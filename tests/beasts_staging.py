"""Nuclear Beasts fights for tests, played a turn at a time.

Everyone has d6 attributes, no skills and 9 hit points, and acts in file order. Ash and Cob are heroes, and
Bur and Dun are villains. A roll is scripted as its faces, largest die first, or as its highest die alone.
"""

from fracas.play.scripted import ScriptedTable
from staging import Stage, encounter

SIDES = {"ash": "heroes", "bur": "villains", "cob": "heroes", "dun": "villains"}


def armed(name, **keys):
    """The part of a sheet that gives it one attack."""
    return {"attacks": [{"name": name, **keys}]}


def beasts(ash=None, bur=None, cob=None, dun=None, **keys):
    sheets = {"ash": ash or {}, "bur": bur or {}, "cob": cob, "dun": dun}
    fighters = [{"name": k.title(), "side": SIDES[k]} | own for k, own in sheets.items() if own is not None]
    return encounter("nuclear-beasts", *fighters, **keys)


def scene(ash=None, bur=None, rulings=None, **keys):
    sheets = {name: keys.pop(name) for name in SIDES if name in keys} | {"ash": ash or {}, "bur": bur or {}}
    sheets = {name: {"hit_points": 9} | sheet for name, sheet in sheets.items()}
    return Scene(beasts(**sheets, rulings={"initiative": "fixed"} | (rulings or {}), **keys))


class _Table(ScriptedTable):
    def __init__(self):
        super().__init__()
        self.asked = {}

    def roll(self, roll, who, purpose):
        queue = self._script.get(purpose.replace(" ", "-"))
        if queue and isinstance(queue[0], int):
            queue[0] = (queue[0], *[1] * (len(roll.sides) - 1))
        return super().roll(roll, who, purpose)

    def decide(self, who, decision):
        self.asked[decision.purpose] = decision
        return super().decide(who, decision)


class Scene(Stage):
    def __init__(self, encounter):
        self.fight, self.table = encounter.fight(), _Table()
        self.fight.ask_people(self.table)
        self.start, self.told = 0, []

    def turn(self, name, action=None, **script):
        """Plays up to the end of this fighter's next turn. Whoever comes before it does nothing."""
        order, fighter = self.fight.order, self[name]
        while order.upcoming() != fighter.index:
            assert not self.fight.finished
            acting = order.still_to_act()[:1]
            is_asked = acting and acting[0].status == 0 and not acting[0].has_acted
            with self.table.rolling(**({"action": "nothing"} if is_asked else {})):
                self.fight.step(self.table)
        self.start, self.table.asked = len(self.table.events), {}
        with self.table.rolling(**script, **({"action": action} if action else {})):
            self.fight.step(self.table)
        self.told = [event.tell() for event in self.table.events[self.start :]]
        return self

    def grab(self, name="Ash", **script):
        return self.turn(name, "wrestle", attack=6, defense="none", **script)

    def pin(self):
        return self.grab().grab(maneuver="pin")

    def roll(self, purpose):
        (roll,) = [e for e in self.table.events[self.start :] if e.kind == "roll" and e.purpose == purpose]
        return roll

    def offered(self, purpose):
        """The options put in the last turn, or None if there was no such question."""
        return self.table.asked[purpose].options if purpose in self.table.asked else None

    def lost(self, name="Bur"):
        return self[name].full_hit_points - self[name].hit_points
