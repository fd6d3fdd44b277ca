"""What each color means, for each kind of roll."""

from __future__ import annotations

from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.house_rule import HouseRule
from fracas.systems.faserip.engine.tables.columns import IMPOSSIBLE


@final
class Result:
    """What one color of one roll means, such as a Hit or a shift."""

    def __init__(self, name: str, shift: i64 = 0) -> None:
        self.name: Final = name
        self.shift: Final = shift


@final
class Row:
    """The results for white, green, yellow and red."""

    def __init__(self, purpose: str, results: list[Result], is_life_or_death: bool = False) -> None:
        self.purpose: Final = purpose
        self.results: Final = vec[Result](results)
        self.is_life_or_death: Final = is_life_or_death


@final
class RowChange:
    """Other results for a row. The rule is filled in when the rules are put together."""

    def __init__(self, row: Row, results: list[Result]) -> None:
        self.row: Final = row
        self.results: Final = vec[Result](results)
        self.rule: HouseRule | None = None


@cache
def shift_result(shift: int) -> Result:
    return Result(f"{shift:+}CS" if shift else "None", shift)


def _shifts(purpose: str, shifts: list[int]) -> Row:
    return Row(purpose, [shift_result(shift) for shift in shifts])


def pass_or_fail(purpose: str) -> vec[Row]:
    """A row for each color that may be needed."""
    rows = [
        [SUCCESS if color >= needed else FAILURE for color in range(4)] for needed in range(IMPOSSIBLE + 1)
    ]
    return vec[Row]([Row(purpose, results) for results in rows])


MISS: Final = Result("Miss")
HIT: Final = Result("Hit")
SLAM: Final = Result("Slam")
STUN: Final = Result("Stun")
KILL: Final = Result("Kill")
BULLSEYE: Final = Result("Bullseye")
PARTIAL: Final = Result("Partial")
HOLD: Final = Result("Hold")
TAKE: Final = Result("Take")
GRAB: Final = Result("Grab")
BREAK: Final = Result("Break")
ESCAPE: Final = Result("Escape")
REVERSE: Final = Result("Reverse")

NO_EVASION: Final = Result("No Evasion")
EVASION: Final = Result("Evasion")
OPENING: Final = Result("Opening", 1)
ADVANTAGE: Final = Result("Advantage")
AUTOHIT: Final = Result("Autohit")
FUMBLED_CATCH: Final = Result("Miss", 1)
CLUMSY_CATCH: Final = Result("Damage")
CATCH: Final = Result("Catch")

NO_EFFECT: Final = Result("No effect")
GRAND_SLAM: Final = Result("Grand Slam")
ONE_AREA: Final = Result("1 Area")
STAGGER: Final = Result("Stagger")
UP_TO_TEN_ROUNDS: Final = Result("1-10")
ONE_ROUND: Final = Result("1")
ENDURANCE_LOSS: Final = Result("Endurance Loss")
LOSS_IF_LETHAL: Final = Result("E/S")

SUCCESS: Final = Result("Success")
FAILURE: Final = Result("Failure")

ESCAPING: Final = Row("escape", [MISS, MISS, ESCAPE, REVERSE])
DODGING: Final = _shifts("dodge", [0, -2, -4, -6])
EVADING: Final = Row("evade", [NO_EVASION, EVASION, OPENING, ADVANTAGE])
BLOCKING: Final = _shifts("block", [-6, -4, -2, 1])
CATCHING: Final = Row("catch", [AUTOHIT, FUMBLED_CATCH, CLUMSY_CATCH, CATCH])
SLAM_CHECK: Final = Row("Slam check", [GRAND_SLAM, ONE_AREA, STAGGER, NO_EFFECT])
STUN_CHECK: Final = Row("Stun check", [UP_TO_TEN_ROUNDS, ONE_ROUND, NO_EFFECT, NO_EFFECT])
KILL_CHECK: Final = Row("Kill check", [ENDURANCE_LOSS, LOSS_IF_LETHAL, NO_EFFECT, NO_EFFECT])
