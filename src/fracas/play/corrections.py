"""Changing an old entry, and playing the later ones again with the same dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from fracas.core.errors import BadInput, FracasError
from fracas.core.short_names import best_fits
from fracas.play.answering import Policy
from fracas.play.commands import play_line
from fracas.play.course import NOT_DONE, Course, Moment
from fracas.play.draft import Draft
from fracas.play.journal import Entry, Journal
from fracas.play.lines import take_fighters
from fracas.play.position import Correcting
from fracas.play.questions import Key
from fracas.play.stage import Stage, Stages
from fracas.play.voices import Overriding, Replaying

Played = tuple[str, bool, Moment]
"""An entry's text, whether it is an order, and where it leads."""

MOST_SEARCHED = 500


class Correction:
    """Every roll that the old entries do not cover waits for a person, even one of the program's."""

    def __init__(self, journal: Journal, stages: Stages, policy: Policy, state: Correcting) -> None:
        self.journal, self.stages, self.state = journal, stages, state
        self.policy = replace(policy, asks_every_roll=True)
        self.old = journal.path(state.old_head, journal.entry(state.old_head).number - state.first + 1)
        self.pool = Replaying()
        for entry in self.old[: state.next - state.first]:
            self._learn(entry)
        self.pool.learn(())
        self.last_needed = {fact.key: entry.number for entry in self.old for fact in entry.facts}

    def _learn(self, entry: Entry) -> None:
        dropped = self.state.replaced if entry is self.old[0] else ()
        self.pool.learn(fact for fact in entry.facts if fact.key not in dropped)

    def draft(self, now: Moment) -> Draft:
        return Draft(self.stages, self.policy, now, [self.pool])

    def before(self) -> Moment:
        """Where the corrected entry was first said."""
        position = replace(self.journal.position(self.old[0].parent), correcting=self.state)
        return Course(self.stages, position, self.policy).run(-1 if self.old[0].number else 0)

    def again(self, entry: Entry, now: Moment, *voices: Overriding) -> Moment:
        if entry.is_an_order:
            try:
                return play_line(Draft(self.stages, self.policy, now, [*voices, self.pool]), entry.text)[0]
            except FracasError as error:
                if voices:
                    raise
                draft = self.draft(now)
                draft.tell("", NOT_DONE, f"{entry.text}. {error}")
                return draft.play()
        return self.draft(now).play(*voices)

    def catch_up(self, now: Moment) -> Iterator[Played]:
        """Stops at a question that the old course never came to."""
        for entry in self.old[self.state.next - self.state.first :]:
            key = now.question and now.question.key
            if key and key != entry.asked and self.last_needed.get(key, -1) < entry.number:
                return
            self._learn(entry)
            self.state = replace(self.state, next=entry.number + 1)
            now = self.again(entry, replace(now, position=replace(now.position, correcting=self.state)))
            yield entry.text, entry.is_an_order, now


def entry_numbered(journal: Journal, word: str) -> Entry:
    last = journal.entry(journal.head).number
    digits = word.removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= last):
        raise BadInput(f'Give the number of an entry, up to {last}. "history" lists them.')
    return journal.path(journal.head, last - int(digits) + 1)[0]


def roll_meant(journal: Journal, stage: Stage, words: Sequence[str]) -> tuple[Entry, Key, list[str]]:
    """The latest roll that fits "t3 attack #12 67", where all but the new dice can be left out."""
    numbered = [word for word in words if word.startswith("#")]
    entries = (
        [entry_numbered(journal, numbered[0])] if numbered else journal.path(journal.head, MOST_SEARCHED)
    )
    rest, names = [word for word in words if word not in numbered], list(stage.fighters)
    if len(rest) > 1 and not rest[0].isdecimal():
        with suppress(BadInput):
            found, after = take_fighters(stage, rest[:-1])
            names, rest = found, [*after, rest[-1]]
    rolls = [
        (entry, fact.key)
        for entry in entries
        for fact in entry.facts
        if fact.is_a_roll and fact.key.fighter in names
    ]
    purposes = dict.fromkeys(key.purpose for _, key in rolls)
    for length in (3, 2, 1):
        if len(rest) > length and (fitting := best_fits(" ".join(rest[:length]), purposes)):
            rolls, rest = [each for each in rolls if each[1].purpose in fitting], rest[length:]
            break
    if not rolls or not rest:
        raise BadInput(
            'There is no such roll. Say whose it was, what for, and the new dice: "override t3 attack 67".'
        )
    return *rolls[-1], rest
