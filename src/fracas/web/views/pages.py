"""Pages and their parts, and keeping a browser's parts up to date."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Annotated

from fastapi import Depends, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fracas.core.errors import FracasError
from fracas.core.words import counted
from fracas.play.storage.database import Locked
from fracas.play.storage.saves import Saves
from fracas.reports.table import in_a_sentence
from fracas.reports.terminal import percent
from fracas.web.server.open_table import GMS_HEAD_START
from fracas.web.server.retrying import LONGEST_PAUSE
from fracas.web.server.state import ServerState

Regions = dict[str, Markup]
"""The parts of a page that change, by name."""

LINK_IS_DEAD = "This link does not work, or no longer does. Ask the GM for a new one."
_TEMPLATES = Environment(
    loader=PackageLoader("fracas.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "percent": percent,
    "counted": counted,
    "in_a_sentence": in_a_sentence,
}


def part(template: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.jinja").render(values))


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(part(template, **values), status)


async def _server(connection: HTTPConnection) -> ServerState:
    server: ServerState = connection.app.state.server
    return server


async def _gms_server(token: str, server: Annotated[ServerState, Depends(_server)]) -> ServerState:
    if not server.access.is_gm(token):
        raise HTTPException(403, LINK_IS_DEAD)
    return server


AnyServer = Annotated[ServerState, Depends(_server)]
GmsServer = Annotated[ServerState, Depends(_gms_server)]
"""Every route of the GM's takes this, and so checks the link each time."""


def own_saves(server: ServerState) -> closing[Saves]:
    """For slow work, which is done in a thread with a connection of its own."""
    return closing(server.connect())


def home_of(server: ServerState) -> str:
    return f"/gm/{server.access.keys.gm}"


async def keep_up(
    socket: WebSocket,
    server: ServerState,
    is_allowed: Callable[[], bool],
    regions: Callable[[], Regions],
    is_the_gms: bool = False,
) -> None:
    """Sends everything once, and then each part as it changes. A slow browser holds up nobody else."""
    await socket.accept()
    changed = asyncio.Event()
    server.watchers.append(changed)

    async def send_changes() -> None:
        sent: Regions = {}
        with suppress(FracasError):
            while is_allowed():
                changed.clear()
                try:
                    now = regions()
                except Locked:
                    await asyncio.sleep(LONGEST_PAUSE)
                    continue
                if news := {name: html for name, html in now.items() if sent.get(name) != html}:
                    await socket.send_json(news)
                sent = now
                await changed.wait()
                await asyncio.sleep(0 if is_the_gms else GMS_HEAD_START)
        await socket.send_json({"reload": ""})

    tasks = [asyncio.create_task(send_changes()), asyncio.create_task(socket.receive())]
    try:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
    finally:
        server.watchers.remove(changed)
        for task in tasks:
            task.cancel()
