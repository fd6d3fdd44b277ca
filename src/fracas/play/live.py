"""A fight played one question at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import AgainstTheRules, BadInput, FracasError, Illegal, Stale
from fracas.core.sheets import Encounter
from fracas.play.campaign.revising import revise
from fracas.play.commands.deeds import seated
from fracas.play.commands.dispatch import COMMANDS, play_line
from fracas.play.commands.pacing import with_modifier
from fracas.play.history.corrections import Correction, entry_numbered, roll_meant
from fracas.play.history.journal import ROOT, Entry, Journal, Revisions
from fracas.play.history.late_options import answer_meant, option_meant, passed_over
from fracas.play.history.log import GM, Line, Logged, lines
from fracas.play.history.timeline import Played, Timeline
from fracas.play.parsing.line_fitting import speak
from fracas.play.parsing.lines import split
from fracas.play.parsing.typed_line import Player
from fracas.play.stepping.answer_sources import Accepting, Exactly
from fracas.play.stepping.answering import AnswerSource, Policy, everything
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.position import Correcting, Position, Seating
from fracas.play.stepping.questions import (
    Answer,
    DecisionQuestion,
    Dice,
    Key,
    Question,
    RollQuestion,
    is_put_to,
)
from fracas.play.stepping.stage import Stage
from fracas.play.stepping.step_runner import Moment, StepRunner

NO_LONGER_ASKED = "That answers a question that is no longer being asked."
# The reason might name a secret.
NOT_ALLOWED = "The rules do not allow that. Choose again, or ask the GM."
HISTORY = {
    "undo": ("undo", "Take back the last entry. With a number, that many."),
    "redo": ("redo", "Put it back."),
    "override": ("override t3 attack 67", "Change the latest such roll. All but the dice can be left out."),
    "late": ("late quill repull", "Take an option that went by unasked in the last entry. Alone, list them."),
    "correct": (
        "correct 12 punch t4 67",
        "Say an old entry otherwise, and see what follows with the same dice.",
    ),
    "drop": ("drop 12", "The same, for taking an old order out."),
    "accept": ("accept", "Keep a correction."),
    "reject": ("reject", "Go back to how things were before it. Redo brings it back."),
}


class LiveFight(Timeline):
    """Stops at each question, takes dice, a choice or a GM's command, and can go back.

    `ask` says which questions go to a person. The program rolls the other rolls, and takes the
    suggestion for the other decisions. With None, that goes by who is on `auto` and whose `dice` are real.
    Anything that is refused changes nothing, and anything else is in the journal before it can be seen.
    """

    def __init__(
        self,
        encounter: Encounter,
        *,
        seed: int | None = None,
        ask: Callable[[Question], bool] | None = everything,
        journal: Journal | None = None,
    ) -> None:
        self.seed = fresh_seed() if seed is None else seed
        self._attach(journal or Journal(), Policy(self.seed, ask), encounter.own_rules)
        roster = self.stages.add(encounter)
        stage = self.stages[roster]
        start = Position(roster, stage.fight.fields(), seating=seated(Seating(), stage, list(stage.fighters)))
        root = Entry(ROOT, ROOT, -1, "", False, None, (), (), ROOT)
        begun = Played("start", False, StepRunner(self.stages, start, self.policy).run())
        self._commit(root, None, [begun], [(root, start)])

    @classmethod
    def reopened(cls, journal: Journal, seed: int, own_rules: Sequence[type[HouseRule]] = ()) -> LiveFight:
        live = cls.__new__(cls)
        live.seed = seed
        live._attach(journal, Policy(seed), own_rules)
        live._load()
        return live

    # How things stand.

    @property
    def question(self) -> Question | None:
        """What the fight is waiting for, or None when it is over."""
        return self.now.question

    @property
    def stage(self) -> Stage:
        """With its fight at this very question."""
        stage = self.stages[self.now.position.roster]
        stage.fight.restore(self.now.state)
        return stage

    @property
    def encounter(self) -> Encounter:
        return self.stage.encounter

    @property
    def winner(self) -> str | None:
        return self.stage.fight.winning_side()

    @cached_property
    def _first_sides(self) -> dict[str, str]:
        first = self.stages[self.journal.position(ROOT).roster]
        return {name: first.fighters[name].side_name for name in first.heroes}

    @property
    def players_side(self) -> str:
        """The one that the heroes began on, whoever has gone over since."""
        return next(iter(self._first_sides.values()))

    def side_of(self, hero: str) -> str:
        """Whose numbers this hero's player may see: its first side's, even once it is turned against them.

        Anyone else may see the heroes', if they have but one side.
        """
        sides = set(self._first_sides.values())
        return self._first_sides.get(hero) or (sides.pop() if len(sides) == 1 else "")

    def conditions(self) -> dict[str, str]:
        return {name: fighter.condition() for name, fighter in self.stage.fighters.items()}

    def latest_events(self, entries: int | None) -> list[Logged]:
        finished = [event for entry in self.history(entries) for event in entry.events]
        return [*finished, *self.now.events, *self.now.unfinished]

    @property
    def events(self) -> list[Logged]:
        """All that has happened, as the GM sees it."""
        return self.latest_events(None)

    def events_for(self, side: str) -> list[Logged]:
        return [event.for_players() for event in self.events if event.is_visible_to(side)]

    def log(self, side: str = GM, entries: int | None = None) -> list[Line]:
        return lines(self.latest_events(entries), side)

    def settled(self) -> LiveFight:
        """Only to look at: the fight without the correction that is on trial, if one is."""
        return self if self.correcting is None else self.as_it_was(self.correcting.old_head)

    def fight(self) -> Fight:
        """A copy, left to its tactics, of the fight before the unfinished step."""
        copy = self.encounter.fight()
        copy.restore_fields(self.now.position.fields)
        return copy

    # Answering.

    def enter(self, *faces: int) -> None:
        """Answers a roll with real dice."""
        self.answer(Dice(faces))

    def give(self, reading: str | int | None = None, *, damage: int | None = None) -> None:
        """Answers a roll with no dice: by a color or a total, by the damage that gets through, or both."""
        self.answer(Dice(reading=reading, damage=damage))

    def accept(self) -> None:
        """Has the program roll, or takes the suggested decision."""
        self._play("", lambda draft: (draft.play(Accepting(draft.question.key, draft.policy)), False))

    def answer(self, answer: Answer, key: Key | None = None) -> None:
        """Takes an option, an amount or dice. With `key`, an answer to any other question is refused."""
        question = self._waiting_for(key)
        source = Exactly(question.key, answer)
        is_dieless = isinstance(answer, Dice) and not answer.faces
        declined = [Exactly(each, "no") for each in self._unasked_karma(question)] if is_dieless else []

        def heard(draft: Draft) -> tuple[Moment, bool]:
            moment = draft.play(*declined, source)
            if not source.was_heard:
                raise Stale(NO_LONGER_ASKED)
            return moment, False

        self._play(_as_typed(answer), heard)

    def _unasked_karma(self, question: Question) -> list[Key]:
        """Where the tactics announced Karma for this roll. With no die to add it to, they take that back."""
        announcing = question.key._replace(purpose=f"karma for {question.key.purpose}", dice="")
        return [
            each.key for each in self.now.position.answers if each.key == announcing and not each.by_person
        ]

    def hear(self, text: str, source: AnswerSource, check: Callable[[], None]) -> None:
        """Answers from a source of the caller's. `check` may refuse what came of it."""

        def heard(draft: Draft) -> tuple[Moment, bool]:
            moment = draft.play(source)
            check()
            if moment.position == draft.now.position:
                raise BadInput("That changes nothing.")
            return moment, False

        self._play(text, heard)

    def modify(self, amount: int, reason: str, key: Key | None = None) -> None:
        """Puts the GM's own modifier on the roll being asked for, which is then asked again."""
        self._waiting_for(key)
        self._play(f"mod {amount} {reason}", lambda draft: (with_modifier(draft, amount, reason), False))

    def revise(self, revisions: Revisions) -> None:
        """Gives heroes the state that they should have begun with, less what they have lost since."""
        self._require(None)
        if self.correcting:
            raise Illegal(f'First "accept" or "reject" the correction on trial in "{self.journal.name}".')
        draft = Draft(self.stages, self.policy, self.now, number=self._head.number + 1)
        moment = revise(draft, revisions).after(self.now)
        played = Played("(the campaign's new state)", False, moment, draft.deeds, revisions)
        self._commit(self._head, self.question, [played])

    def say(self, line: str, *, at: int | None = None) -> list[Line]:
        """Any line that a GM can type. Returns what it adds to the log."""
        self._require(at)
        words = split(line)[0]
        verb = words[0].lower() if words else ""
        # "drop hammer annie" is an attack.
        is_an_attack = verb == "drop" and words[1:] and not words[1].lstrip("#").isdecimal()
        if verb in HISTORY and not is_an_attack:
            return self._rewrite(verb, words[1:], line.strip()[len(verb) :])
        try:
            return self._play(line.strip(), lambda draft: play_line(draft, line))
        except BadInput as error:
            if type(error) is not BadInput or verb in COMMANDS or not (whose := self._whose_option(words)):
                raise
            raise BadInput(f'{error} For {whose}, whose chance has gone by: "late {line.strip()}".') from None

    def say_for(self, fighters: Collection[str], line: str, *, at: int | None = None) -> None:
        """A player's line. It can only answer for that player's own fighters."""
        self._require(at)
        if not is_put_to(self._waiting_for(None), fighters) or self.correcting:
            raise Illegal("That question is not yours.")
        if words := split(line)[0]:
            player = Player(fighters, self.side_of(self._waiting_for(None).key.fighter), self.now.secrets)
            try:
                self._play(line.strip(), lambda draft: (speak(draft, words, player), False))
            except AgainstTheRules as error:
                raise Illegal(NOT_ALLOWED) from error
        elif isinstance(self.question, RollQuestion):
            self.accept()
        else:
            raise BadInput("Say what you choose. Suggestions are only for the GM.")

    def _waiting_for(self, key: Key | None) -> Question:
        if self.question is None:
            raise Illegal("The fight is over.")
        if key is not None and key != self.question.key:
            raise Stale(NO_LONGER_ASKED)
        return self.question

    def _play(self, text: str, play: Callable[[Draft], tuple[Moment, bool]]) -> list[Line]:
        self._require(None)
        correction = self.correcting and self._correction(self.correcting)
        number = self._head.number + 1
        if correction:
            draft = correction.draft(self.now, number + self.entries_to_replay())
        else:
            draft = Draft(self.stages, self.policy, self.now, number=number)
        moment, is_an_order = play(draft)
        played = Played(text, is_an_order, moment.after(self.now), draft.deeds)
        later = correction.catch_up(played.moment) if correction else ()
        return self._commit(self._head, self.question, [played, *later], undoes_to=self.head)

    # Correcting.

    def _rewrite(self, verb: str, words: list[str], rest: str) -> list[Line]:
        if verb in ("undo", "redo"):
            if words and not (
                len(words) == 1 and words[0].isdecimal() and 0 < len(words[0]) < 7 and int(words[0])
            ):
                raise BadInput(f'Say "{verb}", or "{verb} 3" for that many entries.')
            (self.back if verb == "undo" else self.redo)(int(words[0]) if words else 1)
            return []
        if verb in ("accept", "reject"):
            if self.correcting is None:
                raise Illegal(f"There is no correction to {verb}. Enter alone takes a suggestion.")
            if verb == "accept":
                return self._keep_correction(self.correcting)
            self._move([self.correcting.old_head], True)
            return []
        if verb == "late":
            return self._take_late(words)
        if verb == "override":
            entry, key, dice = roll_meant(self.journal, self.stage, words)
            return self.override(entry, key, dice)
        entry = entry_numbered(self.journal, words[0] if words else "")
        if bool(words[1:]) == (verb == "drop"):
            raise BadInput(f'Say it like this: "{HISTORY[verb][0]}".')
        return self.correct(entry, None if verb == "drop" else rest.strip()[len(words[0]) :].strip())

    def override(self, entry: Entry, key: Key, dice: Sequence[str]) -> list[Line]:
        """Other dice for one roll of this entry."""
        correction = self._new_correction(entry, (), True)
        return self._try_out(correction, correction.overridden(key, dice))

    def passed_over(self) -> list[DecisionQuestion]:
        """The options that went by unasked in the last entry, which "late" can still take."""
        return [] if self.correcting else passed_over(self._new_correction(self._head, (), True), self.now)

    def _whose_option(self, words: Sequence[str]) -> str:
        """If the words would do after "late"."""
        with suppress(FracasError):
            if found := option_meant(self.passed_over(), self.stage, words):
                found[0].read(answer_meant(*found))
                return found[0].key.fighter
        return ""

    def _take_late(self, words: Sequence[str]) -> list[Line]:
        correction = self._new_correction(self._head, (), True)
        if not (found := option_meant(passed_over(correction, self.now), self.stage, words)):
            raise BadInput('No such option went by in the last entry. "late" alone lists those that did.')
        return self._try_out(correction, correction.with_option(found[0].key, answer_meant(*found)))

    def correct(self, entry: Entry, line: str | None) -> list[Line]:
        """Another line in place of this entry's or, with None, no line."""
        answers = tuple(fact.key for fact in entry.facts if fact.by_person)
        if line is None and answers and not entry.is_an_order:
            raise Illegal(
                f'Entry {entry.number} answers a question, so give another: "correct {entry.number} ...".'
            )
        correction = self._new_correction(entry, answers, False)
        return self._try_out(correction, correction.reworded(line))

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

    def _keep_correction(self, state: Correcting) -> list[Line]:
        """With nothing entered in between, a correction and its keeping are undone as one."""
        undoes_to = state.old_head if self._head.undoes_to == state.old_head else self.head
        played = [Played("accept", False, self._kept(self.now))]
        return self._commit(self._head, self.question, played, undoes_to=undoes_to)

    def entries_to_replay(self) -> int:
        """Under a correction: those that wait for a new question to be answered."""
        state = self.correcting
        return 0 if state is None else self.journal.entry(state.old_head).number + 1 - state.next

    def changes(self) -> dict[str, tuple[str, str]]:
        """Under a correction: each fighter who would be otherwise, as it was and as it would be."""
        if self.correcting is None:
            return {}
        before, after = self.settled().conditions(), self.conditions()
        pairs = {
            name: (before.get(name, "not there"), after.get(name, "not there")) for name in before | after
        }
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _as_typed(answer: Answer) -> str:
    if not isinstance(answer, Dice):
        return str(answer)
    damage = [] if answer.damage is None else ["damage", answer.damage]
    return " ".join(map(str, [*answer.faces, *filter(None, [answer.reading]), *damage]))
