"""What the GM's screen and the players' show of a fight."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from fracas.core.choices import Band, Scale
from fracas.play.completion import vocabulary
from fracas.play.forms import Seat
from fracas.play.log import GM, Line, Logged, lines
from fracas.play.views import TableView, view_of
from fracas.web.open_table import OpenTable
from fracas.web.pages import Regions, part

MOST_LINES = 70
MOST_EVENTS = 400


@dataclass
class Story:
    """A line of the log, and the working that it opens to show."""

    line: Line
    working: list[Line] = field(default_factory=list)


def _events(table: OpenTable) -> list[Logged]:
    live = table.live
    finished = [event for entry in table.recent() for event in entry.events]
    return [*finished, *live.now.events, *live.now.unfinished][-MOST_EVENTS:]


def _stories(told: Iterable[Line]) -> list[Story]:
    """The latest first."""
    stories: list[Story] = []
    for line in told:
        if line.level == "detail" and stories and stories[-1].line.level != "heading":
            stories[-1].working.append(line)
        else:
            stories.append(Story(line))
    return stories[: -MOST_LINES - 1 : -1]


def _last_reading(events: list[Logged], side: str) -> dict[str, Any] | None:
    for event in reversed(events):
        if (marked := event.facts.get("marked")) and event.is_visible_to(side):
            scale = Scale(
                marked["title"], tuple(Band(name, "", lowest) for name, lowest in marked["bands"].items())
            )
            return {"scale": scale, "face": marked["face"], "whose": f"{event.fighter}, {event.purpose}"}
    return None


def _by_place(view: TableView, places: list[str]) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {place: [] for place in places if len(places) > 1}
    for each in view.fighters:
        if each.place:
            found.setdefault(each.place, []).append(each)
    return found


def for_the_gm(table: OpenTable) -> Regions:
    live = table.live
    table.look_ahead()
    odds = table.odds[1] if table.odds[0] == live.head else {}
    is_shown = table.room.access.keys.on_the_table == table.name
    return table.once("gm", lambda: _gms_regions(table)) | {
        "odds": table.once(("odds", bool(odds)), lambda: part("odds", odds=odds)),
        "forecast": part(
            "forecast",
            forecast=table.forecast[1],
            is_fresh=table.forecast[0] == live.head,
            is_over=not live.question,
        ),
        "shown": part("shown", is_shown=is_shown),
    }


def _gms_regions(table: OpenTable) -> Regions:
    live, seat = table.live, Seat(table.live)
    view, events, stage = view_of(live), _events(table), live.stage
    referee, someone = stage.referee, next(iter(stage.fighters.values()))
    tools = {"places": referee.places(), "numbers": referee.numbers(someone), "rolls": referee.rolls}
    return {
        "round": part("round", view=view),
        "order": part("order", view=view, is_gm=True),
        "places": part("places", places=_by_place(view, referee.places())),
        "tools": part(
            "tools",
            fighters=list(stage.fighters),
            sides=stage.encounter.sides,
            declares=referee.has_declarations,
            **tools,
        ),
        "pace": part(
            "pace", is_declaring=referee.is_declaring(), live=live, declares=referee.has_declarations
        ),
        "history": part("history", entries=[each for each in reversed(table.recent()) if each.number]),
        "log": part("log", stories=_stories(lines(events)), is_gm=True),
        "reading": part("reading", reading=_last_reading(events, GM)),
        "correction": part(
            "correction",
            is_on=bool(live.correcting),
            changes=live.changes(),
            waiting=live.entries_to_replay(),
        ),
        "question": part(
            "question",
            form=seat.form(),
            ticket=seat.ticket(),
            is_gm=True,
            view=view,
            words=vocabulary(live, None, [""]),
        ),
    }


def for_a_player(table: OpenTable | None, hero: str) -> Regions:
    """Built only from what that side may see. While a correction is on trial, they see nothing new."""
    if table is None or table.live.correcting:
        why = "No fight is on the table." if table is None else "The GM is checking something."
        blank = dict.fromkeys(("round", "order", "places", "log"), Markup())
        return blank | {"question": part("waiting", why=why)}
    side = table.side_of(hero)
    view, shared = table.once(("side", side), lambda: _sides_regions(table, side))

    def own() -> Regions:
        seat = Seat(table.live, hero)
        form = seat.form() if hero else None
        return {
            "question": part(
                "question", form=form, ticket=form.ticket if form else "", is_gm=False, view=view, words=[]
            )
        }

    return shared | table.once(("seat", hero), own)


def _sides_regions(table: OpenTable, side: str) -> tuple[TableView, Regions]:
    view = view_of(table.live, side)
    return view, {
        "round": part("round", view=view),
        "order": part("order", view=view, is_gm=False),
        "places": part("places", places=_by_place(view, [])),
        "log": part("log", stories=_stories(lines(_events(table), side)), is_gm=False),
    }
