"""A timeline whose earlier entries can be changed. The change is on trial until it is kept or rejected."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Self

from fracas.core.errors import BadInput, Illegal, Stale
from fracas.play.commands.dispatch import Said
from fracas.play.commands.reply import Reply
from fracas.play.history.corrections import Correction
from fracas.play.history.journal import Entry
from fracas.play.history.late_options import answer_meant, option_meant, passed_over
from fracas.play.history.log import Line
from fracas.play.history.timeline import Played, Timeline
from fracas.play.stepping.position import Correcting
from fracas.play.stepping.questions import DecisionQuestion, Key
from fracas.play.stepping.step_runner import Moment, StepRunner


class Correctable(Timeline):
    """Corrections, other dice for an old roll, and options that are taken late."""

    def settled(self) -> Self:
        """Only to look at: the fight without the correction that is on trial, if one is."""
        return self if self.correcting is None else self.as_it_was(self.correcting.old_head)

    def correct(self, entry: Entry, said: Said | None) -> list[Line]:
        """Something else in place of what this entry said or, with None, nothing."""
        # A form holds one choice and its options, so the dice that were typed along with them stand.
        facts = (
            takewhile(lambda fact: not fact.is_a_roll, entry.facts)
            if isinstance(said, Reply)
            else entry.facts
        )
        answers = [fact.key for fact in facts if fact.by_person]
        answers += [entry.asked] if entry.asked and isinstance(said, Reply) else []
        if said is None and answers and not entry.is_a_command:
            raise Illegal(
                f'Entry {entry.number} answers a question, so give another: "correct {entry.number} ...".'
            )
        correction = self._new_correction(entry, tuple(answers), False)
        return self._try_out(correction, correction.replaced_by(said))

    def override(self, entry: Entry, key: Key, dice: Sequence[str]) -> list[Line]:
        """Other dice for one roll of this entry."""
        correction = self._new_correction(entry, (), True)
        return self._try_out(correction, correction.overridden(key, dice))

    def passed_over(self) -> list[DecisionQuestion]:
        """The options that went by unasked in the last entry, which "late" can still take."""
        return [] if self.correcting else passed_over(self._new_correction(self._head, (), True), self.now)

    def take_late(self, words: Sequence[str]) -> list[Line]:
        """The words name a fighter, one of its options, and any answer."""
        correction = self._new_correction(self._head, (), True)
        if not (found := option_meant(passed_over(correction, self.now), self.stage, words)):
            raise BadInput('No such option went by in the last entry. "late" alone lists those that did.')
        return self._try_out(correction, correction.with_option(found[0].key, answer_meant(*found)))

    def keep_correction(self) -> list[Line]:
        """With nothing entered in between, a correction and its keeping are undone as one."""
        state = self._on_trial("accept")
        undoes_to = state.old_head if self._head.undoes_to == state.old_head else self.head
        played = [Played("accept", self._kept(self.now))]
        return self._commit(self._head, self.now.question, played, undoes_to=undoes_to)

    def reject_correction(self) -> None:
        self._move([self._on_trial("reject").old_head], True)

    def entries_to_replay(self) -> int:
        """Under a correction: those that wait for a new question to be answered."""
        state = self.correcting
        return 0 if state is None else self.journal.entry(state.old_head).number + 1 - state.next

    def changes(self) -> dict[str, tuple[str, str]]:
        """Under a correction: each fighter who would be otherwise, as it was and as it would be."""
        if (state := self.correcting) is None:
            return {}
        old, new = self.settled(), self.conditions()
        before = old.conditions()
        courses = [before]
        asked, was_asked = (each.now.question and each.now.question.key for each in (self, old))
        if self.entries_to_replay() or (asked and asked != was_asked):
            # The new course has not come as far, so a fighter who is as it was on the way is no change.
            reached = self.journal.path(state.old_head, self.entries_to_replay() + 1)[0]
            before = self.as_it_was(reached.id).conditions()
            courses = [before, self.as_it_was(reached.parent).conditions()]
        return {
            name: (before.get(name, "not there"), new.get(name, "not there"))
            for name in before | new
            if all(each.get(name) != new.get(name) for each in courses)
        }

    def _on_trial(self, verb: str) -> Correcting:
        self._require(None)
        if self.correcting is None:
            raise Illegal(f"There is no correction to {verb}. Enter alone takes a suggestion.")
        return self.correcting

    def _correction(self, state: Correcting) -> Correction:
        return Correction(self.journal, self.stages, self.policy, state)

    def _new_correction(self, entry: Entry, replaced: tuple[Key, ...], is_an_override: bool) -> Correction:
        self._require(None)
        if self.correcting is not None:
            raise Illegal('First "accept" or "reject" the correction in hand.')
        if entry.id not in (each.id for each in self.history(max(self._head.number - entry.number + 1, 0))):
            raise Stale("That entry has since been undone or corrected. Look again.")
        state = Correcting(self.head, entry.number, entry.number + 1, replaced, is_an_override)
        return self._correction(state)

    def _try_out(self, correction: Correction, first: Played) -> list[Line]:
        """A change to the very last entry needs no trial."""
        parent, asked = self.journal.entry(correction.old[0].parent), correction.start.question
        if len(correction.old) > 1:
            self._commit(parent, asked, [first, *correction.catch_up(first.moment)], undoes_to=self.head)
            return []
        kept = first._replace(moment=self._kept(first.moment).after(first.moment))
        return self._commit(parent, asked, [kept], undoes_to=self.head)

    def _kept(self, moment: Moment) -> Moment:
        return StepRunner(self.stages, replace(moment.position, correcting=None), self.policy).run()
