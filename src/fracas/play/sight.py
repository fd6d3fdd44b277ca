"""The options that a player is offered: those that give no secret away."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from fracas.play.answering import Policy
from fracas.play.course import Course, Moment
from fracas.play.log import UNSEEN
from fracas.play.questions import DecisionQuestion
from fracas.play.stage import Stages
from fracas.play.voices import Exactly


def blind_actions(stages: Stages, policy: Policy, now: Moment) -> Collection[str]:
    """Of the actions being asked for, those that could only be aimed at someone unseen."""
    question = now.question
    if not (isinstance(question, DecisionQuestion) and question.key.purpose == "action"):
        return ()
    fighter, secrets = question.key.fighter, now.secrets
    if set(now.position.seating.hidden) <= {fighter}:
        return ()

    def is_blind(action: str) -> bool:
        course = Course(
            stages, now.position, replace(policy, never_waits=True), [Exactly(question.key, action)]
        )
        for asked, _ in course.look_at_step():
            if isinstance(asked, DecisionQuestion) and asked.key[1:3] == (fighter, "target"):
                return not secrets.offered(asked.options, fighter)
        # A lone target is taken without asking.
        events = course.events[len(now.unfinished) :]
        own = (each for each in events if each.level == "action" and each.facts.get("fighter") == fighter)
        return any(UNSEEN in secrets.mask(each.tell(), but=fighter) for each in own)

    return [action for action in question.options if is_blind(action)]
