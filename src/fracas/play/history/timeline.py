"""Where a fight is in its journal, and how it moves: on by new entries, and back and forth among old ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy as shallow_copy
from dataclasses import replace
from typing import NamedTuple, Self

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import Illegal, Stale
from fracas.play.commands.base import FightCommand
from fracas.play.history.journal import MOVED_ON, ROOT, Entry, Journal, Revisions
from fracas.play.history.log import Line, Logged, lines
from fracas.play.stepping.answering import Policy
from fracas.play.stepping.position import Correcting, Position, WaitingAction
from fracas.play.stepping.questions import Question
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.stepping.step_runner import Moment, StepRunner


class Played(NamedTuple):
    """An entry that is ready to be committed."""

    text: str
    moment: Moment
    command: FightCommand | None = None
    actions: Sequence[WaitingAction] = ()
    revisions: Revisions | None = None
    is_a_command: bool = False


class Timeline:
    """The present entry and its moment, with undo and redo."""

    now: Moment

    def _attach(self, journal: Journal, policy: Policy, own_rules: Sequence[type[HouseRule]]) -> None:
        self.journal, self.policy = journal, policy
        self.stages = Stages(journal.roster, own_rules)

    def _moment_of(self, id: int) -> Moment:
        """Only the unfinished step is run again, so a rule that is mended later changes nothing past."""
        position = self.journal.position(id)
        return StepRunner(self.stages, position, replace(self.policy, asks_every_roll=True)).run()

    def _load(self) -> None:
        self.now, self._head = self._moment_of(self.journal.head), self.journal.entry(self.journal.head)

    @property
    def head(self) -> int:
        """Changes with every entry, undo and redo. Pass it as `at` to have a late command refused."""
        return self._head.id

    @property
    def correcting(self) -> Correcting | None:
        return self.now.position.correcting

    @property
    def stage(self) -> Stage:
        """With its fight at this very question."""
        stage = self.stages[self.now.position.roster]
        stage.fight.restore(self.now.state)
        return stage

    def conditions(self) -> dict[str, str]:
        return {name: fighter.condition() for name, fighter in self.stage.fighters.items()}

    def history(self, most: int | None = None) -> list[Entry]:
        return self.journal.path(self.head, most)

    def as_it_was(self, head: int) -> Self:
        """Only to look at."""
        before = shallow_copy(self)
        before.now, before._head = self._moment_of(head), self.journal.entry(head)
        return before

    def catch_up(self) -> bool:
        """Whether another program has moved this saved fight on."""
        self.journal.refresh()
        if has_moved := self.journal.head != self.head:
            self._load()
        return has_moved

    def _require(self, at: int | None) -> None:
        if self.catch_up():
            raise Stale(MOVED_ON)
        if at is not None and at != self.head:
            raise Stale("Someone got there first, so that was not done. Look again.")

    def _commit(
        self,
        parent: Entry,
        asked: Question | None,
        played: Sequence[Played],
        first: Sequence[tuple[Entry, Position]] = (),
        undoes_to: int | None = None,
    ) -> list[Line]:
        entries = list(first)
        for id, each in enumerate(played, self.journal.next_id() + len(first)):
            parent = Entry(
                id,
                parent.id,
                parent.number + 1,
                each.text,
                each.is_a_command,
                asked.key if asked else None,
                tuple(each.moment.facts),
                tuple(each.moment.events),
                undoes_to if undoes_to is not None and each is played[-1] else parent.id,
                tuple(each.actions),
                each.revisions,
                each.command,
            )
            entries.append((parent, each.moment.position))
            asked = each.moment.question
        self.journal.append(entries, {each.roster: self.stages.roster(each.roster) for _, each in entries})
        shown = () if first else self.now.unfinished
        self.now, self._head = replace(played[-1].moment, events=[], facts=[]), parent
        return _news([event for each in played for event in each.moment.events], self.now.unfinished, shown)

    def back(self, entries: int = 1) -> None:
        """Takes back the last thing that a person said, and all that followed from it."""
        self._require(None)
        path = [self._head]
        for _ in range(entries):
            if path[-1].undoes_to == ROOT:
                raise Illegal(f"There is nothing{' more' * (len(path) > 1)} to take back.")
            path.append(self.journal.entry(path[-1].undoes_to))
        self._move([entry.id for entry in path[1:]], True)

    def redo(self, entries: int = 1) -> None:
        self._require(None)
        to = self.head
        for _ in range(entries):
            if (after := self.journal.redo_from(to)) is None:
                raise Illegal(f"There is nothing{' more' * (to != self.head)} to redo.")
            to = after
        self._move([to], False)

    def _move(self, path: list[int], is_an_undo: bool) -> None:
        now, head = self._moment_of(path[-1]), self.journal.entry(path[-1])
        self.journal.move(path, is_an_undo)
        self.now, self._head = now, head


def _news(finished: Iterable[Logged], unfinished: Iterable[Logged], shown: Iterable[Logged]) -> list[Line]:
    """The unfinished step is told again each time that it is run, but a line is news only once."""
    seen = Counter(line.text for line in lines(shown))
    news = []
    for line in lines([*finished, *unfinished]):
        if seen[line.text]:
            seen[line.text] -= 1
        else:
            news.append(line)
    return news
