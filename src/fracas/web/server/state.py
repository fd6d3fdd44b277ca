"""All that one server holds: the saves, the links, and the fights that are open."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from cachetools import FIFOCache

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, FracasError
from fracas.files.encounters.library import EncounterLibrary
from fracas.play.campaign.campaigns import Campaign, Outdated
from fracas.play.storage.database import Locked
from fracas.play.storage.saves import Saves
from fracas.web.jobs.analyst import BackgroundAnalyst
from fracas.web.jobs.experiments import Lab
from fracas.web.server.access import Access
from fracas.web.server.listeners import Listeners
from fracas.web.server.open_table import OpenTable
from fracas.web.server.retrying import LONGEST_WAIT

MOST_OPEN = 6


class ServerState:
    """What every route shares. There is one for each running server."""

    def __init__(self, folder: Path, listeners: Listeners, own_rules: Sequence[type[HouseRule]] = ()) -> None:
        self.folder, self.listeners, self.own_rules = folder, listeners, own_rules
        self.saves = Saves(folder, own_rules)
        """The event loop's connection. It never waits for a lock."""
        self.saves.wait_at_most(0)
        self.access = Access(folder)
        self.library = EncounterLibrary(folder, own_rules)
        self.odds_analyst, self.forecast_analyst = (
            BackgroundAnalyst(folder, own_rules, 0),
            BackgroundAnalyst(folder, own_rules, 10),
        )
        self.lab = Lab()
        self.watchers: list[asyncio.Event] = []
        self.opened: tuple[str, bytes] | None = None
        """The latest file of characters from the first screen, on its way to the builder."""
        # Not an LRUCache, which would count each pass over the tables as a use of them all.
        self._tables = FIFOCache[str, OpenTable](MOST_OPEN)
        self.outdated: dict[str, list[Outdated]] = {}
        """For each campaign that has a fight open, what a correction has left out of date."""
        self._checked_at: object = None
        self._checking: asyncio.Task[None] | None = None

    def connect(self) -> Saves:
        """A connection for a thread, which can afford to wait for a lock."""
        return Saves(self.folder, self.own_rules, LONGEST_WAIT)

    def table(self, name: str) -> OpenTable:
        table = self._tables.pop(name, None) or OpenTable(self, self.saves.find(name))
        self._tables[table.name] = table
        return table

    def players_table(self) -> OpenTable | None:
        name = self.access.keys.on_the_table
        try:
            return self.table(name) if name else None
        except Locked:
            raise
        except FracasError:
            return None

    def _match_saved_fights(self) -> None:
        saved = {each.name: each for each in self.saves.fights()}
        for name, table in list(self._tables.items()):
            if name in saved and saved[name].id == table.id:
                table.campaign = saved[name].campaign
            else:
                del self._tables[name]
        # A later fight may be given the name, and the players must not find themselves looking at it.
        if self.access.keys.on_the_table not in (None, *saved):
            self.access.put_on_the_table(None)

    def wake(self) -> None:
        """Every browser is sent whatever has changed for it."""
        for watcher in self.watchers:
            watcher.set()

    def notice_other_programs(self) -> None:
        """Takes in what was saved by another program, such as a terminal that plays the same fight."""
        with suppress(FracasError):
            self._match_saved_fights()
        for table in self._tables.values():
            with suppress(FracasError):
                if table.live.catch_up():
                    self.wake()

    def check_campaigns(self) -> None:
        """Updates `outdated` if the saves have changed. It may open many fights, so it uses a thread."""
        names = {table.campaign for table in self._tables.values() if table.campaign}
        if names and (self._checking is None or self._checking.done()):
            self._checking = asyncio.create_task(self._check(names))

    async def _check(self, names: set[str]) -> None:
        try:
            if (now := (names, self.saves.version())) != self._checked_at:
                self._checked_at = now
                self.outdated = await asyncio.to_thread(self._outdated_in, names)
                self.wake()
        except FracasError:
            self._checked_at = None

    def _outdated_in(self, names: set[str]) -> dict[str, list[Outdated]]:
        found = {}
        with closing(self.connect()) as saves:
            for name in names:
                with suppress(BadInput):  # The first screen says what is wrong with it.
                    found[name] = Campaign(saves, name).outdated()
        return found

    async def share(self, address: str | None) -> None:
        """Lets players connect at this address. With None, only this machine can connect."""
        if address is not None and address not in self.listeners.on_offer():
            raise BadInput(f"{address} is not this machine's address on a private network.")
        await self.listeners.close(*(each for each in self.listeners.shared_on if each != address))
        if address is not None:
            self.listeners.open(address)
        self.access.share(self.listeners.shared_on)

    def close(self) -> None:
        self.odds_analyst.close()
        self.forecast_analyst.close()
        self.lab.close()
        self.saves.close()
