"""A typed line such as "punch t3 67", fitted to the questions of one step as they come."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from fracas.core.choices import PUT_OFF, Amount, Breach
from fracas.core.errors import Ambiguous, BadInput
from fracas.core.events import Modifier
from fracas.core.purposes import AIMING, DECLARATION, MANEUVERS, Purpose, RollWords
from fracas.core.secrets import Secrets
from fracas.core.short_names import ambiguous, best_fits
from fracas.core.words import nearest, quoted, slug
from fracas.play.parsing.typed_dice import GIVES_DAMAGE, is_number, leading_numbers, names_of, take_dice
from fracas.play.stepping.answering import AnswerSource
from fracas.play.stepping.asking_table import GMS_TURN, AskingTable
from fracas.play.stepping.questions import (
    Answer,
    DecisionQuestion,
    Dice,
    Key,
    Question,
    RollQuestion,
    is_put_to,
)
from fracas.play.views.sight import players_options

MODIFIER = re.compile(r"([-+][0-9]{1,2})(?:cs)?", re.IGNORECASE)
LONGEST_NAME = 6
SHORTEST_EXTRA = 3
BARE_HANDS = ("Fists", "Fist", "Unarmed")
SYNONYMS = {"punch": BARE_HANDS, "kick": BARE_HANDS, "pass": ("nothing",), "wait": ("nothing",)}
FILLERS = ("at", "on", "with", "card")
AGAINST = "against "
"""With a name, it ends the words typed ahead, since a die that was thrown at one foe is for no other."""


class Reach(IntEnum):
    """A line is tried in each of these ways in turn, until all its words find a question."""

    PLAIN = 0
    AGAIN = 1
    """It may change decisions already made in this step."""
    ANYTHING = 2
    """It may go against the rules, which it is then warned of."""


class Player(NamedTuple):
    """Whose line it is, when it is not the GM's."""

    fighters: Collection[str]
    side: str
    secrets: Secrets
    """As they are before the line, which may be tried on a copy that gives some away."""

    def as_known(self, names: Sequence[str]) -> list[str]:
        """Of the words for an attack: its name, its target and its maneuvers."""
        secrets, secret_rules = self.secrets, set(map(slug, self.secrets.rules))
        known = [each for each in names if secrets.are_known([each], self.side) and each not in secret_rules]
        return [secrets.name_of(each) for each in known]


def keyword_of(question: DecisionQuestion) -> str:
    """What is said to take up an extra that is a yes or an amount, such as "karma" or "actions"."""
    return {"dodging": "dodge"}.get(question.key.purpose, question.key.purpose.split()[0])


def is_named_by_keyword(question: DecisionQuestion) -> bool:
    return question.is_yes_or_no or isinstance(question.decision, Amount)


def options_fitting(typed: str, options: Sequence[str]) -> list[str]:
    return best_fits(typed, options) or [each for each in SYNONYMS.get(typed.lower(), ()) if each in options]


