"""What every house rule is, in any game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, Final, TypeVar, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.settings import Setting, Value


@final
class StepCounter:
    """Numbers a fight's steps, so that a rule that touches one attack twice is counted once."""

    def __init__(self) -> None:
        self.number: i64 = 0


NO_FIGHT_YET: Final = StepCounter()


@mypyc_attr(allow_interpreted_subclasses=True)
class HouseRule:
    """Each game subclasses this with its hooks. A fight has its own instance of each rule that is on."""

    id: ClassVar[str] = ""
    name: ClassVar[str] = ""
    # For players. A setting's id in braces stands for its value.
    summary: ClassVar[str] = ""
    # How we read the rule's text where it is unclear.
    reading: ClassVar[str] = ""
    author: ClassVar[str] = ""
    settings: ClassVar[tuple[Setting, ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ()
    conflicts: ClassVar[tuple[str, ...]] = ()
    # Topics of the game's rulings that no longer hold.
    replaces: ClassVar[tuple[str, ...]] = ()

    # Defaults, and not set in __init__, so that a user's rule need not call ours.
    step_counter: StepCounter = NO_FIGHT_YET
    fired: i64 = 0
    # The players are not to hear of it. A live table sets this.
    is_secret: bool = False
    _last_fired: i64 = -1

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        """A rule with settings reads them here."""

    def fire(self) -> None:
        """Counts a use. Giving the rule as the reason for a change does this too."""
        if self._last_fired != self.step_counter.number:
            self._last_fired = self.step_counter.number
            self.fired += 1

    def __str__(self) -> str:
        return self.name or self.id


Rule = TypeVar("Rule", bound=HouseRule)


def hooked(rules: Sequence[Rule], base: type[Rule], hook: str) -> list[Rule]:
    """The rules that override a hook, so that the others cost nothing at its stage."""
    return [rule for rule in rules if getattr(type(rule), hook) is not getattr(base, hook)]
