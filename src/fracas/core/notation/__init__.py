"""Dice as people write them, such as "3d6 + 2". `parse` gives something to roll, or to get the odds of."""

from fracas.core.notation.expression import Expression as Expression
from fracas.core.notation.expression import Rolled as Rolled
from fracas.core.notation.expression import parse as parse
