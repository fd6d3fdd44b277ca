"""The simple facts of a fight in Nod's system, and how each is told."""

from typing import Final

from fracas.core.events import Happening

ATTACKS: Final = Happening("attacks", "{fighter} attacks {other} with {thing}.", "action")
STRUGGLES: Final = Happening("struggles", "{fighter} tries to break free of {other}.", "action")
SHIFTS_GRIP: Final = Happening("shifts grip", "{fighter} tries to change the grapple with {other}.", "action")
MISSES: Final = Happening("misses", "{fighter} fails.")
HITS: Final = Happening("hits", "{fighter} hits.")
HITS_CRITICALLY: Final = Happening("hits critically", "A critical hit: {fighter} rolls damage twice.")
FUMBLES: Final = Happening("fumbles", "A critical failure for {fighter}. Mishap: {thing}")
IS_SPARED: Final = Happening("is spared", "{fighter}'s {thing} softens the mishap.")
GRAPPLES: Final = Happening("grapples", "{fighter} grapples {other}.")
PINS: Final = Happening("pins", "{fighter} pins {other}.")
TAKES: Final = Happening(
    "takes", "{fighter} takes {amount} {thing}, and has {left} toughness left.", seen_by="side"
)
LOSES_SOAK: Final = Happening("loses soak", "The overflow leaves {fighter} with soak {left}.", seen_by="side")
FALLS: Final = Happening("falls", "{fighter} falls unconscious.")
DIES: Final = Happening("dies", "{fighter} dies.")
