"""The GM's named effects: what they add to a roll, and when they end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from fracas.core.engine.trial import AttackQuery
from fracas.core.events import Audience, Event, FighterEvent
from fracas.core.purposes import Purpose
from fracas.core.referee import Referee
from fracas.core.secrets import Secrets
from fracas.play.stepping.position import Clock, Effect

AGAINST = "against"
NOT_AMONG_ALL = (Purpose.DAMAGE, Purpose.INITIATIVE)


def _without(clock: Clock, is_over: Callable[[Effect], bool]) -> Clock:
    return replace(clock, effects=tuple(each for each in clock.effects if not is_over(each)))


def begin_turn(clock: Clock, fighter: str) -> Clock:
    def is_next(effect: Effect) -> bool:
        return effect.whose == fighter and effect.born <= clock.turns

    effects = [replace(each, is_due=True) if is_next(each) else each for each in clock.effects]
    return _without(
        Clock(fighter, clock.turns + 1, tuple(effects)), lambda each: each.is_due and each.ends == "start"
    )


def end_turn(clock: Clock) -> Clock:
    return _without(replace(clock, turn=""), lambda each: each.is_due and each.whose == clock.turn)


def put_back_a_turn(clock: Clock) -> Clock:
    """Someone cuts in, and the turn that was beginning is still not its fighter's "next"."""
    effects = [replace(each, born=each.born + (each.born > clock.turns)) for each in clock.effects]
    return replace(clock, effects=tuple(effects))


def begin_round(clock: Clock, number: int, gets_turns: Callable[[str], bool]) -> Clock:
    """An effect that waits for the turn of someone who has fallen ends with the round."""

    def is_over(effect: Effect) -> bool:
        waits_in_vain = bool(effect.whose) and not gets_turns(effect.whose)
        return effect.is_due or (effect.last_round < number and (effect.ends == "round" or waits_in_vain))

    return _without(end_turn(clock), is_over)


def on_roll(
    clock: Clock, referee: Referee, roller: str, purpose: str, attack: AttackQuery | None
) -> list[Effect]:
    def applies(effect: Effect) -> bool:
        if effect.scope == AGAINST:
            is_to_hit = (
                attack is not None and purpose in referee.roll_words.to_hit and roller != attack.target
            )
            return is_to_hit and attack is not None and attack.target == effect.fighter
        if effect.scope:
            return effect.fighter == roller and purpose in referee.rolls[effect.scope]
        return effect.fighter == roller and purpose not in NOT_AMONG_ALL

    return [each for each in clock.effects if each.amount and applies(each)]


def describe(effect: Effect, unit: str) -> str:
    scope = {"": "", AGAINST: " to be hit"}.get(effect.scope, f" to {effect.scope}")
    ends = {"": "", "round": f"to the end of round {effect.last_round}"}.get(
        effect.ends, f"until the {effect.ends} of {effect.whose}'s {'' if effect.is_due else 'next '}turn"
    )
    modifier = f"{effect.amount:+}{unit}{scope}" if effect.amount else ""
    terms = ", ".join(filter(None, [modifier, ends, "secret" * effect.is_secret]))
    return f"{effect.name} ({terms})" if terms else effect.name


def as_known(effect: Effect, side: str, secrets: Secrets) -> Effect:
    """An end that waits for someone whom this side does not know of is left out."""
    if secrets.are_known([effect.whose], side):
        return replace(effect, whose=secrets.name_of(effect.whose))
    return replace(effect, ends="", whose="")


@dataclass(frozen=True)
class EffectGained(FighterEvent):
    kind = "effect"
    level = "action"
    effect: Effect
    unit: str

    @property
    def seen_by(self) -> Audience:  # type: ignore[override]
        return "gm" if self.effect.is_secret else "side"

    def for_players(self, secrets: Secrets) -> Event:
        return replace(self.with_aliases(secrets), effect=as_known(self.effect, self.side, secrets))

    def tell(self) -> str:
        return f"{self.fighter} is under an effect: {describe(self.effect, self.unit)}."
