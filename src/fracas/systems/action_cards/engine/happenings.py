"""The simple facts of an Action Cards fight, and how each is told."""

from typing import Final

from fracas.core.events import Happening

ATTACKS: Final = Happening("attacks", "{fighter} attacks {other} with {thing}.", "action")
GOES_ALL_OUT: Final = Happening(
    "goes all out", "{fighter} makes an All-Out Attack on {other} with {thing}.", "action"
)
DEFENDS_ALL_OUT: Final = Happening("defends all out", "{fighter} takes an All-Out Defense.", "action")
AIMS: Final = Happening("aims", "{fighter} sets up an attack, for {thing}.", "action")
AIDS: Final = Happening("aids", "{fighter} aids {other}, for {thing}.", "action")
SHAKES: Final = Happening("shakes", "{fighter} tries to shake off a wound.", "action")
STRAINS: Final = Happening("strains", "{fighter} struggles to stay up.", "action")
FIGHTS_FOR_LIFE: Final = Happening(
    "fights for life", "{fighter} is dying ({amount} passed, {left} failed).", "action"
)
FACES: Final = Happening("faces", "{fighter} chooses to face {other} first.", "action")
JOINS: Final = Happening("joins", "{fighter} joins in.")
HITS: Final = Happening("hits", "{fighter} hits.")
MISSES: Final = Happening("misses", "{fighter} misses.")
IS_STOPPED: Final = Happening("is stopped", "{other}'s {thing} stops the attack.")
IS_DEADLOCKED: Final = Happening("is deadlocked", "{fighter} and {other} are deadlocked: no hit.")
WINS_THE_TIE: Final = Happening("wins the tie", "{other}'s {thing} only ties, and {fighter} hits.")
GAINS: Final = Happening(
    "gains", "The defender's penalty raises {fighter}'s attack to {thing}.", seen_by="side"
)
BREAKS: Final = Happening("breaks", "Something breaks, and the GM says what.")
TWIST: Final = Happening("twist", "The GM adds a twist.")
IS_UNHURT: Final = Happening("is unhurt", "{fighter} is unhurt.")
IS_WOUNDED: Final = Happening("is wounded", "A level {amount} wound: {fighter} is now {thing}.")
IMPROVES: Final = Happening("improves", "{fighter} is now {thing}.")
LOSES_ABILITY: Final = Happening(
    "loses an ability", "In place of the wound, {fighter} loses the use of {thing}."
)
IS_INJURED: Final = Happening("is injured", "{fighter} trades a wound level for a lasting injury: {thing}.")
IS_OUT: Final = Happening("is out", "A level {amount} wound: {fighter} is out.")
FALLS: Final = Happening("falls", "{fighter} falls unconscious.")
COMES_ROUND: Final = Happening("comes round", "{fighter} comes round.")
LIVES: Final = Happening("lives", "{fighter} will live.")
DIES: Final = Happening("dies", "{fighter} dies.")
GAINS_IN_SECRET: Final = GAINS._replace(seen_by="gm")
