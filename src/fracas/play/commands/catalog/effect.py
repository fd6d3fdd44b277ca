"""Naming an effect on a fighter, and ending one."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from fracas.core.engine.participant import STANDING
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Happening
from fracas.core.fields import Name
from fracas.core.short_names import meant
from fracas.core.words import slug
from fracas.play.commands.action_step import ALIVE, require
from fracas.play.commands.arguments import OneOf, Shift, Switch, Whom
from fracas.play.commands.base import FightCommand, Heading, Reader
from fracas.play.commands.effect_terms import EffectName, Ending, EndingWords, Scope, scopes
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.effects import EffectGained
from fracas.play.stepping.position import Effect
from fracas.play.stepping.step_runner import Moment

LOSES = Happening("loses an effect", "{thing} ends for {fighter}.", "action", "side")
ONLY_REMINDS = Happening(
    "only reminds", 'That is only a reminder. For the rules\' own: "set {fighter} {thing} 1".', "action", "gm"
)


class AddEffect(FightCommand):
    """Name an effect. It may have a modifier, a kind of roll, an end, and the word secret."""

    word, example = "effect", "t3 blinded -2 attack until end of annie's next turn"
    heading, title, button = Heading.HARM, "Effect", "Attach"

    fighters: Whom
    name: Annotated[Name, EffectName("Name", example="blinded")]
    amount: Annotated[int, Field(ge=-99, le=99), Shift("Modifier")] = 0
    scope: Annotated[str, Scope("On")] = ""
    ends: Annotated[Ending | None, EndingWords("Ends")] = None
    is_secret: Annotated[bool, Switch("Secret")] = False

    @classmethod
    def read_values(cls, reader: Reader) -> dict[str, Any]:
        arguments = cls.arguments()
        values = {name: arguments.pop(name).read(reader) for name in ("fighters", "is_secret")}
        reader.words = [word for word in reader.words if word != ","]
        return values | {name: argument.read(reader) for name, argument in arguments.items()}

    def run(self, draft: Draft) -> Moment:
        stage = draft.stage
        for name in draft.members(self.fighters, lambda each: each.status == STANDING):
            require(fighter := stage.fighters[name], ALIVE)
            added = self._effect_on(draft, name)
            clock = draft.position.clock
            replaced = [
                each for each in clock.effects if (each.fighter, slug(each.name)) == (name, slug(self.name))
            ]
            if self.is_secret and not all(each.is_secret for each in replaced):
                raise Illegal(
                    f'The players see "{self.name}" on {name}. Clear it, or give the secret another name.'
                )
            others = [each for each in clock.effects if each not in replaced]
            draft.change(clock=replace(clock, effects=(*others, added)))
            draft.report(EffectGained(name, fighter.side_name, added, stage.referee.unit))
        if not self.amount and slug(self.name) in stage.referee.numbers(fighter):
            draft.tell(name, ONLY_REMINDS, slug(self.name))
        return draft.play()

    def _effect_on(self, draft: Draft, fighter: str) -> Effect:
        scope = meant("kind of roll", self.scope, scopes(draft)) if self.scope and self.amount else ""
        effect = Effect(fighter, self.name, self.amount, scope, is_secret=self.is_secret)
        effect = self.ends.applied_to(effect, draft) if self.ends else effect
        # The turn that is beginning may yet be taken away, and then the very next one counts.
        clock = draft.now.clock if effect.whose == draft.now.clock.turn else draft.position.clock
        return replace(effect, born=clock.turns)


def _effects_in_force(draft: Draft) -> list[str]:
    return list(dict.fromkeys(each.name for each in draft.now.clock.effects))


class ClearEffect(FightCommand):
    """End one effect, or all of a fighter's."""

    word, example = "clear", "t3 blinded"
    heading, title, button = Heading.HARM, "End an effect", "Clear"

    fighters: Whom
    name: Annotated[str, OneOf("Which", "effect", _effects_in_force, blank="all of them")] = ""

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        return bool(draft.now.clock.effects)

    def run(self, draft: Draft) -> Moment:
        names = draft.members(self.fighters)
        ending = [
            each for each in draft.now.clock.effects if each.fighter in names and self.name in ("", each.name)
        ]
        if not ending:
            raise BadInput(f"{names[0]} is under no {'such ' * bool(self.name)}effect.")
        for each in ending:
            draft.tell(each.fighter, LOSES._replace(seen_by="gm") if each.is_secret else LOSES, each.name)
        ended = {(each.fighter, each.name) for each in ending}
        left = tuple(each for each in draft.position.clock.effects if (each.fighter, each.name) not in ended)
        draft.change(clock=replace(draft.position.clock, effects=left))
        return draft.play()
