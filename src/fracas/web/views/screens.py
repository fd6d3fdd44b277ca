"""What the GM's screen and the players' show of a fight."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from markupsafe import Markup

from fracas.play.history.journal import ROOT
from fracas.play.history.log import GM, Logged, lines
from fracas.play.live import LiveFight
from fracas.play.parsing.completion import vocabulary
from fracas.play.views.choice_odds import left_out_of
from fracas.play.views.forms import Form, Respondent
from fracas.play.views.prompts import waiting_actions
from fracas.play.views.table_view import FighterView, TableView, view_of
from fracas.web.server.open_table import OpenTable
from fracas.web.views.pages import Regions, part
from fracas.web.views.stories import chapters, last_reading

ENTRIES_IN_THE_LOG = 200
MOST_EVENTS = 600
SIDE_COLORS = 4


def _colors(table: OpenTable, view: TableView) -> dict[str, int]:
    """Only the sides in view are counted, so that a color gives no hidden side away."""
    sides = sorted(
        {each.side for each in view.fighters}, key=lambda side: (side != table.live.side_of(""), side)
    )
    return {side: place % SIDE_COLORS for place, side in enumerate(sides)}


def _latest_seen(live: LiveFight, side: str) -> list[Logged]:
    """Only what the side may see is counted, so that where its log begins tells nothing."""
    latest_first = chain(reversed(live.latest_events(0)), _earlier_events(live))
    events, seen = [], 0
    for event in latest_first:
        events.append(event)
        if (seen := seen + event.is_visible_to(side)) == MOST_EVENTS:
            break
    return events[::-1]


def _earlier_events(live: LiveFight) -> Iterator[Logged]:
    id = live.head
    while id != ROOT:
        entry = live.journal.entry(id)
        yield from reversed(entry.events)
        id = entry.parent


def _common(table: OpenTable, live: LiveFight, view: TableView, side: str) -> Regions:
    """Built only from what that side may see."""
    events = _latest_seen(live, side)
    told, sides, is_gm = chapters(lines(events, side)), _colors(table, view), side == GM
    latest = [story for _, stories in told for story in stories][:2]
    named = live.stage.referee.places() if is_gm else []
    places: dict[str, list[FighterView]] = {place: [] for place in named if len(named) > 1}
    for each in view.fighters:
        if each.place:
            places.setdefault(each.place, []).append(each)
    return {
        "order": part("order", view=view, sides=sides, is_gm=is_gm),
        "places": part("places", places=places, sides=sides),
        "log": part("log", chapters=told, latest=latest, is_gm=is_gm),
        "latest": part("latest", stories=latest),
        "reading": part("reading", reading=last_reading(events, side)),
    }


def _is_declaring(live: LiveFight) -> bool:
    return live.stage.referee.is_declaring() and not (live.question and live.question.key.is_initiative)


def _asking(
    form: Form | None, view: TableView | None, ticket: str, is_declaring: bool, words: list[str] | None = None
) -> Regions:
    """Only the GM has words to type."""
    return {
        "prompt": part("prompt", form=form, view=view, is_declaring=is_declaring),
        "question": part("question", form=form, ticket=ticket, is_gm=words is not None, words=words),
    }


def for_the_gm(table: OpenTable) -> Regions:
    live = table.live
    table.look_ahead()
    view = table.once("view", lambda: view_of(live))
    odds = table.odds[1] if table.odds[0] == live.head else {}
    forecast_at, forecast = table.forecast
    return table.once("gm", lambda: _gms_regions(table, view)) | {
        "odds": table.once(("odds", len(odds)), lambda: part("odds", odds=odds)),
        "left-out": table.once(
            ("left-out", len(odds)), lambda: part("left_out", sentence=left_out_of(live, odds.values()))
        ),
        "forecast": part(
            "forecast",
            forecast=forecast,
            sides=_colors(table, view),
            is_fresh=forecast_at == live.head,
            is_over=not live.question,
        ),
        "shown": part("shown", is_shown=table.server.access.keys.on_the_table == table.name),
    }


def _gms_regions(table: OpenTable, view: TableView) -> Regions:
    live, seat = table.live, Respondent(table.live)
    asked = live.question and live.question.key
    return {
        **_common(table, live, view, GM),
        "pace": part("pace", asked=asked, is_declaring=_is_declaring(live), waiting=waiting_actions(live)),
        "correction": part(
            "correction", is_on=live.correcting, changes=live.changes(), waiting=live.entries_to_replay()
        ),
        **_asking(seat.form(), view, seat.ticket(), _is_declaring(live), vocabulary(live, seat.prompt, [])),
    }


def for_a_player(table: OpenTable | None, hero: str) -> Regions:
    if table is None:
        blank = dict.fromkeys(("order", "places", "log", "latest", "reading"), Markup())
        return blank | _asking(None, None, "", False)
    live, side = table.once("settled", table.live.settled), table.live.side_of(hero)
    view = table.once(("view", side), lambda: view_of(live, side))

    def own() -> Regions:
        form = Respondent(live, hero).form()
        return _asking(form, view, form.ticket if form else "", _is_declaring(live))

    return table.once(("side", side), lambda: _common(table, live, view, side)) | table.once(
        ("seat", hero), own
    )
