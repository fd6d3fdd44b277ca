from __future__ import annotations

import threading
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Annotated

import typer

from fracas.cli.common import Data, changes_for, option, whole
from fracas.core.errors import BadInput

USUAL_PORT = 8642


def serve(
    port: Annotated[int, option(f"Otherwise {USUAL_PORT}. With 0, any free one.", "N", whole)] = USUAL_PORT,
    data: Data = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    share: Annotated[bool, typer.Option("--share", help="Let phones on your network connect.")] = False,
    network: Annotated[
        str | None, option("The address to share on, if Fracas picks the wrong one.", "IP")
    ] = None,
    new_links: Annotated[
        bool, typer.Option("--new-links", help="Revoke the GM's link and every player's.")
    ] = False,
    rules: Annotated[
        list[str] | None, option("A .py file with house rules that encounters may name.", "FILE")
    ] = None,
) -> None:
    """Open Fracas in a browser: the GM's screen, the players' phones, the builder and the lab."""
    import asyncio
    import webbrowser

    from fracas.play.storage.saves import data_folder
    from fracas.web.server import app as server
    from fracas.web.server.listeners import Listeners

    if not 0 <= port <= 65535:
        raise BadInput("A port is a number from 0 to 65535.")
    try:
        listeners = Listeners(port, None if network is None else [str(IPv4Address(network))])
    except ValueError:
        raise BadInput("--network takes an address of this machine, such as 192.168.1.20.") from None

    def ready(link: str) -> None:
        print(f"The GM's screen: {link}", flush=True)
        reach = (
            f"Players can reach it on {', '.join(listeners.shared_on)}."
            if listeners.shared_on
            else "Only this computer can reach it."
        )
        print(f"{reach} Keep this link to yourself. Ctrl-C stops it, and loses nothing.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    own_rules = changes_for(rules, None, None)["own_rules"]
    with suppress(KeyboardInterrupt):
        asyncio.run(
            server.serve(
                data_folder(data), listeners, ready, share=share, new_links=new_links, own_rules=own_rules
            )
        )
