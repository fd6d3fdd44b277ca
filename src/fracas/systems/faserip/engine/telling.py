"""Shorthand for the commonest reports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.events import Happened, Noted

if TYPE_CHECKING:
    from fracas.systems.faserip.events import Happening, Note


def tell(table: Table, fighter: Fighter, what: Happening, other: str = "", amount: i64 = 0) -> None:
    """Something that everyone sees."""
    if table.listening:
        table.report(Happened(fighter.name, fighter.side_name, what, other, amount))


def note(table: Table, fighter: Fighter, what: Note, amount: i64, left: i64) -> None:
    """A change in the fighter's numbers, which only its side sees."""
    if table.listening:
        table.report(Noted(fighter.name, fighter.side_name, what, amount, left))
