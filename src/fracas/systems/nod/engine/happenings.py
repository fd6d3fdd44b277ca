"""The simple facts of a fight in Nod's system, and how each is told."""

from typing import Final

from fracas.core.events import Happening

ATTACKS: Final = Happening("attacks", "{fighter} attacks {other} with {thing}.", "action")
REACHES: Final = Happening("reaches", "{fighter} tries to grapple {other}.", "action")
STRUGGLES: Final = Happening("struggles", "{fighter} tries to break free of {other}.", "action")
BEARS_DOWN: Final = Happening("bears down", "{fighter} tries to pin {other}.", "action")
TWISTS: Final = Happening("twists", "{fighter} tries to take over the hold from {other}.", "action")
HANGS_ON: Final = Happening("hangs on", "{fighter} tries to keep hold of {other}.", "action")
LETS_GO: Final = Happening("lets go", "{fighter} lets go.", "action")
WAITS: Final = Happening("waits", "{fighter} does nothing.", "action")
MISSES: Final = Happening("misses", "{fighter} misses.")
HITS: Final = Happening("hits", "{fighter} hits.")
BEATS_CRIT: Final = Happening(
    "beats crit",
    "{amount} is above {fighter}'s crit of {left}.",
    seen_by="side",
    without_working="{fighter}'s total is above the crit of {left}.",
)
HITS_CRITICALLY: Final = Happening("hits critically", "{fighter} lands a critical hit{thing}.")
FUMBLES: Final = Happening("fumbles", "A critical failure for {fighter}: no die is above {amount}.")
HAS_MISHAP: Final = Happening("has mishap", "Mishap {amount} for {fighter}: {thing}")
IS_SPARED: Final = Happening("is spared", "{fighter}'s {thing} softens the mishap.")
GRAPPLES: Final = Happening("grapples", "{fighter} grapples {other}.")
PINS: Final = Happening("pins", "{fighter} pins {other}.")
KEEPS_HOLD: Final = Happening("keeps hold", "{fighter} keeps hold of {other}.")
FALLS: Final = Happening("falls", "{fighter} falls unconscious.")
DIES: Final = Happening("dies", "{fighter} dies.")
