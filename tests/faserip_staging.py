"""FASERIP fights for tests, played a round at a time.

Everyone is Good at everything (green 46, yellow 76, red 98), has Health 200 and no Karma, and does
nothing unless told. Anvil and Comet are heroes, and Brute and Dirk are villains.
"""

from contextlib import ExitStack

from fracas.core.words import slug
from fracas.play.scripted import ScriptedTable
from fracas.systems.faserip.engine.round.movement import distance
from fracas.systems.faserip.engine.round.rounds import BEGINNING
from staging import Stage, encounter

SIDES = {"anvil": "heroes", "brute": "villains", "comet": "heroes", "dirk": "villains"}
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")


def armed(type, damage=20, name="Weapon", **keys):
    """The part of a sheet that gives it one attack."""
    return {"attacks": [{"name": name, "type": type, "damage": damage, **keys}]}


def does(action=None, **choices):
    """One fighter's choices for a round, by purpose."""
    return choices if action is None else {"action": action, **choices}


def scene(*, apart=0, anvil=None, brute=None, comet=None, dirk=None, **keys):
    """Anvil, Brute and whoever else is given. With `apart`, heroes are in the Yard and villains the Dock."""
    if apart:
        keys["areas"] = [{"name": "Yard", "distances": {"Dock": apart}}, {"name": "Dock"}]
    sheets = {"anvil": anvil or {}, "brute": brute or {}, "comet": comet, "dirk": dirk}
    fighters = [_sheet(name, apart) | own for name, own in sheets.items() if own is not None]
    return Scene(encounter("faserip", *fighters, **keys))


def _sheet(name, apart):
    sheet = {"name": name.title(), "side": SIDES[name], "tactics": "plain", "health": 200, "karma": 0}
    area = {"area": "Dock"} if apart and SIDES[name] == "villains" else {}
    return sheet | dict.fromkeys(ABILITIES, "Good") | area


class _Table(ScriptedTable):
    """Keeps a script for each fighter's choices, and fills in initiative and idleness."""

    def __init__(self):
        super().__init__()
        self.choices, self.order, self.idle, self.offered = {}, [], True, {}

    def roll(self, roll, who, purpose):
        if purpose == "initiative" and self.order:
            return roll.read((90 - 10 * self.order.index(who.name),))
        return super().roll(roll, who, purpose)

    def decide(self, who, decision):
        options = getattr(decision, "options", ())
        self.offered[who.name, decision.purpose] = options
        own, actions = self.choices.get(who.name, (ScriptedTable(), []))
        if decision.purpose == "action" and actions:
            return [slug(each) for each in options].index(slug(actions.pop(0)))
        if decision.purpose == "action" and self.idle:
            return options.index("nothing")
        return own.decide(who, decision)


class Scene(Stage):
    def __init__(self, encounter):
        self.fight = encounter.fight()
        self.table = _Table()
        self.fight.ask_people(self.table)
        self.start = 0

    def __getattr__(self, name):
        if name not in SIDES:
            raise AttributeError(name)
        return self[name.title()]

    def round(self, first="", plain=False, **script):
        """Plays a round, in file order but for who is `first`. With `plain`, tactics pick the actions.

        A fighter's name gives its action, its actions, or what it `does`. Every other key is a roll.
        """
        fight, table = self.fight, self.table
        assert not fight.finished
        names = sorted((each.name for each in fight.participants), key=lambda name: name != first)
        table.order = [] if "initiative" in script else names
        table.idle, table.offered, table.choices = not plain, {}, {}
        self.start, before = len(table.events), fight.round
        with ExitStack() as scripts:
            for name in names:
                given = script.pop(name.lower(), {})
                choices = dict(given) if isinstance(given, dict) else {"action": given}
                actions = choices.pop("action", [])
                own = ScriptedTable()
                scripts.enter_context(own.rolling(**choices))
                table.choices[name] = own, [actions] if isinstance(actions, str) else list(actions)
            self.play(lambda: fight.round > before and fight.phase == BEGINNING, **script)
        assert not any(actions for _, actions in table.choices.values()), "an action was never asked for"
        return self

    def wait(self, rounds):
        for _ in range(rounds):
            self.round()
        return self

    def rest(self, hours, under_care=False):
        self.fight.rest(self.table, hours, under_care)
        return self

    def lately(self, kind):
        """The last round's events of this kind."""
        return [event for event in self.table.events[self.start :] if event.kind == kind]

    def columns(self, purpose="attack"):
        return [event.column for event in self.lately("feat") if event.purpose == purpose]

    def column(self, purpose="attack"):
        (column,) = self.columns(purpose)
        return column

    def result(self, purpose="attack"):
        (result,) = [event.result for event in self.lately("result") if event.purpose == purpose]
        return result

    def attackers(self):
        return [event.fighter for event in self.lately("attacked")]

    def order(self):
        return list(self.lately("order")[0].fighters)

    def happened(self, name):
        return [event.what for event in self.lately("happened") if event.fighter == name]

    def offered(self, name, purpose):
        """The options last put to the fighter this round, or None if it was not asked."""
        return self.table.offered.get((name, purpose))

    def lost(self, name="Brute"):
        return self[name].character.full_health - self[name].health

    def gap(self, one="Anvil", other="Brute"):
        return distance(self.fight, self[one], self[other])
