"""What a player is shown of a question: only words, options and numbers that give no secret away."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from fracas.core.choices import Choice, Phrase, fighters_in, in_words, told_apart
from fracas.core.engine.participant import AWAITED, STANDING
from fracas.core.secrets import Secrets
from fracas.play.stepping.questions import DecisionQuestion

if TYPE_CHECKING:
    from fracas.play.stepping.stage import Stage


def secrets_of(stage: Stage, hidden: Collection[str], aliases: Mapping[str, str]) -> Secrets:
    """Of two fighters with one alias, the first in `aliases` keeps it, and the second gets a number."""
    unseen = {
        name: "" if each.status == AWAITED else each.side_name
        for name, each in stage.fighters.items()
        if name in hidden or each.status == AWAITED
    }
    seen = [each for name, each in stage.fighters.items() if name not in unseen]
    plain = [each.name for each in seen if each.name not in aliases] if aliases else []
    disguised = sorted(aliases, key=unseen.__contains__)
    called = told_apart((*plain, *(aliases[name] for name in disguised)))[len(plain) :]
    return Secrets(
        unseen,
        dict(zip(disguised, called, strict=True)),
        stage.secret_rules,
        frozenset(each.side_name for each in seen),
        frozenset(each.side_name for each in seen if each.status == STANDING),
    )


def for_the_player(phrase: Phrase, hero: str, secrets: Secrets) -> str:
    return in_words(phrase, lambda name: name if name == hero else secrets.name_of(name))


def players_options(question: DecisionQuestion, side: str, secrets: Secrets) -> dict[str, str]:
    """Each that a player on this side may know of: as it is shown, and as the rules know it."""
    if not isinstance(choice := question.decision, Choice):
        return {}
    known = {
        option: for_the_player(phrase, question.key.fighter, secrets)
        for option, phrase in zip(choice.options, choice.phrases or choice.options, strict=True)
        if option not in choice.secret and secrets.are_known(fighters_in(phrase), side)
    }
    return dict(zip(told_apart(tuple(known.values())), known, strict=True))
