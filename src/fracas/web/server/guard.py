"""What every request must pass before anything reads it."""

from __future__ import annotations

from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.play.storage.archives import is_export

MOST_BYTES = 20_000_000
MOST_IN_AN_EXPORT = 2_000_000_000
MOST_FROM_A_PLAYER = 10_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def brings_an_export(scope: Scope) -> bool:
    """Only an export goes to the disk as it arrives, and so can be too large to hold in memory."""
    name = QueryParams(scope["query_string"]).get("name", "")
    return scope["path"].split("/")[3:] == ["open"] and is_export(name)


class Guard:
    """Refuses a request that is too large, or whose Host or Origin shows that another site sent it."""

    def __init__(
        self, app: ASGIApp, hosts: Callable[[], Collection[str]], is_gms: Callable[[str], bool]
    ) -> None:
        self.app, self.hosts, self.is_gms = app, hosts, is_gms

    def _most_bytes(self, scope: Scope) -> int:
        if not self.is_gms(scope["path"]):
            return MOST_FROM_A_PLAYER
        return MOST_IN_AN_EXPORT if brings_an_export(scope) else MOST_BYTES

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        if host not in self.hosts():
            return 403, "Fracas does not answer to that name. Use the address that it printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "Fracas takes no requests from other sites."
        most = self._most_bytes(scope)
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > most:
            return 413, f"That is over the limit of {most:,} bytes."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if (objection := self._objection(scope)) is None:
            await self.app(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(objection[1], objection[0])(scope, receive, with_headers)
