"""Modifying the roll that is being asked for."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from fracas.core.errors import Illegal
from fracas.core.events import Modifier
from fracas.core.words import printable
from fracas.play.commands.arguments import Shift, Text
from fracas.play.commands.base import FightCommand, Heading
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import RollQuestion
from fracas.play.stepping.step_runner import Moment


class ModifyRoll(FightCommand):
    """Put a modifier on the roll being asked for."""

    word, other_words, example = "mod", ("modify",), "-2 smoke"
    heading, title, button = Heading.PACE, "Modify this roll", "Modify"
    only_answers = True

    amount: Annotated[int, Field(ge=-99, le=99, strict=True), Shift("By, with its sign")]
    reason: Annotated[str, Text("Why")] = ""

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        question = draft.now.question
        return isinstance(question, RollQuestion) and question.modifiers is not None

    def run(self, draft: Draft) -> Moment:
        key = draft.question.key._replace(dice="")
        if not self.is_of_use(draft):
            raise Illegal("This question takes no modifier.")
        modifier = Modifier(self.amount, printable(" ".join(self.reason.split())) or "from the GM")
        draft.change(modifiers=(*draft.position.modifiers, (key, modifier)))
        return draft.play()
