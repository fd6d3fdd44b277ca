"""Inviting players: sharing the server, and each player's link."""

from __future__ import annotations

from typing import Annotated

import segno
from fastapi import APIRouter, Body
from fastapi.responses import HTMLResponse

from fracas.web.server.access import SHARED_SCREEN
from fracas.web.views.pages import GmsServer, home_of, page

router = APIRouter(prefix="/gm/{token}/players")
Word = Annotated[str, Body(embed=True, max_length=200)]


@router.get("")
async def links(server: GmsServer) -> HTMLResponse:
    table = server.players_table()
    present = [SHARED_SCREEN, *(table.live.stage.heroes if table else ())]
    tokens = server.access.invite(present) | server.access.keys.seats
    seats = []
    for hero, token in tokens.items():
        link = f"{server.listeners.origin(for_others=True)}/join/{token}"
        code = segno.make(link, error="m").svg_data_uri(scale=4, light="white")
        seats.append({"hero": hero, "link": link, "code": code, "is_here": hero in present})
    return page(
        "players",
        home=home_of(server),
        fight=table and table.name,
        seats=seats,
        shared_on=server.listeners.shared_on,
        on_offer=server.listeners.on_offer(),
    )


@router.post("/share")
async def share(server: GmsServer, address: Word) -> dict[str, str]:
    await server.share(address or None)
    return {"go": ""}


@router.post("/revoke")
async def revoke(server: GmsServer, hero: Word) -> dict[str, str]:
    server.access.revoke(hero)
    return {"go": ""}


@router.post("/renew")
async def renew(server: GmsServer) -> dict[str, str]:
    server.access.renew_gm()
    return {"go": f"{home_of(server)}/players"}
