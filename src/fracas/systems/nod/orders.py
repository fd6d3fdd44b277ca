"""The standing orders of Nod's system."""

from dataclasses import dataclass
from typing import ClassVar

from fracas.core.standing_orders import StandingOrders, Wording


@dataclass(frozen=True)
class NodOrders(StandingOrders):
    wordings: ClassVar[tuple[Wording, ...]] = (
        *StandingOrders.wordings,
        Wording("always grapple", "always grapple", {"grapples": "always"}),
        Wording("never grapple", "never grapple", {"grapples": "never"}),
    )

    grapples: str = ""
