"""Changing an old entry, and playing the later ones again with the same dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from fracas.core.errors import BadInput, FracasError
from fracas.core.short_names import best_fits
from fracas.play.campaign.revising import revise
from fracas.play.commands.dispatch import Said, play
from fracas.play.history.journal import Entry, Journal
from fracas.play.history.timeline import Played
from fracas.play.parsing.amounts import ROLLS_DICE
from fracas.play.parsing.lines import take_fighters
from fracas.play.stepping.answer_sources import Exactly, Noting, Overriding, Replaying
from fracas.play.stepping.answering import AnswerSource, Policy
from fracas.play.stepping.asking_table import GMS_TURN
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.position import Correcting
from fracas.play.stepping.questions import Answer, Key, Question
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.stepping.step_runner import NOT_DONE, Moment, StepRunner

MOST_SEARCHED = 500


class Correction:
    """Every roll that the old entries do not cover waits for a person, even one of the program's."""

    def __init__(self, journal: Journal, stages: Stages, policy: Policy, state: Correcting) -> None:
        self.journal, self.stages, self.state = journal, stages, state
        self.policy = replace(policy, asks_every_roll=True)
        self._position = lru_cache(4)(journal.position)
        self.old = journal.path(state.old_head, journal.entry(state.old_head).number - state.first + 1)
        self.pool = Replaying()
        for entry in self.old[: state.next - state.first]:
            self._learn(entry)
        self.pool.learn(())
        self.last_needed = {fact.key: entry.number for entry in self.old for fact in entry.facts}

    def _learn(self, entry: Entry) -> None:
        if entry is self.old[0] and not self.state.is_an_override:
            self.pool.learn(fact for fact in entry.facts if fact.key not in self.state.replaced)
            return
        if entry.actions and not entry.is_a_command:  # Whoever was cut in on was asked afresh.
            self.pool.forget(fact.key for fact in self._position(entry.parent).answers if not fact.is_a_roll)
        self.pool.learn(entry.facts)
        used = [(fact.key._replace(dice=""), each) for fact in entry.facts for each in fact.modifiers]
        modifiers = [each for each in self._position(entry.id).modifiers if each not in used]
        said = Counter([*used, *modifiers]) - Counter(self._position(entry.parent).modifiers)
        self.pool.own += said.elements()

    def draft(self, now: Moment, number: int, *sources: AnswerSource) -> Draft:
        return Draft(self.stages, self.policy, now, [*sources, self.pool], number)

    @cached_property
    def start(self) -> Moment:
        """Where the corrected entry was first said."""
        position = replace(self._position(self.old[0].parent), correcting=self.state)
        if self.state.is_an_override:
            position = replace(position, unsaid={})
        return StepRunner(self.stages, position, self.policy).run(-1 if self.old[0].number else 0)

    def overridden(self, key: Key, dice: Sequence[str]) -> Played:
        return self._amended(Overriding(key, dice), "roll", f"{key.purpose} overridden: {' '.join(dice)}")

    def with_option(self, key: Key, answer: Answer) -> Played:
        return self._amended(Exactly(key, answer), "option", f"{key.purpose}, taken late: {answer}")

    def _amended(self, source: Overriding | Exactly, kind: str, note: str) -> Played:
        entry = self.old[0]
        played = self._again(entry, self.start, source)
        if not source.was_heard:
            raise BadInput(f"Entry {entry.number} has no such {kind}.")
        return played._replace(text=entry.text if entry.is_a_command else f"{entry.text} ({note})".strip())

    def questions(self) -> list[Question]:
        """All that the first entry came to, asked of a person or not."""
        source = Noting()
        self._again(self.old[0], self.start, source)
        return source.questions

    def replaced_by(self, said: Said | None) -> Played:
        draft = self.draft(self.start, _first_said(self.old[0]))
        played = Played("(dropped)", draft.play()) if said is None else play(draft, said)
        moment = played.moment
        if len(self.old) > 1:
            # What the old course typed ahead is in its answers, which may have been overridden since.
            retyped = {
                k: v for k, v in moment.position.unsaid.items() if self.start.position.unsaid.get(k) != v
            }
            moment = replace(moment, position=replace(moment.position, unsaid=retyped))
        return played._replace(moment=moment)

    def _again(self, entry: Entry, now: Moment, *sources: AnswerSource) -> Played:
        draft = self.draft(now, _first_said(entry), *sources)
        command = entry.command
        try:
            if entry.is_a_command:
                # Format 1 has only the line. With a slash, "flee" is the command and not an answer.
                played = play(draft, command or "/" + entry.text.removeprefix("/"))
                moment, command = played.moment, played.command
            elif entry.revisions:
                moment = revise(draft, entry.revisions)
            else:
                draft.events += [
                    event for event in entry.events if event.facts.get("what") == ROLLS_DICE.what
                ]
                if entry.actions:
                    draft.do(*(each.action for each in entry.actions))
                moment = draft.play()
        except FracasError as error:
            if sources:
                raise
            draft = self.draft(now, entry.number)
            draft.tell("", NOT_DONE, f"{entry.text}. {error}")
            moment = draft.play()
        if entry is self.old[-1]:
            moment = self._with_words_ahead(moment)
        return Played(
            entry.text, moment, command, draft.actions or entry.actions, entry.revisions, entry.is_a_command
        )

    def _with_words_ahead(self, now: Moment) -> Moment:
        """Words that were still waiting for their question go on waiting, if the fight has come as far."""
        old = StepRunner(self.stages, self._position(self.state.old_head), self.policy).run()
        if not (now.question and old.question and now.question.key == old.question.key):
            return now
        before, after = (self._position(id).unsaid for id in (self.old[0].parent, self.old[0].id))
        waiting = {
            name: words
            for name, words in old.position.unsaid.items()
            if self.state.is_an_override or before.get(name) == after.get(name)
        }
        return replace(now, position=replace(now.position, unsaid=waiting | now.position.unsaid))

    def _is_due(self, entry: Entry, now: Moment) -> bool:
        key, asked = now.question.key if now.question else None, entry.asked
        if key is None or key == asked or self.last_needed.get(key, -1) >= entry.number:
            return True
        if asked is None or key.round != asked.round:
            return asked is not None and key.round > asked.round
        # The question is new, but a command must not miss the turn in which it was given.
        if key.turn == asked.turn:
            waited = self._position(entry.id).step_first and not now.has_results
            return entry.is_a_command and key.turn not in ("", GMS_TURN) and not waited
        stage = self.stages[now.position.roster]
        stage.fight.restore(now.state)
        fighter = stage.fighters.get(asked.turn)
        return fighter is not None and key.turn != GMS_TURN and fighter.index in stage.referee.turns()[0]

    def catch_up(self, now: Moment) -> Iterator[Played]:
        """Stops at a question that the old course never came to."""
        for entry in self.old[self.state.next - self.state.first :]:
            if not self._is_due(entry, now):
                return
            self._learn(entry)
            self.state = replace(self.state, next=entry.number + 1)
            played = self._again(entry, replace(now, position=replace(now.position, correcting=self.state)))
            now = played.moment
            yield played


def _first_said(entry: Entry) -> int:
    return entry.actions[0].entry if entry.actions else entry.number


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
