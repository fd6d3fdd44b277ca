"""An effect's name, what it modifies and when it ends, as in "blinded -2 attack for 3 rounds"."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from fracas.core.errors import BadInput
from fracas.core.short_names import meant
from fracas.core.words import counted, one_of, quoted
from fracas.play.commands.arguments import Text, as_options
from fracas.play.commands.base import Argument, Control, Reader
from fracas.play.parsing.lines import only_fighters
from fracas.play.parsing.typed_line import MODIFIER
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.effects import AGAINST
from fracas.play.stepping.position import Effect

EDGE = r"until (?:the )?(?P<edge>start|end) of "
WHOSE = r"(?:(?P<this>this)|its|his|her|their|the|(?P<whose>.+?)(?:['\u2019]s?)?)"
ENDS = (
    rf"{EDGE}(?:the |this )?(?P<next>next )?(?P<of>round)(?: (?P<number>\d{{1,4}}))?",
    rf"{EDGE}(?:{WHOSE} )??(?P<next>next )?(?P<of>turn)",
    r"for (?P<rounds>\d{1,4}) (?P<of>round)s?",
    r"(?:for )?(?:the rest of )?(?P<this>this) (?P<of>turn|round)",
)
SCOPES = {
    "be hit": AGAINST,
    "hit": "attack",
    "attacks": "attack",
    "defenses": "defense",
    "everything": "",
    "all": "",
}
Round = Annotated[int, Field(ge=0, le=9999)]


class Ending(BaseModel):
    """When an effect ends, as the GM says it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    of: Literal["turn", "round"]
    edge: Literal["start", "end"] = "end"
    which: Literal["", "this", "next"] = ""
    whose: str = ""
    """For a turn. Left out, it is the bearer's or, for "this" turn, that of whoever is acting."""
    number: Round | None = None
    rounds: Round | None = None

    def in_words(self) -> str:
        if self.rounds is not None:
            return f"for {counted(self.rounds, 'round')}"
        if self.of == "round":
            when = f"{self.which or 'this'} round" if self.number is None else f"round {self.number}"
        else:
            owner = f"{self.whose}'s" if self.whose else "its" * (self.which != "this")
            when = " ".join(filter(None, [owner, self.which, "turn"]))
        return f"until the {self.edge} of {when}"

    def applied_to(self, effect: Effect, draft: Draft) -> Effect:
        this_round, acting = draft.stage.fight.round, draft.now.clock.turn
        if self.of == "turn":
            named = self.whose and one_of("fighter", self.whose, draft.stage.fighters)
            whose = named or (acting if self.which == "this" and acting else effect.fighter)
            # Without the word "next", the turn of whoever is acting is the one in progress.
            is_due = self.edge == "end" and whose == acting and self.which != "next"
            return replace(effect, ends=self.edge, whose=whose, last_round=this_round, is_due=is_due)
        if self.rounds is not None:
            last = this_round + self.rounds - 1
        else:
            last = this_round + (self.which == "next") if self.number is None else self.number
            last -= self.edge == "start"
        if last < this_round:
            raise BadInput(f"That is over already, since this is round {this_round}.")
        return replace(effect, ends="round", last_round=last)


def _words_before_the_end(words: list[str], least: int = 0) -> int:
    def starts_an_end(rest: list[str]) -> bool:
        is_a_span = rest[0] == "for" and rest[-1].startswith(("round", "turn"))
        return rest[0] == "until" or is_a_span or bool(re.fullmatch(ENDS[-1], " ".join(rest)))

    lower = [word.lower() for word in words]
    return next((n for n in range(least, len(words)) if starts_an_end(lower[n:])), len(words))


class EffectName(Text):
    def read(self, reader: Reader) -> str:
        end = _words_before_the_end(reader.words, 1)
        name = reader.take(
            next((n for n, word in enumerate(reader.words[:end]) if MODIFIER.fullmatch(word)), end)
        )
        if not name:
            raise BadInput('Name the effect before its modifier: "effect t3 blinded -2".')
        return name


def scopes(draft: Draft) -> list[str]:
    return [*draft.stage.referee.rolls, AGAINST]


class Scope(Argument):
    def read(self, reader: Reader) -> str:
        words = reader.take(_words_before_the_end(reader.words)).lower().split()
        typed = " ".join(word for word in words if word not in ("to", "on", "rolls"))
        return (
            SCOPES.get(typed, "")
            if not typed or typed in SCOPES
            else meant("kind of roll", typed, scopes(reader.draft))
        )

    def control(self, draft: Draft) -> Control:
        rolls = as_options(draft.stage.referee.rolls)
        return Control("choice", [("", "all its rolls"), *rolls, (AGAINST, "attacks on it")])


class EndingWords(Argument):
    def read(self, reader: Reader) -> Ending | None:
        if not (phrase := reader.take()):
            return None
        if not (
            found := next(filter(None, (re.fullmatch(each, phrase, re.IGNORECASE) for each in ENDS)), None)
        ):
            raise BadInput(
                f'{quoted(phrase)} is no end that Fracas knows. Say "until the end of NAME\'s next turn" '
                '(or the start of it), "this turn", "until the end of the round" or "for 3 rounds".'
            )
        said = {key: words for key, words in found.groupdict().items() if words}
        whose = only_fighters(reader.draft.stage, said.pop("whose").split()) if "whose" in said else [""]
        if len(whose) > 1:
            raise BadInput("An effect can end with only one fighter's turn.")
        which = (said.pop("next", "") or said.get("this", "")).strip()
        values = {key: words.lower() for key, words in (said | {"which": which}).items() if key != "this"}
        return Ending.model_validate(values | {"whose": whose[0]})

    def control(self, draft: Draft) -> Control:
        after = {name: Ending(of="turn", which="next", whose=name) for name in draft.stage.fighters}
        endings = {
            "with this turn": Ending(of="turn", which="this"),
            "with this round": Ending(of="round"),
            "after 3 rounds": Ending(of="round", rounds=3),
            "after its own next turn": Ending(of="turn", which="next"),
            "before its own next turn": Ending(of="turn", which="next", edge="start"),
            **{f"after {name}'s next turn": each for name, each in after.items()},
        }
        options = [(each.model_dump(exclude_defaults=True), label) for label, each in endings.items()]
        return Control("choice", [(None, "when cleared"), *options])

    def spell(self, value: Ending) -> str:
        return value.in_words()
