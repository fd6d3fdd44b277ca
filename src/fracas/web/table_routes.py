"""The GM's screen."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, WebSocket
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from fracas.core.errors import BadInput, Stale
from fracas.play.forms import TOO_LATE, Seat
from fracas.play.help import HELP
from fracas.play.lines import split
from fracas.play.questions import Key
from fracas.web import screens
from fracas.web.open_table import OpenTable
from fracas.web.pages import AnyRoom, GmsRoom, Regions, home_of, keep_up, page, part

router = APIRouter(prefix="/gm/{token}/fight/{name}")
Text = Annotated[str, Field(max_length=1000)]


class Reply(BaseModel):
    ticket: Text
    choices: Annotated[dict[Text, Text], Field(max_length=20)] = {}
    dice: Text | None = None


class Said(BaseModel):
    ticket: Text
    line: Text


class Override(BaseModel):
    ticket: Text
    roll: Key
    dice: Text


def _regions(table: OpenTable) -> Regions:
    """What a correction means for later fights is shown with it."""
    room, regions = table.room, screens.for_the_gm(table)
    outdated = room.outdated.get(table.campaign or "")
    notice = part("outdated", home=home_of(room), campaign=table.campaign, outdated=outdated)
    return regions | {"correction": regions["correction"] + notice}


@router.get("")
async def screen(room: GmsRoom, name: str) -> HTMLResponse:
    room.notice_other_programs()
    table = room.table(name)
    return page(
        "gm",
        home=home_of(room),
        name=table.name,
        fight=f"{home_of(room)}/fight/{quote(table.name)}",
        title=table.live.encounter.title or table.name,
        heroes=table.live.stage.heroes,
        campaign=table.campaign,
        help=HELP,
        regions=_regions(table),
    )


@router.websocket("/live")
async def live(socket: WebSocket, room: AnyRoom, token: str, name: str) -> None:
    await keep_up(
        socket,
        room,
        lambda: room.access.is_gm(token),
        lambda: _regions(room.table(name)),
        is_the_gms=True,
    )


@router.post("/say")
async def say(room: GmsRoom, name: str, said: Said) -> dict[str, str]:
    seat = Seat(room.table(name).live)
    seat.say(said.ticket, said.line)
    return {"ticket": seat.ticket()}


@router.post("/answer")
async def answer(room: GmsRoom, name: str, reply: Reply) -> dict[str, str]:
    seat = Seat(room.table(name).live)
    seat.send(reply.ticket, reply.choices, reply.dice)
    return {"ticket": seat.ticket()}


@router.post("/override")
async def override(room: GmsRoom, name: str, asked: Override) -> dict[str, str]:
    table = room.table(name)
    seat = Seat(table.live)
    if asked.ticket != seat.ticket():
        raise Stale(TOO_LATE)
    entries = [
        entry
        for entry in table.live.history(screens.ENTRIES_IN_THE_LOG)
        if any(fact.key == asked.roll for fact in entry.facts)
    ]
    if not entries:
        raise BadInput("That roll is no longer among the latest.")
    table.live.override(entries[-1], asked.roll, split(asked.dice)[0])
    return {"ticket": seat.ticket()}


@router.post("/show")
async def show(room: GmsRoom, name: str, shown: Annotated[bool, Body(embed=True)]) -> dict[str, str]:
    room.access.put_on_the_table(room.table(name).name if shown else None)
    return {}


@router.get("/preview")
async def preview(room: GmsRoom, name: str, hero: str = "") -> HTMLResponse:
    return page("player", hero=hero, is_a_preview=True, regions=screens.for_a_player(room.table(name), hero))


@router.websocket("/preview/live")
async def preview_live(socket: WebSocket, room: AnyRoom, token: str, name: str, hero: str = "") -> None:
    await keep_up(
        socket, room, lambda: room.access.is_gm(token), lambda: screens.for_a_player(room.table(name), hero)
    )


@router.post("/preview/answer")
async def preview_answer(room: GmsRoom, name: str, reply: Reply, hero: str = "") -> dict[str, str]:
    Seat(room.table(name).live, hero).send(reply.ticket, reply.choices, reply.dice)
    return {}
