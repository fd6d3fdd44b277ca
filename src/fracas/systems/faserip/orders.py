"""FASERIP's own standing orders."""

from dataclasses import dataclass

from fracas.core.standing_orders import StandingOrders, Wording, always


@dataclass(frozen=True)
class FaseripOrders(StandingOrders):
    wordings = (
        *StandingOrders.wordings,
        *always("dodge", "evade", "block", "catch"),
        Wording("spend karma", "spend karma", {"karma": "spend"}),
        Wording("save karma", "save karma", {"karma": "save"}),
        Wording("pull punches", r"pull punches(?: to (?P<most_damage>\d{1,8}))?", {"pulls_punches": True}),
    )

    karma: str = ""
    pulls_punches: bool = False
    most_damage: str | None = None
