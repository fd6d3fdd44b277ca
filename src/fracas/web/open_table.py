"""A fight that browsers are looking at."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from fracas.play.choice_odds import ChoiceOdds, odds_of_choices
from fracas.play.forecast import Forecast, forecast
from fracas.play.journal import ROOT, Entry
from fracas.play.live import LiveFight
from fracas.play.saves import SavedFight

if TYPE_CHECKING:
    from fracas.web.room import Room

T = TypeVar("T")
ENTRIES_SHOWN = 40
SECONDS_OF_QUIET = 0.4


def _forecast(live: LiveFight) -> Forecast | None:
    return forecast(live.stages, live.now.position) if live.question else None


class OpenTable:
    def __init__(self, room: Room, saved: SavedFight) -> None:
        self.room, self.id, self.name = room, saved.id, saved.name
        self.live = room.saves.open(saved.name)
        self.odds: tuple[int, ChoiceOdds] = (-1, {})
        self.forecast: tuple[int, Forecast | None] = (-1, None)
        self.entry = lru_cache(maxsize=4 * ENTRIES_SHOWN)(self.live.journal.entry)
        self._known: dict[object, object] = {}
        self._known_at = -1
        self._looking: dict[str, asyncio.Task[None]] = {}
        opening = self.live.stages[self.live.journal.position(ROOT).roster]
        # A hero who is turned against its friends does not bring its player the foes' numbers.
        self._first_sides = {name: opening.fighters[name].side_name for name in opening.heroes}

    def side_of(self, hero: str) -> str:
        """Whose numbers this seat may see. For anyone else, the heroes' if they have but one side."""
        sides = set(self._first_sides.values())
        return self._first_sides.get(hero) or (sides.pop() if len(sides) == 1 else "")

    def recent(self) -> list[Entry]:
        def walk() -> list[Entry]:
            entries = [self.entry(self.live.head)]
            while len(entries) < ENTRIES_SHOWN and entries[-1].parent != ROOT:
                entries.append(self.entry(entries[-1].parent))
            return entries[::-1]

        return self.once("recent", walk)

    def once(self, key: object, work_out: Callable[[], T]) -> T:
        """For as long as the fight stays as it is, however many are looking."""
        if self._known_at != self.live.head:
            self._known, self._known_at = {}, self.live.head
        if key not in self._known:
            self._known[key] = work_out()
        return self._known[key]  # type: ignore[return-value]

    def look_ahead(self) -> None:
        """Has the odds and the forecast brought up to date, in the background."""
        for name, look in (("odds", self._find_odds), ("forecast", self._find_forecast)):
            if name not in self._looking or self._looking[name].done():
                self._looking[name] = asyncio.create_task(look())

    async def _find_odds(self) -> None:
        while (head := self.live.head) != self.odds[0]:
            self.odds = head, await self.room.odds_seer.look(self.name, self.id, head, odds_of_choices) or {}
            self.room.wake()

    async def _find_forecast(self) -> None:
        while (head := self.live.head) != self.forecast[0]:
            await asyncio.sleep(SECONDS_OF_QUIET)
            if head == self.live.head:
                found = await self.room.forecast_seer.look(self.name, self.id, head, _forecast)
                self.forecast = head, found or self.forecast[1]
                self.room.wake()
