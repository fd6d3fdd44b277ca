"""A fight played one question at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import AgainstTheRules, BadInput, FracasError, Illegal, Stale
from fracas.core.sheets import Encounter
from fracas.play.campaign.revising import revise
from fracas.play.commands.base import Command, FightCommand, HistoryCommand
from fracas.play.commands.catalog.modifier import ModifyRoll
from fracas.play.commands.dispatch import command_in, play, play_answer
from fracas.play.commands.reply import Chosen, Reply
from fracas.play.history.correctable import Correctable
from fracas.play.history.journal import ROOT, Entry, Journal, Revisions
from fracas.play.history.late_options import answer_meant, option_meant
from fracas.play.history.log import GM, Line, Logged, lines
from fracas.play.history.timeline import Played
from fracas.play.parsing.line_fitting import speak
from fracas.play.parsing.lines import split
from fracas.play.parsing.typed_line import Player
from fracas.play.stepping.answer_sources import giving
from fracas.play.stepping.answering import AnswerSource, Policy, everything
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.position import Position, Seating
from fracas.play.stepping.questions import (
    Answer,
    Dice,
    Key,
    Question,
    RollQuestion,
    is_put_to,
)
from fracas.play.stepping.step_runner import StepRunner

NO_LONGER_ASKED = "That answers a question that is no longer being asked."
# The reason might name a secret.
NOT_ALLOWED = "The rules do not allow that. Choose again, or ask the GM."


class LiveFight(Correctable):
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
        start = Position(roster, stage.fight.fields(), seating=stage.seated(Seating(), list(stage.fighters)))
        root = Entry(ROOT, ROOT, -1, "", False, None, (), (), ROOT)
        begun = Played("start", StepRunner(self.stages, start, self.policy).run())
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
        self._play(lambda draft: play(draft, ""))

    def answer(self, answer: Answer, key: Key | None = None) -> None:
        """Takes an option, an amount or dice. With `key`, an answer to any other question is refused."""
        sources = giving(answer, self._waiting_for(key), self.now.position, self.stage.referee.roll_words)

        def heard(draft: Draft) -> Played:
            moment = draft.play(*sources)
            if not sources[0].was_heard:
                raise Stale(NO_LONGER_ASKED)
            return Played(answer.in_words() if isinstance(answer, Dice) else str(answer), moment)

        self._play(heard)

    def reply(self, reply: Reply, player: Player | None = None) -> None:
        """Answers as a form does: the GM's, or that player's."""
        self._play(lambda draft: play(draft, reply, player=player))

    def modify(self, amount: int, reason: str, key: Key | None = None) -> None:
        """Puts the GM's own modifier on the roll being asked for, which is then asked again."""
        self._waiting_for(key)
        self.do(ModifyRoll.of({"amount": amount, "reason": reason}))

    def revise(self, revisions: Revisions) -> None:
        """Gives heroes the state that they should have begun with, less what they have lost since."""
        self._require(None)
        if self.correcting:
            raise Illegal(f'First "accept" or "reject" the correction on trial in "{self.journal.name}".')
        text = "(the campaign's new state)"
        self._play(lambda draft: Played(text, revise(draft, revisions), None, draft.actions, revisions))

    def command_in(self, line: str) -> Command | None:
        """None if the line is an answer."""
        return command_in(self.draft(), line)

    def do(self, command: Command, text: str = "") -> list[Line]:
        """Returns what it adds to the log. The `text` is how it was typed, if it was."""
        if isinstance(command, HistoryCommand):
            return command.run(self)
        if not isinstance(command, FightCommand):
            raise BadInput(f'"{command.word}" only shows something, in the terminal or the browser.')
        return self._play(lambda draft: play(draft, command, text))

    def say(
        self, line: str, *, at: int | None = None, options: Mapping[str, str] | None = None
    ) -> list[Line]:
        """Any line that a GM can type. Returns what it adds to the log.

        The `options` are those that were ticked on a form beside it, and go with an answer.
        """
        self._require(at)
        if command := self.command_in(line := line.strip()):
            return self.do(command, line)
        ticked = [Chosen(self.now, options)] if options and self.question else []
        try:
            return self._play(
                lambda draft: Played(line, play_answer(draft, line), None, draft.actions), *ticked
            )
        except BadInput as error:
            if type(error) is not BadInput or not (whose := self._whose_option(split(line)[0])):
                raise
            raise BadInput(f'{error} For {whose}, whose chance has gone by: "late {line}".') from None

    def say_for(self, fighters: Collection[str], line: str, *, at: int | None = None) -> None:
        """A player's line. It can only answer for that player's own fighters."""
        self._require(at)
        if not is_put_to(self._waiting_for(None), fighters) or self.correcting:
            raise Illegal("That question is not yours.")
        if words := split(line)[0]:
            player = Player(fighters, self.side_of(self._waiting_for(None).key.fighter), self.now.secrets)
            try:
                self._play(lambda draft: Played(line.strip(), speak(draft, words, player)))
            except AgainstTheRules as error:
                raise Illegal(NOT_ALLOWED) from error
        elif isinstance(self.question, RollQuestion):
            self.accept()
        else:
            raise BadInput("Say what you choose. Suggestions are only for the GM.")

    def draft(self) -> Draft:
        """Of the next entry. Nothing that is done to it is kept."""
        return Draft(self.stages, self.policy, self.now, number=self._head.number + 1)

    def _waiting_for(self, key: Key | None) -> Question:
        if self.question is None:
            raise Illegal("The fight is over.")
        if key is not None and key != self.question.key:
            raise Stale(NO_LONGER_ASKED)
        return self.question

    def _play(self, make: Callable[[Draft], Played], *sources: AnswerSource) -> list[Line]:
        self._require(None)
        correction = self.correcting and self._correction(self.correcting)
        number = self._head.number + 1
        if correction:
            draft = correction.draft(self.now, number + self.entries_to_replay(), *sources)
        else:
            draft = Draft(self.stages, self.policy, self.now, sources, number)
        played = make(draft)
        played = played._replace(moment=played.moment.after(self.now))
        later = correction.catch_up(played.moment) if correction else ()
        return self._commit(self._head, self.question, [played, *later], undoes_to=self.head)

    def _whose_option(self, words: Sequence[str]) -> str:
        """If the words would do after "late"."""
        with suppress(FracasError):
            if found := option_meant(self.passed_over(), self.stage, words):
                found[0].read(answer_meant(*found))
                return found[0].key.fighter
        return ""
