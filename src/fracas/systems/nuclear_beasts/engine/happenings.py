"""The simple facts of a Nuclear Beasts fight, and how each is told."""

from typing import Final

from fracas.core.events import Happening

ATTACKS: Final = Happening("attacks", "{fighter} attacks {other} with {thing}.", "action")
WRESTLES: Final = Happening("wrestles", "{fighter} tries to {thing} {other}.", "action")
IS_AT_RANGE: Final = Happening("is at range", "{fighter} is at {thing} range.")
IS_OPEN: Final = Happening("is open", "{fighter} makes no defense, so the roll is against {amount}.")
COUNTS_AS_ZERO: Final = Happening("counts as zero", "{fighter}'s defense counts as 0.", seen_by="side")
HAS_FENDED: Final = Happening("has fended", "{fighter}'s action was spent on fending.", "action")
STRUGGLES: Final = Happening("struggles", "{fighter} tries to escape from {other}.", "action")
MARGIN: Final = Happening("margin", "Margin {amount:+}: {thing}.", without_working="Result: {thing}.")
BOTCHES: Final = Happening("botches", "{fighter} botches, and the GM says how.")
FENDS: Final = Happening("fends", "{fighter} strikes first, with {thing}.")
ESCAPES: Final = Happening("escapes", "{fighter} breaks free.")
GRABS: Final = Happening("grabs", "{fighter} grabs {other}.")
PINS: Final = Happening("pins", "{fighter} pins {other}.")
THROWS: Final = Happening("throws", "{fighter} throws {other}.")
TAKES: Final = Happening("takes", "Wounds: {amount}. {fighter}'s hit points are now {left}.", seen_by="side")
IS_UNHURT: Final = Happening("is unhurt", "{fighter} is unhurt.")
FALLS: Final = Happening("falls", "{fighter} is down, and needs {amount} to live.")
LIVES: Final = Happening("lives", "{fighter} will live.")
DIES: Final = Happening("dies", "{fighter} dies.")
