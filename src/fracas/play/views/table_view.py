"""The state of the table, as the GM or as one side may see it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from fracas.core.engine.participant import AWAITED, DEAD, REMOVED, STANDING, STATUS_NAMES, Participant
from fracas.core.referee import Gauge
from fracas.play.history.log import GM
from fracas.play.live import LiveFight
from fracas.play.stepping.effects import as_known, describe

MEASURE = re.compile(r"\d+ of \d+")


@dataclass(frozen=True)
class FighterView:
    name: str
    side: str
    status: str
    place: str
    is_acting: bool
    has_acted: bool
    # Only for the GM and the fighter's own side.
    condition: str = ""
    gauges: list[Gauge] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    # Only for the GM.
    marks: list[str] = field(default_factory=list)
    # The condition again, less what the gauges say. For a foe, only its status.
    everyday: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)

    @property
    def is_awaited(self) -> bool:
        return self.status == STATUS_NAMES[AWAITED]


@dataclass(frozen=True)
class TableView:
    round: int
    fighters: list[FighterView]
    """In the round's order once there is one, and then everyone else."""
    result: str
    """Empty until the fight is over."""


def view_of(live: LiveFight, side: str = GM) -> TableView:
    stage, secrets, seating = live.stage, live.now.secrets, live.now.position.seating
    referee, everyone = stage.referee, list(stage.fighters.values())
    done, to_come = referee.turns() if referee.has_order() else ([], [])
    acting = live.now.clock.turn or (live.question.key.fighter if live.question and side == GM else "")

    def seen(fighter: Participant) -> FighterView:
        is_ours, name = side in (GM, fighter.side_name), fighter.name
        has_acted = fighter.index in done and name != acting
        status, place = (
            STATUS_NAMES[fighter.status],
            referee.place_of(fighter) if fighter.status == STANDING else "",
        )
        if not is_ours:
            return FighterView(
                secrets.name_of(name),
                fighter.side_name,
                status,
                place,
                name == acting,
                has_acted,
                troubles=[status] * (fighter.status != STANDING),
            )
        own = [
            each
            for each in live.now.clock.effects
            if each.fighter == name and (side == GM or not each.is_secret)
        ]
        effects = [
            describe(each if side == GM else as_known(each, side, secrets), referee.unit) for each in own
        ]
        marks = {
            "auto": name in seating.auto,
            "hidden": name in secrets.hidden and fighter.status != AWAITED,
            f'as "{secrets.name_of(name)}"': name in seating.aliases,
            "real dice" if name in seating.real_dice else "program dice": (name in seating.real_dice)
            != (name in stage.heroes)
            and name not in seating.auto,
        }
        condition = fighter.condition()
        gauges = referee.gauges(fighter) if fighter.status != DEAD else []
        measured = {f"{each.left} of {each.full}" for each in gauges}
        notes = [each for each in condition.split(", ") if measured.isdisjoint(MEASURE.findall(each))]
        return FighterView(
            name if side == GM else secrets.name_of(name),
            fighter.side_name,
            status,
            place,
            name == acting,
            has_acted,
            condition,
            gauges,
            effects,
            [mark for mark, holds in marks.items() if holds and side == GM],
            [each for each in notes if each.startswith(referee.everyday)],
            [each for each in notes if not each.startswith(referee.everyday)],
        )

    def is_seen(fighter: Participant) -> bool:
        return side == GM or (secrets.are_known([fighter.name], side) and fighter.status != REMOVED)

    ordered = [everyone[index] for index in dict.fromkeys([*done, *to_come, *range(len(everyone))])]
    return TableView(
        stage.fight.round, [seen(each) for each in ordered if is_seen(each)], _result(live, side)
    )


def _result(live: LiveFight, side: str) -> str:
    if live.question:
        return ""
    if live.winner and side != GM and live.winner not in live.now.secrets.sides_seen:
        return "Nobody in sight has won"
    return f"Victory for {live.winner}" if live.winner else "Nobody has won"
