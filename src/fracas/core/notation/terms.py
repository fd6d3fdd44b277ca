"""The parts of a dice expression. Each knows its lowest and highest totals, and how it is rolled."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from fracas.core.errors import BadInput, TooBig

MOST_EXPLOSIONS = 9
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
HIGHEST_TOTAL = 999_999_999


class Generator(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


@dataclass
class Thrown:
    die: str
    faces: list[int]
    """More than one if it exploded."""
    kept: bool = True

    def __str__(self) -> str:
        faces = "+".join(map(str, self.faces))
        return faces if self.kept else f"({faces})"


Working = list[str | Thrown]


def _joined(joint: str, workings: Sequence[Working]) -> Working:
    return [part for working in workings for part in (joint, *working)][1:]


class Term:
    def __init__(self, text: str, ends: Sequence[int], dice: Sequence[Dice] = ()) -> None:
        self.text, self.low, self.high, self.dice = text, min(ends), max(ends), dice
        if max(-self.low, self.high) > HIGHEST_TOTAL:
            raise TooBig(f"a total could pass the limit of {HIGHEST_TOTAL:,}.")

    def roll(self, random: Generator) -> tuple[int, Working]:
        raise NotImplementedError


class Number(Term):
    def __init__(self, number: int) -> None:
        super().__init__(str(number), [number])

    def roll(self, random: Generator) -> tuple[int, Working]:
        return self.low, [self.text]


class Dice(Term):
    def __init__(
        self, text: str, count: int, die: str, faces: range, explodes: bool, kept: int, keeps_highest: bool
    ) -> None:
        self.count, self.die, self.faces, self.kept = count, die, faces, kept
        self.keeps_highest, self.explosions = keeps_highest, MOST_EXPLOSIONS if explodes else 0
        super().__init__(text, [kept * faces[0], kept * faces[-1] * (self.explosions + 1)], [self])

    def in_a_pool(self) -> Dice:
        if self.kept == 1:
            return self
        if self.kept < self.count:
            raise BadInput(f"a pool takes one die. To set the total of {self.text} against it, use brackets.")
        return Dice(self.text, self.count, self.die, self.faces, bool(self.explosions), 1, True)

    def _throw(self, random: Generator) -> Thrown:
        faces: list[int] = []
        while not faces or (faces[-1] == self.faces[-1] and len(faces) <= self.explosions):
            faces.append(random.randint(self.faces[0], self.faces[-1]))
        return Thrown(self.die, faces)

    def roll(self, random: Generator) -> tuple[int, Working]:
        dice = [self._throw(random) for _ in range(self.count)]
        for die in sorted(dice, key=lambda die: sum(die.faces), reverse=self.keeps_highest)[self.kept :]:
            die.kept = False
        faces = _joined(", ", [[die] for die in dice])
        return sum(sum(die.faces) for die in dice if die.kept), [f"{self.text} [", *faces, "]"]


class Pool(Term):
    def __init__(self, members: Sequence[Term]) -> None:
        self.members = [each.in_a_pool() if isinstance(each, Dice) else each for each in members]
        ends = [max(each.low for each in self.members), max(each.high for each in self.members)]
        dice = [die for each in self.members for die in each.dice]
        super().__init__(" & ".join(each.text for each in members), ends, dice)

    def roll(self, random: Generator) -> tuple[int, Working]:
        rolls = [each.roll(random) for each in self.members]
        best = max(rolls, key=lambda each: each[0])
        for part in (part for each in rolls if each is not best for part in each[1]):
            if isinstance(part, Thrown):
                part.kept = False
        return best[0], _joined(" & ", [working for _, working in rolls])


class Wrapped(Term):
    """A term in brackets, or with a minus before it."""

    def __init__(self, inner: Term, before: str, after: str = "") -> None:
        sign = -1 if before == "-" else 1
        self.inner, self.before, self.after, self.sign = inner, before, after, sign
        super().__init__(before + inner.text + after, [sign * inner.low, sign * inner.high], inner.dice)

    def roll(self, random: Generator) -> tuple[int, Working]:
        total, working = self.inner.roll(random)
        return self.sign * total, [self.before, *working, self.after]


class Arithmetic(Term):
    def __init__(self, left: Term, sign: str, right: Term) -> None:
        if sign == "/" and right.low <= 0 <= right.high:
            raise BadInput(f"what it divides by, {right.text}, must always be above 0 or always below.")
        self.left, self.sign, self.right = left, sign, right
        ends = [OPERATIONS[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        super().__init__(f"{left.text} {sign} {right.text}", ends, [*left.dice, *right.dice])

    def roll(self, random: Generator) -> tuple[int, Working]:
        (a, left), (b, right) = self.left.roll(random), self.right.roll(random)
        return OPERATIONS[self.sign](a, b), [*left, f" {self.sign} ", *right]
