"""Waiting out a lock on the database without holding up the server.

The event loop's connection never waits inside SQLite. A request that meets a lock has changed
nothing, so it can be run again.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import monotonic

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.play.storage.database import Locked
from fracas.web.server.guard import brings_an_export

# In seconds.
LONGEST_WAIT = 2.0
FIRST_PAUSE, LONGEST_PAUSE = 0.005, 0.25


async def pass_on(request: Request, error: Exception) -> Response:
    """The handler for `Locked`, so that it reaches `RetryWhileLocked`."""
    raise error


class RetryWhileLocked:
    """Middleware that runs a request again, after ever longer pauses, while the database is locked."""

    def __init__(self, app: ASGIApp, refusal: Callable[[Request, Exception], Response]) -> None:
        self.app, self.refusal = app, refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or brings_an_export(scope):
            return await self.app(scope, receive, send)
        received: list[Message] = []
        to_repeat: list[Message] = []

        async def from_the_start() -> Message:
            if to_repeat:
                return to_repeat.pop(0)
            received.append(await receive())
            return received[-1]

        deadline, pause = monotonic() + LONGEST_WAIT, FIRST_PAUSE
        while True:
            try:
                return await self.app(dict(scope), from_the_start, send)
            except Locked as error:
                if monotonic() > deadline:
                    return await self.refusal(Request(scope), error)(scope, receive, send)
            await asyncio.sleep(pause)
            to_repeat[:], pause = received, min(2 * pause, LONGEST_PAUSE)
