"""The GM's dialogs."""

from __future__ import annotations

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from fracas.play.commands.help import help_on
from fracas.play.history.corrections import entry_numbered
from fracas.web.views import dialogs
from fracas.web.views.pages import GmsServer, page

router = APIRouter(prefix="/gm/{token}/fight/{name}")


@router.get("/tools")
async def tools(server: GmsServer, name: str, tool: str = "", fighter: str = "") -> HTMLResponse:
    """`tool` holds the words of some commands, with commas between."""
    live = server.table(name).live
    return HTMLResponse(
        dialogs.sheet(live, fighter) if fighter else dialogs.tools(live, tool.replace(",", " ").split())
    )


@router.get("/history")
async def history(server: GmsServer, name: str) -> HTMLResponse:
    return HTMLResponse(dialogs.history(server.table(name).live))


@router.get("/history/{number}")
async def correction(server: GmsServer, name: str, number: str) -> HTMLResponse:
    live = server.table(name).live
    return HTMLResponse(dialogs.correction(live, entry_numbered(live.journal, number)))


@router.get("/late")
async def late(server: GmsServer, name: str) -> HTMLResponse:
    return HTMLResponse(dialogs.late_options(server.table(name).live))


@router.get("/help")
async def help_page(server: GmsServer, name: str) -> HTMLResponse:
    return page("help", help=help_on(server.table(name).live.stage.referee.roll_words))
