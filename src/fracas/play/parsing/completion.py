"""The words that could come next in a line."""

from __future__ import annotations

from fracas.core.words import slug
from fracas.play.commands.dispatch import COMMANDS
from fracas.play.live import HISTORY, LiveFight
from fracas.play.parsing.lines import crowds
from fracas.play.parsing.typed_dice import names_of
from fracas.play.parsing.typed_line import is_named_by_keyword, keyword_of
from fracas.play.stepping.questions import DecisionQuestion, RollQuestion
from fracas.play.views.prompts import Prompt


def extra_words(prompt: Prompt) -> list[str]:
    """What can be said to take up each extra."""
    found: list[str] = []
    for extra in prompt.extras:
        found += (
            [keyword_of(extra.question)]
            if is_named_by_keyword(extra.question)
            else extra.question.options[1:]
        )
    return list(dict.fromkeys(found))


def vocabulary(live: LiveFight, prompt: Prompt | None, before: list[str]) -> list[str]:
    """After these words. Each is in lower case, with hyphens for spaces, so that it is one word."""
    stage = live.stage
    fighters = [
        *stage.fighters,
        *(word for word in crowds(stage) if not word.endswith("es") or word in stage.encounter.sides),
    ]
    if before and before[0].lower() in COMMANDS:
        someone = next(iter(stage.fighters.values()))
        own = {
            "set": stage.referee.numbers(someone),
            "put": stage.referee.places(),
            "effect": stage.referee.rolls,
        }
        words = [*fighters, *(own.get(before[0].lower(), ()) if len(before) > 1 else ())]
    else:
        question = prompt and prompt.question
        answers = question.options if isinstance(question, DecisionQuestion) else ()
        readings = names_of(question) if isinstance(question, RollQuestion) else ()
        words = [*answers, *readings, *(extra_words(prompt) if prompt else ()), *fighters]
        words += [] if before else [*COMMANDS, *HISTORY]
    return list(dict.fromkeys(map(slug, words)))
