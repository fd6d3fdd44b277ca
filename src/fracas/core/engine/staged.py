"""What every game's trial does first: finding the fighters and the words that a query names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from mypy_extensions import mypyc_attr

from fracas.core.engine.fight import Fight
from fracas.core.engine.participant import AWAITED, STANDING, Participant
from fracas.core.engine.rewind import Rewind
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.errors import Illegal
from fracas.core.words import listed, look_up, one_of

F = TypeVar("F", bound=Participant)


def cast_of(fighters: Iterable[F], *names: str) -> list[F]:
    named = {fighter.name: fighter for fighter in fighters}
    cast = [named.get(name) or look_up("fighter", name, named) for name in names]
    if len(set(cast)) < len(cast):
        raise Illegal("The attacker, the target and any helper must be different fighters.")
    for fighter in cast:
        if fighter.status not in (STANDING, AWAITED):
            raise Illegal(f"{fighter.name} is out of the fight.")
    return cast


@mypyc_attr(allow_interpreted_subclasses=True)
class StagedAttack(Trial):
    """A trial of an attack that is known by its place in the attacker's list."""

    def __init__(self, fight: Fight, query: AttackQuery, has_distance: bool = False) -> None:
        if query.helper is not None or (query.distance is not None and not has_distance):
            raise Illegal(f"This game's attacks take no {'helper' if query.helper else 'distance'}.")
        attacker, target = cast_of(list(fight.participants), query.attacker, query.target)
        names = fight.attack_names(attacker)[0]
        name = one_of("attack", query.attack or names[0], names)
        super().__init__(replace(query, attacker=attacker.name, target=target.name, attack=name), ())
        self.attacker_index = attacker.index
        self.target_index = target.index
        self.attack_number = names.index(name)
        reaches_far = attacker.turn_rules is not None and attacker.turn_rules.can_change_anyone
        self.rewind = Rewind(fight, list(fight.participants) if reaches_far else [attacker, target])

    def choose(self, kind: str, known: Sequence[str], allowed: Sequence[int], default: int) -> int:
        """The query's maneuver or defense, by its place among the known ones."""
        asked = getattr(self.query, kind)
        choice = default if asked is None else known.index(one_of(kind, asked, known))
        if choice not in allowed:
            instead = listed([known[each] for each in allowed], "or")
            raise Illegal(f'The {kind} "{known[choice]}" is not possible here. Use {instead}.')
        self.query = replace(self.query, **{kind: known[choice]})  # type: ignore[arg-type]
        return choice


def those_that_hold(effects: dict[str, bool]) -> tuple[str, ...]:
    return tuple([name for name in effects if effects[name]])


def in_mask(mask: int) -> list[int]:
    """The numbers whose bits are set."""
    return [number for number in range(mask.bit_length()) if mask >> number & 1]
