"""Putting the routes together, and serving them until Ctrl-C."""

from __future__ import annotations

import asyncio
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import AgainstTheRules, BadInput, FracasError, NotSaved, Stale
from fracas.play.database import Damaged, Locked
from fracas.web import (
    build_routes,
    home_routes,
    invite_routes,
    lab_routes,
    player_routes,
    table_routes,
    tool_routes,
)
from fracas.web.doors import LOOPBACK, Doors
from fracas.web.guard import Guard
from fracas.web.pages import home_of, page
from fracas.web.retrying import RetryWhileLocked, pass_on
from fracas.web.room import Room

ROUTERS = (
    home_routes.router,
    build_routes.router,
    table_routes.router,
    tool_routes.router,
    invite_routes.router,
    lab_routes.router,
    player_routes.router,
)
NO_LINK = "Open the link that `fracas serve` printed, or the one that your GM gave you."
TELL_THE_GM = "The GM's computer could not save or read the fight, so that was not done. Tell the GM."


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, NO_LINK if error.status_code == 404 else error.detail
    elif isinstance(error, NotSaved | Damaged) and not request.url.path.startswith("/gm/"):
        status, message = 400, TELL_THE_GM  # The error itself names the GM's folder and fight.
    elif isinstance(error, FracasError):
        status, message = 409 if isinstance(error, Stale) else 400, str(error)
    else:
        status, message = 400, "That was not understood. It may be too long."
    if request.method == "GET" and request.headers.get("accept") != "application/json":
        return page("refused", status, message=message)
    return JSONResponse({"error": message, "can_force": isinstance(error, AgainstTheRules)}, status)


def app_for(room: Room) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.room = room
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("fracas.web", "static")]))
    for kind in (HTTPException, FracasError, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    app.add_exception_handler(Locked, pass_on)
    app.add_middleware(RetryWhileLocked, refusal=_refusal)

    async def waking(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)
        if scope.get("method") == "POST":
            room.wake()

    def is_gms(path: str) -> bool:
        return path.startswith("/gm/") and room.access.is_gm(path.split("/")[2])

    return Guard(waking, room.doors.hosts, is_gms)


async def serve(
    folder: Path,
    doors: Doors,
    ready: Callable[[str], object],
    *,
    share: bool = False,
    new_links: bool = False,
    own_rules: Sequence[type[HouseRule]] = (),
) -> None:
    """`ready` is given the GM's link."""
    room = Room(folder, doors, own_rules)
    doors.app = app_for(room)
    stop = asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    try:
        doors.open(LOOPBACK)
        if new_links:
            room.access.renew_all()
        if share:
            if not doors.on_offer():
                raise BadInput("This machine is on no private network to share the table on.")
            await room.share(doors.on_offer()[0])
        for address in set(room.access.still_shared_on()) & set(doors.on_offer()):
            doors.open(address)
        ready(doors.origin() + home_of(room))
        while not stop.is_set():
            await asyncio.sleep(0.5)
            room.notice_other_programs()
            room.check_campaigns()
    finally:
        await doors.close(LOOPBACK, *doors.shared_on)
        room.close()
