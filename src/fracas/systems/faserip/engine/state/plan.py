"""What a fighter has declared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.core.engine.tape import Tape
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.attacks import Attack
    from fracas.systems.faserip.engine.state.fighter import Fighter
    from fracas.systems.faserip.engine.state.items import Item

NOTHING: Final[i64] = 0
ATTACK: Final[i64] = 1
BREAK_FREE: Final[i64] = 2
THROW: Final[i64] = 3
FASTBALL: Final[i64] = 4
BE_THROWN: Final[i64] = 5
WRENCH: Final[i64] = 6
AID: Final[i64] = 7
AIM: Final[i64] = 8
MOVE: Final[i64] = 9
FLEE: Final[i64] = 10
GUARD: Final[i64] = 11
# The declaration was skipped, and is made on the fighter's turn.
LATER: Final[i64] = 12
PICK_UP: Final[i64] = 13
ACTION_NAMES: Final = (
    "nothing", "attack", "escape", "throw", "fastball", "be-thrown", "wrench", "aid", "aim", "move", "flee",
    "guard", "later", "pick-up",
)  # fmt: skip


@final
class Plan:
    """One action, with its target and whatever it uses."""

    def __init__(self) -> None:
        self.action: i64 = NOTHING
        self.target: i64 = NOBODY
        # An attack's number and maneuvers.
        self.attack: i64 = 0
        self.maneuvers: i64 = NO_MANEUVER
        # The item to take, the friend to throw, the spot to move to, or the reaction to guard with.
        self.object: i64 = NOBODY

    def _set(self, action: i64, target: i64, object: i64) -> None:
        self.action, self.target, self.object = action, target, object
        self.attack, self.maneuvers = 0, NO_MANEUVER

    def do_nothing(self) -> None:
        self._set(NOTHING, NOBODY, NOBODY)

    def strike(self, attack: Attack, target: i64, maneuvers: i64) -> None:
        """A grapple of someone already fully held is a squeeze."""
        self._set(ATTACK, target, NOBODY)
        self.attack, self.maneuvers = attack.number, maneuvers

    def grab(self, attack: Attack, item: Item, maneuvers: i64 = 0) -> None:
        self._set(WRENCH if item.is_fixed() else ATTACK, item.holder, item.index)
        self.attack, self.maneuvers = attack.number, maneuvers

    def pick_up(self, item: Item) -> None:
        self._set(PICK_UP, NOBODY, item.index)

    def escape(self) -> None:
        self._set(BREAK_FREE, NOBODY, NOBODY)

    def throw(self, held: Fighter) -> None:
        self._set(THROW, held.index, NOBODY)

    def fastball(self, friend: Fighter, target: Fighter) -> None:
        self._set(FASTBALL, target.index, friend.index)

    def be_thrown(self, thrower: Fighter) -> None:
        self._set(BE_THROWN, NOBODY, thrower.index)

    def aid(self, dying: Fighter) -> None:
        self._set(AID, dying.index, NOBODY)

    def aim(self, target: Fighter) -> None:
        self._set(AIM, target.index, NOBODY)

    def move(self, spot: i64) -> None:
        self._set(MOVE, NOBODY, spot)

    def flee(self) -> None:
        self._set(FLEE, NOBODY, NOBODY)

    def guard(self, reaction: i64) -> None:
        """An evade or a block that is declared in place of the attack."""
        self._set(GUARD, NOBODY, reaction)

    def put_off(self) -> None:
        self._set(LATER, NOBODY, NOBODY)

    def in_full(self) -> tuple[i64, i64, i64, i64, i64]:
        return self.action, self.target, self.attack, self.maneuvers, self.object

    def keep(self, tape: Tape) -> None:
        self.action = tape.number("action", self.action)
        self.target = tape.number("target", self.target)
        self.attack = tape.number("attack", self.attack)
        self.maneuvers = tape.number("maneuvers", self.maneuvers)
        self.object = tape.number("object", self.object)
