"""Fights for tests: written as dicts, and played by hand with scripted dice."""

from fracas.core.game import find_game
from fracas.play.scripted import ScriptedTable


def encounter(system, *fighters, own_rules=(), **keys):
    data = {"system": system, "fighters": list(fighters), **keys}
    return find_game(system).encounter.model_validate(data, context={"own_rules": own_rules})


class Stage:
    """A fight whose choices can be scripted like its dice. The others are left to tactics."""

    def __init__(self, encounter):
        self.fight = encounter.fight()
        self.table = ScriptedTable()
        self.fight.ask_people(self.table)

    def __getitem__(self, name):
        (fighter,) = [each for each in self.fight.participants if each.name == name]
        return fighter

    def play(self, until, **script):
        """Steps until the condition holds, and returns what was told. Every scripted answer must be used."""
        start = len(self.table.events)
        with self.table.rolling(**script):
            while not (self.fight.finished or until()):
                self.fight.step(self.table)
        return [event.tell() for event in self.table.events[start:]]

    def events(self, kind):
        return [event for event in self.table.events if event.kind == kind]
