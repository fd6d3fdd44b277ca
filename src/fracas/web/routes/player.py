"""A player's phone, or a shared screen."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, WebSocket
from fastapi.responses import HTMLResponse

from fracas.core.errors import Illegal
from fracas.play.views.forms import Respondent
from fracas.web.routes.table import PostedReply
from fracas.web.views import screens
from fracas.web.views.pages import LINK_IS_DEAD, AnyServer, keep_up, page

router = APIRouter(prefix="/join/{token}")


async def _hero(token: str, server: AnyServer) -> str:
    if (hero := server.access.seat_of(token)) is None:
        raise HTTPException(403, LINK_IS_DEAD)
    return hero


Hero = Annotated[str, Depends(_hero)]


@router.get("")
async def screen(server: AnyServer, hero: Hero) -> HTMLResponse:
    return page(
        "player", hero=hero, is_a_preview=False, regions=screens.for_a_player(server.players_table(), hero)
    )


@router.websocket("/live")
async def live(socket: WebSocket, server: AnyServer, token: str) -> None:
    hero = server.access.seat_of(token)
    await keep_up(
        socket,
        server,
        lambda: server.access.seat_of(token) is not None,
        lambda: screens.for_a_player(server.players_table(), hero or ""),
    )


@router.post("/answer")
async def answer(server: AnyServer, hero: Hero, reply: PostedReply) -> dict[str, str]:
    if (table := server.players_table()) is None:
        raise Illegal("No fight is on the table.")
    return reply.send_as(Respondent(table.live, hero))
