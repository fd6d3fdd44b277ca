"""Commands that only show something."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import BadInput
from fracas.core.short_names import meant
from fracas.core.words import look_up
from fracas.play.commands.arguments import Count, Text, as_options
from fracas.play.commands.base import Argument, Control, Look, Reader
from fracas.play.parsing.lines import one_fighter
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.stage import Stage

EVERY_ENTRY = 999_999_999


class CountOrAll(Count):
    def read(self, reader: Reader) -> int | None:
        return EVERY_ENTRY if reader.words == ["all"] and reader.take() else super().read(reader)


Entries = Annotated[int, Field(ge=1), CountOrAll("The number of entries")]


class OneFighter(Argument):
    def read(self, reader: Reader) -> str | None:
        if not reader.words:
            return None
        name, reader.words = one_fighter(reader.draft.stage, reader.words)
        return name

    def control(self, draft: Draft) -> Control:
        return Control("choice", as_options(draft.stage.fighters))


class OneTarget(OneFighter):
    def control(self, draft: Draft) -> Control:
        """The last fighter comes first, being likely to be on another side than the first."""
        return Control("choice", as_options(reversed(draft.stage.fighters)))


class ShowStatus(Look):
    """Show everyone."""

    word = "status"


class ShowPlayers(Look):
    """Show what the players see."""

    word = "players"


class ShowOdds(Look):
    """The exact odds of an attack or, alone, of each choice."""

    word, example = "odds", "slag annie hammer"
    title, button = "Odds of any attack", "Show the odds"

    attacker: Annotated[str, OneFighter("By")] = ""
    target: Annotated[str, OneTarget("On")] = ""
    attack: Annotated[str, Text("With, or blank for all")] = ""

    def attacks(self, stage: Stage) -> list[AttackQuery]:
        if not self.target:
            raise BadInput("Name a fighter too.")
        attacker, target = (look_up("fighter", name, stage.fighters) for name in (self.attacker, self.target))
        known = [name for tier in stage.fight.attack_names(attacker) for name in tier]
        names = [meant("attack", self.attack, known)] if self.attack else known
        return [AttackQuery(attacker.name, target.name, name) for name in names]


class ShowForecast(Look):
    """Who is likely to win from here, and who may die."""

    word = "forecast"


class ShowLog(Look):
    """What the last entries led to."""

    word, example = "log", "10"
    entries: Entries = 5


class ShowHistory(Look):
    """The last entries, with their numbers."""

    word, example = "history", "20"
    entries: Entries = 15


class ShowHelp(Look):
    """This list, or one command. A question mark shows just what can be said now."""

    word = "help"
    command: Annotated[str, Text("Command")] = ""


class ShowAnswers(Look):
    """What can be said now."""

    word = "?"


class Quit(Look):
    """Leave. The fight is saved already."""

    word, other_words = "quit", ("exit", "q")
