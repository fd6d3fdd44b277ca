"""Playing what a person said: a command, a form's reply, or a typed line, which may be either."""

from __future__ import annotations

from collections.abc import Callable

from fracas.core.errors import Ambiguous, BadInput, FracasError
from fracas.core.short_names import best_fits
from fracas.core.words import quoted
from fracas.play.commands.base import Command, FightCommand, Reader, typed_commands
from fracas.play.commands.reply import Reply, answers_in_words
from fracas.play.history.timeline import Played
from fracas.play.parsing import amounts
from fracas.play.parsing.line_fitting import speak
from fracas.play.parsing.lines import split
from fracas.play.parsing.typed_dice import GIVES_DAMAGE, is_number, names_of
from fracas.play.parsing.typed_line import MODIFIER, Player, is_about_a_roll, is_named_by_keyword
from fracas.play.stepping.answer_sources import Accepting
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import DecisionQuestion, RollQuestion
from fracas.play.stepping.step_runner import Moment

Said = str | Reply | FightCommand


def play(draft: Draft, said: Said, text: str = "", player: Player | None = None) -> Played:
    """The `text` is how it was typed, if it was."""
    if isinstance(said, Reply):
        moment = said.run(draft, player)
        return Played(answers_in_words(moment.facts, draft.question.key), moment)
    if isinstance(said, FightCommand):
        return Played(
            text or said.in_words(), said.run(draft), said, draft.actions, None, not said.only_answers
        )
    if (command := command_in(draft, said)) is None:
        return Played(said, play_answer(draft, said), None, draft.actions)
    if not isinstance(command, FightCommand):
        raise BadInput(f"{quoted(command.word)} makes no entry, so it cannot stand here.")
    return play(draft, command, said)


def command_in(draft: Draft, line: str) -> Command | None:
    """None if the line answers the question. A first word with a slash is always a command's."""
    words, is_forced = split(line)
    if words and _is_a_modifier_and_its_reason(draft, words):
        words = ["mod", *words]
    first = words[0].lower().removeprefix("/") if words else ""
    if (kind := typed_commands().get(first)) is None or _is_only_an_answer(first, words[1:]):
        return None

    def read() -> Command:
        return kind.read(Reader(draft, words[1:], is_forced, amounts.ends_in_an_explosion(line)))

    def run(trial: Draft) -> None:
        if isinstance(command := read(), FightCommand):
            command.run(trial)

    if _is_also_an_answer(draft, words, line):
        if not _works(draft, run):
            return None
        if _works(draft, lambda trial: play_answer(trial, line)):
            raise Ambiguous(
                f"{quoted(first)} could be an answer or the command. Start with /{first} for the command, "
                "or give the answer in other words."
            )
    return read()


def play_answer(draft: Draft, line: str) -> Moment:
    words, draft.is_forced = split(line)
    if not words:
        return draft.play(Accepting(draft.question.key, draft.policy))
    return speak(draft, amounts.with_totals(draft, words, amounts.ends_in_an_explosion(line)))


def _works(draft: Draft, run: Callable[[Draft], object]) -> bool:
    try:
        run(Draft(draft.stages, draft.policy, draft.now))
    except FracasError:
        return False
    finally:
        draft.show()
    return True


def _is_only_an_answer(first: str, rest: list[str]) -> bool:
    """Such as "damage 2d6" for an attack roll, or "drop hammer annie", which is an attack."""
    if first == "drop":
        return bool(rest) and not rest[0].lstrip("#").isdecimal()
    return first in GIVES_DAMAGE and 0 < amounts.length_of_dice(rest) == len(rest)


def _is_a_modifier_and_its_reason(draft: Draft, words: list[str]) -> bool:
    """Such as "-2 smoke", but not "-2 yellow", which also answers the roll."""
    question = draft.now.question
    if not isinstance(question, RollQuestion) or not MODIFIER.fullmatch(words[0]):
        return False
    gives_a_result = words[1:] and best_fits(" ".join(words[1:]), names_of(question))
    return not gives_a_result and not any(
        is_about_a_roll(word, draft.stage.referee.roll_words) for word in words[1:]
    )


def _is_also_an_answer(draft: Draft, words: list[str], line: str) -> bool:
    """Such as "flee" as an action, "kill" as a result, or "damage 12" for an attack roll."""
    question, first = draft.now.question, words[0].lower()
    if question is None or first.startswith("/") or not issubclass(typed_commands()[first], FightCommand):
        return False
    if first == "roll":
        return not amounts.length_of_dice(words[1:]) and _works(draft, lambda trial: play_answer(trial, line))
    if first in GIVES_DAMAGE:
        return len(words) == 2 and is_number(words[1])
    if isinstance(question, DecisionQuestion):
        options = () if is_named_by_keyword(question) else question.options
        return first in [word for option in options for word in option.lower().split()[:1]]
    return first in [name.lower() for name in names_of(question)]
