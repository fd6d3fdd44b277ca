"""The addresses that the server listens on: loopback always, and the local network while it is shared."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from fracas.core.errors import BadInput

LOOPBACK = "127.0.0.1"


def local_addresses() -> list[str]:
    """This machine's on private networks. A public one is never offered."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [each for each in found if each.is_private and not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, reverse=True)]


class _Server(uvicorn.Server):
    """A uvicorn server for one address."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """There may be two of these, so neither takes Ctrl-C for itself."""
        yield


class Listeners:
    """Opens and closes the server's addresses, which all have one port and one app."""

    def __init__(self, port: int, network: list[str] | None = None) -> None:
        """Port 0 is any free one. `network` stands in for this machine's own addresses."""
        self.port, self.network = port, network
        self.app: ASGIApp
        self._open: dict[str, tuple[_Server, asyncio.Task[None]]] = {}

    def on_offer(self) -> list[str]:
        return self.network or local_addresses()

    @property
    def shared_on(self) -> list[str]:
        return [address for address in self._open if address != LOOPBACK]

    def hosts(self) -> set[str]:
        names = ["localhost", *self._open]
        return {f"{name}:{self.port}" for name in names} | (set(names) if self.port == 80 else set())

    def origin(self, for_others: bool = False) -> str:
        return f"http://{self.shared_on[0] if for_others and self.shared_on else LOOPBACK}:{self.port}"

    def open(self, address: str) -> None:
        if address in self._open:
            return
        try:
            listener = socket.create_server((address, self.port))
        except OSError as error:
            cure = " Is Fracas running already? Otherwise choose another with --port." * (address == LOOPBACK)
            raise BadInput(f"Cannot listen on {address}, port {self.port}: {error.strerror}.{cure}") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(
            self.app,
            lifespan="off",
            log_level="warning",
            proxy_headers=False,
            ws_max_size=1000,
            timeout_graceful_shutdown=1,
        )
        server = _Server(config)
        self._open[address] = server, asyncio.create_task(server.serve([listener]))

    async def close(self, *addresses: str) -> None:
        closing = [self._open.pop(address) for address in addresses if address in self._open]
        for server, _ in closing:
            server.should_exit = True
        await asyncio.gather(*(task for _, task in closing))
