"""The standing orders of Nod's system."""

from dataclasses import dataclass
from typing import ClassVar

from fracas.core.orders import Orders, Wording


@dataclass(frozen=True)
class NodOrders(Orders):
    wordings: ClassVar[tuple[Wording, ...]] = (
        *Orders.wordings,
        Wording("always grapple", "always grapple", {"grapples": "always"}),
        Wording("never grapple", "never grapple", {"grapples": "never"}),
    )

    grapples: str = ""
