"""A dice expression that has been read and found within the limits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from fracas.core.errors import FracasError
from fracas.core.notation.reading import read
from fracas.core.notation.terms import MOST_EXPLOSIONS, Generator, Term, Thrown
from fracas.core.words import quoted

WHERE_DICE_STOP = (
    f"A die explodes at most {MOST_EXPLOSIONS} times, in a roll and in the odds alike. "
    "Its last throw counts, whatever it shows."
)


@dataclass(frozen=True)
class Rolled:
    total: int
    working: str
    """Such as "4d6kh3 [5, (1), 6, 2] + 1 = 14", where the 1 was dropped."""
    dice: list[Thrown]


@dataclass(frozen=True)
class Expression:
    term: Term

    def __str__(self) -> str:
        return self.term.text

    @property
    def note(self) -> str:
        return WHERE_DICE_STOP if any(each.explosions for each in self.term.dice) else ""

    def roll(self, random: Generator) -> Rolled:
        total, working = self.term.roll(random)
        dice = [part for part in working if isinstance(part, Thrown)]
        return Rolled(total, f"{''.join(map(str, working))} = {total}", dice)

    def distribution(self) -> dict[int, Fraction]:
        """Each total that can come up, from the lowest, with its chance. Raises `TooBig` before any work."""
        from fracas.core.notation.odds import distribution

        with _naming(str(self)):
            return distribution(self.term)


def parse(text: str) -> Expression:
    """Raises `BadInput` or `TooBig`, with the cause."""
    with _naming(text):
        return Expression(read(text))


@contextmanager
def _naming(text: str) -> Iterator[None]:
    try:
        yield
    except FracasError as error:
        raise type(error)(f"{quoted(text)}: {error}") from None
