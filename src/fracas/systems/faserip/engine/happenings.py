"""The simple facts of a FASERIP fight, and how each is told."""

from typing import Final

from fracas.core.events import Happening

AIDS: Final = Happening("aids", "{fighter} aids {other}, who is no longer dying.", "action")
AIMS: Final = Happening("aims", "{fighter} takes aim at {other}.", "action")
CANNOT_ACT: Final = Happening(
    "cannot act", "{fighter} can no longer do as declared, and loses the action.", "action"
)
CANNOT_REACH: Final = Happening("cannot reach", "{fighter} cannot move to reach {other}.", "action")
FLEES: Final = Happening("flees", "{fighter} flees the fight.", "action")
INTERRUPTS: Final = Happening("interrupts", "{fighter} cuts in ahead of {other}.", "action")
IS_DYING: Final = Happening("is dying", "{fighter} is dying.", "action")
IS_SURPRISED: Final = Happening(
    "is surprised", "{fighter} is taken by surprise, and loses the turn.", "action"
)
LOSES_A_LAST_TURN: Final = Happening("loses a turn", "{fighter} is stunned and loses the turn.", "action")
LOSES_A_TURN: Final = Happening(
    "loses a turn", "{fighter} is stunned and loses the turn ({amount} more to lose).", "action"
)
MOVES_TO: Final = Happening("moves to", "{fighter} moves {amount:area} to {thing}.", "action")
MOVES_TOWARD: Final = Happening("moves toward", "{fighter} moves {amount:area} toward {other}.", "action")
MOVES_PARTWAY: Final = Happening("moves toward", "{fighter} moves {amount:area} toward {thing}.", "action")
PICKS_UP: Final = Happening("picks up", "{fighter} picks up {thing}.", "action")
SQUEEZES: Final = Happening("squeezes", "{fighter} squeezes {other}.", "action")
STIRS: Final = Happening("stirs", "{fighter} stirs.", "action")
STRUGGLES: Final = Happening("struggles", "{fighter} tries to escape.", "action")
THINKS_AGAIN: Final = Happening(
    "thinks again", "{fighter} tries to change the declared action, which needs yellow.", "action"
)
THROWS: Final = Happening("throws", "{fighter} throws {other} 1 area.", "action")
TRIES_FOR_MORE: Final = Happening("tries for more", "{fighter} tries for {amount} actions.", "action")
WAITS: Final = Happening("waits", "{fighter} holds the action for later.", "action")
WRENCHES: Final = Happening("wrenches", "{fighter} tries to tear {thing} loose.", "action")

BLOCKS_THE_HOLD: Final = Happening(
    "blocks the hold", "{fighter}'s block matches {other}'s Strength, and stops the hold."
)
BREAKS: Final = Happening("breaks", "{thing} breaks in {fighter}'s hands.")
CATCHES: Final = Happening("catches", "{fighter} catches {thing}.")
CATCHES_CLUMSILY: Final = Happening(
    "catches clumsily", "{fighter} catches {thing} clumsily. The GM says whether it is damaged."
)
COLLAPSES: Final = Happening("collapses", "{fighter} is out of the fight.")
DIES: Final = Happening("dies", "{fighter} dies.")
FALLS: Final = Happening("falls", "{fighter} falls unconscious.")
HITS_THE_SPOT: Final = Happening(
    "hits the spot", "{fighter} hits {other}'s {thing}. The GM says what follows."
)
HOLDS: Final = Happening("holds", "{fighter} has {other} in a full hold.")
HOLDS_BACK: Final = Happening("holds back", "{fighter} holds the result back to {thing}.")
HURTLES_ON: Final = Happening("hurtles on", "{fighter} hurtles {amount:area} past.")
IS_KNOCKED_BACK: Final = Happening("is knocked back", "{fighter} is knocked back {amount:area}.")
IS_STABLE: Final = Happening("is stable", "{fighter} is no longer dying.")
IS_STUNNED: Final = Happening("is stunned", "{fighter} is stunned for {amount:turn}.")
IS_TOO_WEAK: Final = Happening("is too weak", "{fighter} is not strong enough to take {thing}.")
LOSES_A_RANK: Final = Happening("loses a rank", "{fighter} is dying, and loses a rank of Endurance.")
PARTLY_HOLDS: Final = Happening("partly holds", "{fighter} has {other} in a partial hold.")
REGAINS_A_RANK: Final = Happening("regains a rank", "First Aid gives {fighter} a rank of Endurance back.")
TAKES: Final = Happening("takes", "{fighter} takes {thing}.")

# Changes in a fighter's numbers, which only its side sees.
FORFEITS_KARMA: Final = Happening(
    "forfeits Karma", "{fighter} has killed, and loses all {amount} Karma.", seen_by="side"
)
HEALS: Final = Happening("heals", "{fighter} heals {amount}, to Health {left}.", "action", seen_by="side")
PAYS_TO_HOLD_BACK: Final = Happening(
    "pays to hold back",
    "{fighter} pays {amount} Karma to lower the color, and has {left} left.",
    seen_by="side",
)
PAYS_TO_KEEP_A_RANK: Final = Happening(
    "pays to keep a rank",
    "{fighter} pays {amount} Karma to keep the rank, and has {left} left.",
    seen_by="side",
)
RECOVERS: Final = Happening(
    "recovers", "{fighter} recovers {amount}, to Health {left}.", "action", seen_by="side"
)
WAKES: Final = Happening("wakes", "{fighter} wakes with Health {left}.", seen_by="side")
