"""An effect, read from words such as "blinded -2 attack until the end of Rook's next turn"."""

from __future__ import annotations

import re
from dataclasses import replace

from fracas.core.errors import BadInput
from fracas.core.fields import LONGEST_NAME
from fracas.core.short_names import meant
from fracas.core.words import quoted
from fracas.play.draft import Draft
from fracas.play.effects import AGAINST
from fracas.play.lines import only_fighters
from fracas.play.position import Effect
from fracas.play.speech import MODIFIER

EDGE = r"until (?:the )?(?P<edge>start|end) of "
ENDS = (
    rf"{EDGE}(?:the |this )?(?P<next>next )?round(?: (?P<number>\d{{1,4}}))?",
    rf"{EDGE}(?:(?:its|his|her|their|the) |(?P<whose>.+?)(?:['\u2019]s?)? )?(?:next )?turn",
    r"for (?P<rounds>\d{1,4}) rounds?",
)
SCOPES = {
    "be hit": AGAINST,
    "hit": "attack",
    "attacks": "attack",
    "defenses": "defense",
    "everything": "",
    "all": "",
}


def read_effect(draft: Draft, fighter: str, words: list[str]) -> Effect:
    is_secret = "secret" in [word.lower() for word in words[1:]]
    words = words[:1] + [word for word in words[1:] if word.lower() not in ("secret", ",")]
    lower = [word.lower() for word in words]
    starts_end = [
        n
        for n, word in enumerate(lower)
        if n and (word == "until" or (word == "for" and lower[-1].startswith("round")))
    ]
    end = min(starts_end, default=len(words))
    at = next((place for place, word in enumerate(words[:end]) if MODIFIER.fullmatch(word)), end)
    if not 0 < len(name := " ".join(words[:at])) <= LONGEST_NAME:
        raise BadInput('Name the effect before its modifier: "effect t3 blinded -2".')
    amount = MODIFIER.fullmatch(words[at]) if at < end else None
    scope = _scope(draft, lower[at + 1 : end])
    effect = Effect(
        fighter, name, int(amount[1]) if amount else 0, scope, born=draft.now.clock.turns, is_secret=is_secret
    )
    return _ending(draft, effect, " ".join(words[end:])) if end < len(words) else effect


def _scope(draft: Draft, words: list[str]) -> str:
    typed = " ".join(word for word in words if word not in ("to", "on", "rolls"))
    if not typed or typed in SCOPES:
        return SCOPES.get(typed, "")
    return meant("kind of roll", typed, [*draft.stage.referee.rolls, AGAINST])


def _ending(draft: Draft, effect: Effect, phrase: str) -> Effect:
    this_round = draft.stage.fight.round
    found = next(filter(None, (re.fullmatch(each, phrase, re.IGNORECASE) for each in ENDS)), None)
    if found is None:
        raise BadInput(
            f'{quoted(phrase)} is no end that Fracas knows. Say "until the end of NAME\'s next turn" (or the '
            'start of it), "until the end of the round" or "for 3 rounds".'
        )
    said = found.groupdict()
    if "whose" in said:
        whose, *others = (
            only_fighters(draft.stage, said["whose"].split()) if said["whose"] else [effect.fighter]
        )
        if others:
            raise BadInput("An effect can end with only one fighter's turn.")
        return replace(
            effect,
            ends="end" if said["edge"].lower() == "end" else "start",
            whose=whose,
            last_round=this_round,
        )
    if "rounds" in said:
        last = this_round + int(said["rounds"]) - 1
    else:
        last = int(said["number"] or this_round + bool(said["next"])) - (said["edge"].lower() == "start")
    if last < this_round:
        raise BadInput(f"That is over already, since this is round {this_round}.")
    return replace(effect, ends="round", last_round=last)
