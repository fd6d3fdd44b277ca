"""All that one server holds: the saves, the links, and the fights that are open."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import BadInput, FracasError
from fracas.files.shelf import Shelf
from fracas.play.saves import Saves
from fracas.web.access import Access
from fracas.web.doors import Doors
from fracas.web.experiments import Lab
from fracas.web.open_table import OpenTable
from fracas.web.seer import Seer

MOST_OPEN = 6


class Room:
    def __init__(self, folder: Path, doors: Doors, own_rules: Sequence[type[HouseRule]] = ()) -> None:
        self.folder, self.doors, self.own_rules = folder, doors, own_rules
        self.saves = Saves(folder, own_rules)
        self.access = Access(folder)
        self.shelf = Shelf(folder, own_rules)
        self.odds_seer, self.forecast_seer = Seer(folder, own_rules, 0), Seer(folder, own_rules, 10)
        self.lab = Lab()
        self.watchers: list[asyncio.Event] = []
        self.opened: tuple[str, bytes] | None = None
        """The latest file of characters from the first screen, on its way to the builder."""
        self._tables: dict[str, OpenTable] = {}

    def table(self, name: str) -> OpenTable:
        table = self._tables.pop(name, None) or OpenTable(self, self.saves.find(name))
        self._tables = dict(list(self._tables.items())[1 - MOST_OPEN :]) | {table.name: table}
        return table

    def players_table(self) -> OpenTable | None:
        with suppress(FracasError):
            if name := self.access.keys.on_the_table:
                return self.table(name)
        return None

    def forget_deleted(self) -> None:
        saved = {each.name: each.id for each in self.saves.fights()}
        self._tables = {name: table for name, table in self._tables.items() if saved.get(name) == table.id}
        # A later fight may be given the name, and the players must not find themselves looking at it.
        if self.access.keys.on_the_table not in (None, *saved):
            self.access.put_on_the_table(None)

    def wake(self) -> None:
        """Every browser is sent whatever has changed for it."""
        for watcher in self.watchers:
            watcher.set()

    def notice_other_programs(self) -> None:
        """A fight can be played in a terminal at the same time."""
        with suppress(FracasError):
            self.forget_deleted()
            if [table for table in self._tables.values() if table.live.catch_up()]:
                self.wake()

    async def share(self, address: str | None) -> None:
        """With None, only this machine can connect."""
        if address is not None and address not in self.doors.on_offer():
            raise BadInput(f"{address} is not this machine's address on a private network.")
        await self.doors.close(*(each for each in self.doors.shared_on if each != address))
        if address is not None:
            self.doors.open(address)
        self.access.share(self.doors.shared_on)

    def close(self) -> None:
        self.odds_seer.close()
        self.forecast_seer.close()
        self.lab.close()
        self.saves.close()
