"""The words that could come next in a line."""

from __future__ import annotations

from fracas.core.words import slug
from fracas.play.commands.base import all_commands, typed_commands
from fracas.play.live import LiveFight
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
    if command := typed_commands().get(before[0].lower().removeprefix("/") if before else ""):
        controls = [each.control(live.draft()) for each in command.arguments().values()]
        words = fighters if any(each.kind in ("fighters", "text by fighter") for each in controls) else []
        if len(before) > 1 or not words:
            offered = [value for each in controls if each.kind != "fighters" for value, _ in each.options]
            words = [*words, *(value for value in offered if value and isinstance(value, str))]
    else:
        question = prompt and prompt.question
        answers = question.options if isinstance(question, DecisionQuestion) else ()
        readings = names_of(question) if isinstance(question, RollQuestion) else ()
        words = [*answers, *readings, *(extra_words(prompt) if prompt else ()), *fighters]
        words += (
            []
            if before
            else [word for word, each in all_commands().items() if each.heading and word.isalpha()]
        )
    return list(dict.fromkeys(map(slug, words)))
