"""A player's phone, or a shared screen."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, WebSocket
from fastapi.responses import HTMLResponse

from fracas.core.errors import Illegal
from fracas.play.forms import Seat
from fracas.web import screens
from fracas.web.pages import LINK_IS_DEAD, AnyRoom, keep_up, page
from fracas.web.table_routes import Reply

router = APIRouter(prefix="/join/{token}")


async def _hero(token: str, room: AnyRoom) -> str:
    if (hero := room.access.seat_of(token)) is None:
        raise HTTPException(403, LINK_IS_DEAD)
    return hero


Hero = Annotated[str, Depends(_hero)]


@router.get("")
async def screen(room: AnyRoom, hero: Hero) -> HTMLResponse:
    return page(
        "player", hero=hero, is_a_preview=False, regions=screens.for_a_player(room.players_table(), hero)
    )


@router.websocket("/live")
async def live(socket: WebSocket, room: AnyRoom, token: str) -> None:
    hero = room.access.seat_of(token)
    await keep_up(
        socket,
        room,
        lambda: room.access.seat_of(token) is not None,
        lambda: screens.for_a_player(room.players_table(), hero or ""),
    )


@router.post("/answer")
async def answer(room: AnyRoom, hero: Hero, reply: Reply) -> dict[str, str]:
    if (table := room.players_table()) is None:
        raise Illegal("No fight is on the table.")
    Seat(table.live, hero).send(reply.ticket, reply.choices, reply.dice)
    return {}