class TypedLine(AnswerSource):
    """Gives each word of a line to the first question that it fits."""

    def __init__(
        self,
        roll_words: RollWords,
        words: Sequence[str],
        speaker: str,
        pending: Key | None,
        reach: Reach = Reach.PLAIN,
        is_forced: bool = False,
        only_for: Player | None = None,
    ) -> None:
        """With no `pending` question, the words were typed ahead, and wait for the speaker's own turn."""
        self.roll_words, self.against = roll_words, ""
        if pending is None and words and words[-1].startswith(AGAINST):
            words, self.against = words[:-1], words[-1].removeprefix(AGAINST)
        # A word that has been used is None, so that the others keep their neighbors.
        self.words: list[str | None] = [None if word.lower() in FILLERS else word for word in words]
        self.speaker, self.pending, self.reach = speaker, pending, reach
        self.is_forced, self.only_for = is_forced, only_for
        self.is_planning = pending is None or pending.purpose in DECLARATION
        self.is_restating = self.is_over = self.has_rolled = self.has_attacked = False
        self.is_whole = False
        """Whatever it leaves out of a declaration is as suggested, and is not asked."""
        self.friend = ""
        """One whom the line would attack. It was then most likely meant for someone else's turn."""
        self.chosen: dict[str, str] = {}
        self.heard_of: dict[str, None] = {}
        self._after_keyword = self._after_points = -1
        self._has_met_a_roll = False
        self._doubts: dict[str, list[str]] = {}

    def unused(self) -> list[str]:
        return [word for word in self.words if word is not None]

    def left(self) -> list[str]:
        """The unused words, as they are kept for later."""
        words = self.unused()
        return [*words, AGAINST + self.against] if words and self.against else words

    def is_spent(self, is_declaring: bool) -> bool:
        """Every word found a question, or is a die that is for later or was never needed."""
        has_declared = is_declaring and bool(self.chosen) and self.only_for is None
        may_wait = has_declared or (self.has_attacked and not self._has_met_a_roll)
        return all(may_wait and self._can_wait(word) for word in self.unused())

    def _can_wait(self, word: str) -> bool:
        """What is kept is later heard as the GM's, so a player leaves only what a player may say."""
        return (
            is_about_a_roll(word, self.roll_words)
            if self.only_for is None
            else is_number(word) or self.roll_words.names_points(word)
        )

    def misfit(self) -> str:
        """The word that is most likely at fault."""
        return min(self.unused(), key=lambda word: (is_about_a_roll(word, self.roll_words), is_number(word)))

    def complaint(self) -> BadInput:
        word = self.misfit()
        if word in self._doubts:
            return ambiguous(word, self._doubts[word])
        if is_about_a_roll(word, self.roll_words) and not self._can_wait(word):
            return BadInput(f"Only the GM can say {quoted(word)}. Give the dice.")
        if is_about_a_roll(word, self.roll_words):
            return BadInput(f"No roll of {self.speaker}'s takes {quoted(' '.join(self.unused()))} here.")
        guess = nearest(word, self.heard_of)
        advice = f'Did you mean "{guess}"?' if guess else f'Type "?" for what {self.speaker} can say.'
        return BadInput(f"{quoted(word)} fits nothing here. {advice}")

    def end_step(self, table: AskingTable) -> None:
        self._notice_attack(table)
        if self.pending is None:
            self.is_over = self.is_over or self.has_attacked
        elif not table.is_an_action or self.pending.turn == GMS_TURN:
            self.is_over = True

    def _notice_attack(self, table: AskingTable) -> bool:
        attack = table.attack
        is_attacking = attack is not None and self.speaker in (attack.attacker, attack.helper)
        if attack is not None and is_attacking and not self.has_attacked:
            self.has_attacked = True
            if self.pending is None and self.against not in ("", attack.target):
                self.is_over = True
            if self.pending is not None and not self.chosen:
                self._echo([attack.attack or "", attack.target, *(attack.maneuver or "").split(", ")])
        return is_attacking

    def _echo(self, names: list[str]) -> None:
        """An attack that was declared is often said again with its roll."""
        for name in names if self.only_for is None else self.only_for.as_known(names):
            for start, length in self._phrases():
                if options_fitting(" ".join(self._run_from(start)[:length]), [name]) and not is_number(
                    self.words[start] or ""
                ):
                    self._use(start, length)
                    break

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        is_attacking, key = self._notice_attack(table), question.key
        if self.is_over or (self.only_for is not None and not is_put_to(question, self.only_for.fighters)):
            return None
        if self.pending is None and not (
            key.fighter == self.speaker and (is_attacking or key.purpose in DECLARATION)
        ):
            is_in_the_way = is_attacking and bool(self.against and self.unused()) and not is_answered
            is_a_defense = isinstance(question, DecisionQuestion) and not question.decision.optional
            return _if_the_gms(question, table) if is_in_the_way and is_a_defense else None
        if isinstance(question, RollQuestion):
            return self._hear_roll(question, table)
        if isinstance(question.decision, Breach):
            return "yes" if self.is_forced else None
        if question.decision.is_last_resort:
            return self._hear_last_resort(question)
        if is_answered and self.reach == Reach.PLAIN:
            return None
        if self.pending is not None and key.purpose in DECLARATION:
            # An answer that is said again is not a maneuver of a like name.
            earlier = [fact for _, fact in table.answered if fact.key.fighter == key.fighter]
            self._echo([str(f.answer) for f in earlier if f.key.purpose in {*AIMING} - {*self.chosen}])
        said = self._hear_decision(question, table)
        if key.purpose == Purpose.TARGET and said is not None:
            self._mind_friends(question, str(said), table)
        return said if said is not None or is_answered else self._assume(question, table)

    def _mind_friends(self, question: DecisionQuestion, target: str, table: AskingTable) -> None:
        fighters, key = table.stage.fighters, question.key
        is_a_friend = target in fighters and fighters[target].side_name == question.side
        has_foes = any(
            fighters[each].side_name != question.side for each in question.options if each in fighters
        )
        is_aid = any(fact.answer == "aid" for _, fact in table.answered)
        if is_a_friend and has_foes and not (is_aid or self.is_forced or self.pending in (key, None)):
            self.friend = target

    def _takes_dice(self, key: Key, table: AskingTable) -> bool:
        """A die that comes with an attack is kept for the attack, past any roll that comes before it."""
        if key.fighter != self.speaker or self.is_over:
            return False
        if not self.is_planning or self.has_rolled or self._notice_attack(table):
            return True
        return (
            self.pending is not None and self.reach > Reach.PLAIN and not table.stage.referee.is_declaring()
        )

    def modifiers(self, key: Key, table: AskingTable) -> tuple[Modifier, ...]:
        if self.only_for is not None or not self._takes_dice(key, table):
            return ()
        found = {place: MODIFIER.fullmatch(word or "") for place, word in enumerate(self.words)}
        self.words = [None if found[place] else word for place, word in enumerate(self.words)]
        return tuple(Modifier(int(match[1]), "from the GM") for match in found.values() if match)

    def _hear_roll(self, question: RollQuestion, table: AskingTable) -> Answer | None:
        start = next((place for place, word in enumerate(self.words) if word is not None), None)
        if start is None or question.key.fighter != self.speaker:
            return None
        if not (self._takes_dice(question.key, table) or start == self._after_keyword):
            return None
        self.heard_of |= dict.fromkeys(names_of(question))
        self._has_met_a_roll = self._has_met_a_roll or self._notice_attack(table)
        try:
            found = take_dice(self._run_from(start), question)
        except BadInput:
            if self.pending is not None:
                raise
            self.is_over, found = True, None
        if found is None or (self.only_for is not None and not _is_thrown(found[0], question)):
            return None
        self._use(start, found[1])
        self.has_rolled = self.has_rolled or start != self._after_keyword or self._notice_attack(table)
        return found[0]

    def _hear_last_resort(self, question: DecisionQuestion) -> Answer | None:
        left, purpose = self.unused(), question.key.purpose
        if question.key.fighter != self.speaker or self.pending is None:
            return None
        if purpose == PUT_OFF:
            return "yes" if self._take_keyword("later") is not None else None
        if self.reach < Reach.ANYTHING or not (left or self.is_forced):
            return None
        if purpose == Purpose.ANOTHER_PLAN:
            self.is_restating = any(not is_number(word) for word in left)
            return "yes" if self.is_restating else None
        return "yes"

    def _hear_decision(self, question: DecisionQuestion, table: AskingTable) -> Answer | None:
        decision, is_pending = question.decision, question.key == self.pending
        if not is_named_by_keyword(question):
            return self._take_option(question)
        if not (
            question.key.fighter == self.speaker or decision.for_gm or is_pending or not decision.optional
        ):
            return None
        if (
            self.roll_words.is_spending(question.key.purpose)
            and decision.optional
            and not self._is_for_next_roll(question, table)
        ):
            return None
        self.heard_of[keyword_of(question)] = None
        is_own_turn = is_pending or (question.key.fighter == self.speaker and not decision.optional)
        place = self._take_keyword(keyword_of(question))
        if self.roll_words.is_spending(question.key.purpose):
            place = self._place_of_points(question, place)
        if question.is_yes_or_no:
            return "yes" if place is not None else self._take_option(question) if is_pending else None
        if place is None and is_own_turn:
            place = next((n - 1 for n, word in enumerate(self.words) if word is not None), None)
        if place is None or not is_number(amount := "".join(self._run_from(place + 1)[:1])):
            return None
        question.read(int(amount))
        self._use(place + 1, 1)
        self._after_keyword = place + 2
        return int(amount)

    def _place_of_points(self, question: DecisionQuestion, place: int | None) -> int | None:
        """The word announces it, and what is paid comes straight after the word: "67 karma 20"."""
        if place is not None:
            self._after_points = place + 1
        elif not question.is_yes_or_no and question.key != self.pending and self.has_rolled:
            if self._after_points >= 0 and leading_numbers(self._run_from(self._after_points)):
                return self._after_points - 1
            if any(map(is_number, self.unused())):
                points = self.roll_words.points
                raise Ambiguous(
                    f'Which is the roll, and which the {points}? Say it as "67 {points.lower()} 20".'
                )
        return place

    def _is_for_next_roll(self, question: DecisionQuestion, table: AskingTable) -> bool:
        """Like a die, points that come with an attack are kept for the attack."""
        follows = self._run_from(self._after_keyword)[:1] if self._after_keyword >= 0 else []
        return self._takes_dice(question.key, table) or bool(
            follows and self.roll_words.points.lower().startswith(follows[0].lower())
        )

    def _take_keyword(self, keyword: str) -> int | None:
        for place, word in enumerate(self.words):
            is_long_enough = word is not None and (
                len(word) >= SHORTEST_EXTRA or self.roll_words.names_points(keyword)
            )
            if word is not None and is_long_enough and keyword.startswith(word.lower()):
                self._use(place, 1)
                self._after_keyword = place + 1
                return place
        return None

    def _on_offer(self, question: DecisionQuestion) -> dict[str, str]:
        """Each as the speaker knows it, and as the rules do."""
        if self.only_for is None:
            barred = question.barred if self.reach == Reach.ANYTHING else ()
            return {each: each for each in (*question.options, *barred)}
        return players_options(question, self.only_for.side, self.only_for.secrets)

    def _take_option(self, question: DecisionQuestion) -> Answer | None:
        on_offer = self._on_offer(question)
        options = list(on_offer)
        is_extra = question.decision.optional and question.key != self.pending
        self.heard_of |= dict.fromkeys(options[is_extra:])
        if is_extra and question.key.purpose in MANEUVERS:
            options = options[1:]  # "none" is left for the defense.
        for start, length in self._phrases():
            typed = " ".join(self._run_from(start)[:length])
            is_too_short = len(typed) < SHORTEST_EXTRA and not re.search(r"\d", typed)
            if is_extra and (is_too_short or typed.lower() in SYNONYMS) and len(question.options) > 1:
                continue
            fitting = options_fitting(typed, options)
            if len(fitting) == 1:
                self._use(start, length)
                self.chosen[question.key.purpose] = option = on_offer[fitting[0]]
                if self.pending is None and question.key.purpose == Purpose.TARGET:
                    self.against = option
                self.is_planning = self.is_planning or question.key.purpose in AIMING
                return option
            if fitting:
                self._doubts[typed] = fitting
        return None

    def _phrases(self) -> Iterator[tuple[int, int]]:
        """Runs of unused words, the earliest and then the longest first."""
        for start, word in enumerate(self.words):
            if word is not None and not MODIFIER.fullmatch(word):
                for length in range(min(len(self._run_from(start)), LONGEST_NAME), 0, -1):
                    yield start, length

    def _assume(self, question: DecisionQuestion, table: AskingTable) -> Answer | None:
        """What the line leaves out is as suggested, so long as there is more of the line to come."""
        key, left = question.key, self.unused()
        if self.only_for is not None and key.purpose in AIMING:
            return None  # Tactics know secrets, so a player gets no suggestion.
        if self.is_restating and key.fighter == self.speaker and key.purpose in DECLARATION:
            return question.suggested
        if question.decision.optional and key != self.pending:
            return None
        if self.pending is None:
            is_clear = all(is_about_a_roll(word, self.roll_words) for word in left) and bool(self.chosen)
            return question.suggested if is_clear and key.purpose == Purpose.TARGET else None
        if key.fighter == self.speaker:
            goes_on = left or (self.is_whole and key.purpose in DECLARATION)
            return question.suggested if goes_on and not self.has_rolled else None
        return _if_the_gms(question, table) if left or self.has_rolled else None

    def _run_from(self, start: int) -> list[str]:
        run = self.words[start:]
        return [word for word in run[: run.index(None) if None in run else len(run)] if word is not None]

    def _use(self, start: int, length: int) -> None:
        self.words[start : start + length] = [None] * length


def is_the_gms(fighter: str, table: AskingTable) -> bool:
    """Nobody at the table plays it, or rolls for it."""
    return fighter not in table.stage.heroes and fighter not in table.seating.real_dice


def _if_the_gms(question: Question, table: AskingTable) -> Answer | None:
    is_ours = is_the_gms(question.key.fighter, table)
    return question.suggested if is_ours and isinstance(question, DecisionQuestion) else None


def _is_thrown(dice: Dice, question: RollQuestion) -> bool:
    """A player reports dice, cards and totals. Only the GM gives a color or the damage."""
    return dice.damage is None and (question.is_a_card or not isinstance(dice.reading, str))


def is_about_a_roll(word: str, roll_words: RollWords) -> bool:
    """A die, or what is said with one."""
    is_named = roll_words.names_points(word) or word.lower() in (*roll_words.others, *GIVES_DAMAGE)
    return is_number(word) or bool(MODIFIER.fullmatch(word)) or is_named
