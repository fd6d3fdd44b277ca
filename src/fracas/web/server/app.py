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
from fracas.play.storage.database import Damaged, Locked
from fracas.web.routes import builder as build_routes
from fracas.web.routes import home as home_routes
from fracas.web.routes import invites as invite_routes
from fracas.web.routes import lab as lab_routes
from fracas.web.routes import player as player_routes
from fracas.web.routes import table as table_routes
from fracas.web.routes import tools as tool_routes
from fracas.web.server.guard import Guard
from fracas.web.server.listeners import LOOPBACK, Listeners
from fracas.web.server.retrying import RetryWhileLocked, pass_on
from fracas.web.server.state import ServerState
from fracas.web.views.pages import home_of, page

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


def app_for(server: ServerState) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.server = server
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
            server.wake()

    def is_gms(path: str) -> bool:
        return path.startswith("/gm/") and server.access.is_gm(path.split("/")[2])

    return Guard(waking, server.listeners.hosts, is_gms)


async def serve(
    folder: Path,
    listeners: Listeners,
    ready: Callable[[str], object],
    *,
    share: bool = False,
    new_links: bool = False,
    own_rules: Sequence[type[HouseRule]] = (),
) -> None:
    """`ready` is given the GM's link."""
    server = ServerState(folder, listeners, own_rules)
    listeners.app = app_for(server)
    stop = asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    try:
        listeners.open(LOOPBACK)
        if new_links:
            server.access.renew_all()
        if share:
            if not listeners.on_offer():
                raise BadInput("This machine is on no private network to share the table on.")
            await server.share(listeners.on_offer()[0])
        for address in set(server.access.still_shared_on()) & set(listeners.on_offer()):
            listeners.open(address)
        ready(listeners.origin() + home_of(server))
        while not stop.is_set():
            await asyncio.sleep(0.5)
            server.notice_other_programs()
            server.check_campaigns()
    finally:
        await listeners.close(LOOPBACK, *listeners.shared_on)
        server.close()
