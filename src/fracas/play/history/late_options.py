"""Options that went by unasked in the last entry, and that someone speaks up for after all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from fracas.core.errors import BadInput
from fracas.core.short_names import ambiguous, best_fits, meant
from fracas.core.words import listed
from fracas.play.history.corrections import Correction
from fracas.play.parsing.lines import take_fighters
from fracas.play.parsing.typed_dice import is_number
from fracas.play.parsing.typed_line import LONGEST_NAME
from fracas.play.stepping.questions import Answer, DecisionQuestion
from fracas.play.stepping.stage import Stage
from fracas.play.stepping.step_runner import Moment


def passed_over(last: Correction, now: Moment) -> list[DecisionQuestion]:
    """The latest first, with one of each kind for a fighter, and none that is still on offer."""
    asked = now.question.key.fighter if now.question else ""
    unasked = {fact.key for fact in last.old[0].facts if not fact.by_person} - {
        each.key
        for each, _ in now.since_the_last_die()
        if isinstance(each, DecisionQuestion) and each.is_on_offer_to(asked)
    }
    found: dict[tuple[str, str], DecisionQuestion] = {}
    for each in reversed(last.questions()):
        if isinstance(each, DecisionQuestion) and each.is_an_extra and each.key in unasked:
            fighter = each.key.fighter
            if each.decision.for_gm or fighter not in now.position.seating.auto:
                found.setdefault((fighter, each.key.purpose), each)
    return list(found.values())


def _readings(
    passed: Sequence[DecisionQuestion], stage: Stage, words: Sequence[str]
) -> Iterator[tuple[Sequence[DecisionQuestion], Sequence[str]]]:
    with suppress(BadInput):
        names, rest = take_fighters(stage, words)
        yield [each for each in passed if each.key.fighter in names], rest
    yield passed, words


def option_meant(
    passed: Sequence[DecisionQuestion], stage: Stage, words: Sequence[str]
) -> tuple[DecisionQuestion, Sequence[str]] | None:
    """The latest that fits "quill injury limp", where the fighter can be left out, and the words after it."""
    for candidates, rest in _readings(passed, stage, words):
        purposes = dict.fromkeys(each.key.purpose for each in candidates)
        for length in range(min(len(rest), LONGEST_NAME), 0, -1):
            if fitting := best_fits(typed := " ".join(rest[:length]), purposes):
                if len(fitting) > 1:
                    raise ambiguous(typed, fitting)
                return next(each for each in candidates if each.key.purpose == fitting[0]), rest[length:]
    return None


def answer_meant(option: DecisionQuestion, words: Sequence[str]) -> Answer:
    said = " ".join(words)
    if not option.options:
        if not is_number(said):
            raise BadInput(f"{option.prompt} End the line with a number.")
        return int(said)
    if said:
        return meant(option.key.purpose, said, option.options)
    if len(option.worth_saying) > 1:
        raise BadInput(f"{option.prompt} End the line with {listed(option.worth_saying, 'or')}.")
    return option.worth_saying[0]
