"""An effect, read from words such as "blinded -2 attack until the end of Rook's next turn"."""

from __future__ import annotations

import re
from dataclasses import replace

from fracas.core.errors import BadInput
from fracas.core.fields import LONGEST_NAME
from fracas.core.short_names import meant
from fracas.core.words import quoted
from fracas.play.parsing.lines import only_fighters
from fracas.play.parsing.typed_line import MODIFIER
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.effects import AGAINST
from fracas.play.stepping.position import Effect

EDGE = r"until (?:the )?(?P<edge>start|end) of "
WHOSE = r"(?:(?P<this>this)|its|his|her|their|the|(?P<whose>.+?)(?:['\u2019]s?)?)"
ENDS = (
    rf"{EDGE}(?:the |this )?(?P<next>next )?round(?: (?P<number>\d{{1,4}}))?",
    rf"{EDGE}(?:{WHOSE} )??(?P<next>next )?turn",
    r"for (?P<rounds>\d{1,4}) rounds?",
)
FOR_THIS = re.compile(r"(?:for )?(?:the rest of )?this (turn|round)", re.IGNORECASE)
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
    end = next((n for n in range(1, len(words)) if _starts_an_end(lower[n:])), len(words))
    at = next((place for place, word in enumerate(words[:end]) if MODIFIER.fullmatch(word)), end)
    if not 0 < len(name := " ".join(words[:at])) <= LONGEST_NAME:
        raise BadInput('Name the effect before its modifier: "effect t3 blinded -2".')
    amount = MODIFIER.fullmatch(words[at]) if at < end else None
    scope = _scope(draft, lower[at + 1 : end])
    effect = Effect(
        fighter, name, int(amount[1]) if amount else 0, scope, born=draft.now.clock.turns, is_secret=is_secret
    )
    return _ending(draft, effect, " ".join(words[end:])) if end < len(words) else effect


def _starts_an_end(words: list[str]) -> bool:
    is_a_span = words[0] == "for" and words[-1].startswith(("round", "turn"))
    return words[0] == "until" or is_a_span or bool(FOR_THIS.fullmatch(" ".join(words)))


def _scope(draft: Draft, words: list[str]) -> str:
    typed = " ".join(word for word in words if word not in ("to", "on", "rolls"))
    if not typed or typed in SCOPES:
        return SCOPES.get(typed, "")
    return meant("kind of roll", typed, [*draft.stage.referee.rolls, AGAINST])


def _ending(draft: Draft, effect: Effect, phrase: str) -> Effect:
    this_round = draft.stage.fight.round
    phrase = FOR_THIS.sub(r"until the end of this \1", phrase) if FOR_THIS.fullmatch(phrase) else phrase
    found = next(filter(None, (re.fullmatch(each, phrase, re.IGNORECASE) for each in ENDS)), None)
    if found is None:
        raise BadInput(
            f'{quoted(phrase)} is no end that Fracas knows. Say "until the end of NAME\'s next turn" (or the '
            'start of it), "this turn", "until the end of the round" or "for 3 rounds".'
        )
    said = found.groupdict()
    if "whose" in said:
        return _with_a_turn(draft, replace(effect, last_round=this_round), said)
    if "rounds" in said:
        last = this_round + int(said["rounds"]) - 1
    else:
        last = int(said["number"] or this_round + bool(said["next"])) - (said["edge"].lower() == "start")
    if last < this_round:
        raise BadInput(f"That is over already, since this is round {this_round}.")
    return replace(effect, ends="round", last_round=last)


def _with_a_turn(draft: Draft, effect: Effect, said: dict[str, str | None]) -> Effect:
    """Without the word "next", the turn of whoever is acting is the one in progress."""
    acting = draft.now.clock.turn
    whose, *others = (
        only_fighters(draft.stage, said["whose"].split())
        if said["whose"]
        else [acting if said["this"] and acting else effect.fighter]
    )
    if others:
        raise BadInput("An effect can end with only one fighter's turn.")
    if str(said["edge"]).lower() == "start":
        return replace(effect, ends="start", whose=whose)
    return replace(effect, ends="end", whose=whose, is_due=whose == acting and not said["next"])
