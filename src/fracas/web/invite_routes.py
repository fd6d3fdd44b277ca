"""Inviting players: sharing the server, and each player's link."""

from __future__ import annotations

from typing import Annotated

import segno
from fastapi import APIRouter, Body
from fastapi.responses import HTMLResponse

from fracas.web.access import SHARED_SCREEN
from fracas.web.pages import GmsRoom, home_of, page

router = APIRouter(prefix="/gm/{token}/players")
Word = Annotated[str, Body(embed=True, max_length=200)]


@router.get("")
async def links(room: GmsRoom) -> HTMLResponse:
    table = room.players_table()
    present = [SHARED_SCREEN, *(table.live.stage.heroes if table else ())]
    tokens = room.access.invite(present) | room.access.keys.seats
    seats = []
    for hero, token in tokens.items():
        link = f"{room.doors.origin(for_others=True)}/join/{token}"
        code = segno.make(link, error="m").svg_data_uri(scale=4, light="white")
        seats.append({"hero": hero, "link": link, "code": code, "is_here": hero in present})
    return page(
        "players",
        home=home_of(room),
        fight=table and table.name,
        seats=seats,
        shared_on=room.doors.shared_on,
        on_offer=room.doors.on_offer(),
    )


@router.post("/share")
async def share(room: GmsRoom, address: Word) -> dict[str, str]:
    await room.share(address or None)
    return {"go": ""}


@router.post("/revoke")
async def revoke(room: GmsRoom, hero: Word) -> dict[str, str]:
    room.access.revoke(hero)
    return {"go": ""}


@router.post("/renew")
async def renew(room: GmsRoom) -> dict[str, str]:
    room.access.renew_gm()
    return {"go": f"{home_of(room)}/players"}
