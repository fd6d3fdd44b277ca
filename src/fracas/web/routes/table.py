"""The GM's screen."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, WebSocket
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from fracas.core.errors import BadInput, Stale
from fracas.play.commands.help import HELP
from fracas.play.parsing.lines import split
from fracas.play.stepping.questions import Key
from fracas.play.views.forms import TOO_LATE, Respondent
from fracas.web.server.open_table import OpenTable
from fracas.web.views import screens
from fracas.web.views.pages import AnyServer, GmsServer, Regions, home_of, keep_up, page, part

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
    server, regions = table.server, screens.for_the_gm(table)
    outdated = server.outdated.get(table.campaign or "")
    notice = part("outdated", home=home_of(server), campaign=table.campaign, outdated=outdated)
    return regions | {"correction": regions["correction"] + notice}


@router.get("")
async def screen(server: GmsServer, name: str) -> HTMLResponse:
    server.notice_other_programs()
    table = server.table(name)
    return page(
        "gm",
        home=home_of(server),
        name=table.name,
        fight=f"{home_of(server)}/fight/{quote(table.name)}",
        title=table.live.encounter.title or table.name,
        heroes=table.live.stage.heroes,
        campaign=table.campaign,
        help=HELP,
        regions=_regions(table),
    )


@router.websocket("/live")
async def live(socket: WebSocket, server: AnyServer, token: str, name: str) -> None:
    await keep_up(
        socket,
        server,
        lambda: server.access.is_gm(token),
        lambda: _regions(server.table(name)),
        is_the_gms=True,
    )


@router.post("/say")
async def say(server: GmsServer, name: str, said: Said) -> dict[str, str]:
    seat = Respondent(server.table(name).live)
    seat.say(said.ticket, said.line)
    return {"ticket": seat.ticket()}


@router.post("/answer")
async def answer(server: GmsServer, name: str, reply: Reply) -> dict[str, str]:
    seat = Respondent(server.table(name).live)
    seat.send(reply.ticket, reply.choices, reply.dice)
    return {"ticket": seat.ticket()}


@router.post("/override")
async def override(server: GmsServer, name: str, asked: Override) -> dict[str, str]:
    table = server.table(name)
    seat = Respondent(table.live)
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
async def show(server: GmsServer, name: str, shown: Annotated[bool, Body(embed=True)]) -> dict[str, str]:
    server.access.put_on_the_table(server.table(name).name if shown else None)
    return {}


@router.get("/preview")
async def preview(server: GmsServer, name: str, hero: str = "") -> HTMLResponse:
    return page(
        "player", hero=hero, is_a_preview=True, regions=screens.for_a_player(server.table(name), hero)
    )


@router.websocket("/preview/live")
async def preview_live(socket: WebSocket, server: AnyServer, token: str, name: str, hero: str = "") -> None:
    await keep_up(
        socket,
        server,
        lambda: server.access.is_gm(token),
        lambda: screens.for_a_player(server.table(name), hero),
    )


@router.post("/preview/answer")
async def preview_answer(server: GmsServer, name: str, reply: Reply, hero: str = "") -> dict[str, str]:
    Respondent(server.table(name).live, hero).send(reply.ticket, reply.choices, reply.dice)
    return {}
