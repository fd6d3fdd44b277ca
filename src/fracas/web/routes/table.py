"""The GM's screen."""

from __future__ import annotations

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic import BaseModel, Field

from fracas.core.errors import BadInput
from fracas.play.commands.base import Command, Look, command_of
from fracas.play.commands.catalog.going_back import Late
from fracas.play.commands.reply import Choices, Reply
from fracas.play.parsing.lines import split
from fracas.play.stepping.questions import Key
from fracas.play.views.forms import Respondent
from fracas.web.server.open_table import OpenTable
from fracas.web.views import dialogs, screens
from fracas.web.views.pages import AnyServer, GmsServer, Regions, home_of, keep_up, page, part

router = APIRouter(prefix="/gm/{token}/fight/{name}")
Text = Annotated[str, Field(max_length=1000)]


class PostedReply(Reply):
    ticket: Text

    def send_as(self, respondent: Respondent) -> dict[str, str]:
        live = respondent.live
        before, asked = live.history(1)[0].number, live.question
        respondent.send(self.ticket, self.choices, self.dice)
        if asked is None or not (self.dice or asked.key.purpose in self.choices):
            return {}
        entries = live.history(live.history(1)[0].number - before)
        is_used = any(fact.key == asked.key and fact.by_person for entry in entries for fact in entry.facts)
        return {} if is_used else {"notice": "The options changed the question, so only they were taken."}


class PostedLine(BaseModel):
    ticket: Text
    line: Text
    choices: Choices = {}
    """The options that were ticked beside it."""


class PostedCommand(BaseModel):
    ticket: Text
    word: Text
    values: dict[str, Any] = {}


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


async def _shown(table: OpenTable, command: Command | None) -> Markup | None:
    """For a command that only looks."""
    if isinstance(command, Late) and command.only_lists:
        return dialogs.late_options(table.live)
    return await dialogs.shown(table, command) if isinstance(command, Look) else None


@router.post("/say")
async def say(server: GmsServer, name: str, said: PostedLine) -> dict[str, str]:
    table = server.table(name)
    if shown := await _shown(table, table.live.command_in(said.line)):
        return {"shown": shown}
    gm = Respondent(table.live)
    gm.require_present(said.ticket)
    table.live.say(said.line, options=said.choices)
    return {"ticket": gm.ticket()}


@router.post("/command")
async def command(server: GmsServer, name: str, posted: PostedCommand) -> dict[str, str]:
    table, given = server.table(name), command_of(posted.word, posted.values)
    if shown := await _shown(table, given):
        return {"shown": shown}
    gm = Respondent(table.live)
    gm.require_present(posted.ticket)
    table.live.do(given)
    return {"ticket": gm.ticket()}


@router.post("/answer")
async def answer(server: GmsServer, name: str, reply: PostedReply) -> dict[str, str]:
    gm = Respondent(server.table(name).live)
    return reply.send_as(gm) | {"ticket": gm.ticket()}


@router.post("/override")
async def override(server: GmsServer, name: str, asked: Override) -> dict[str, str]:
    table = server.table(name)
    gm = Respondent(table.live)
    gm.require_present(asked.ticket)
    entries = [
        entry
        for entry in table.live.history(screens.ENTRIES_IN_THE_LOG)
        if any(fact.key == asked.roll for fact in entry.facts)
    ]
    if not entries:
        raise BadInput("That roll is no longer among the latest.")
    table.live.override(entries[-1], asked.roll, split(asked.dice)[0])
    return {"ticket": gm.ticket()}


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
async def preview_answer(server: GmsServer, name: str, reply: PostedReply, hero: str = "") -> dict[str, str]:
    return reply.send_as(Respondent(server.table(name).live, hero))
