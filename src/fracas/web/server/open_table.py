"""A fight that browsers are looking at."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fracas.play.live import LiveFight
from fracas.play.storage.saves import SavedFight
from fracas.play.views.choice_odds import ChoiceOdds, odds_of_choices
from fracas.play.views.forecast import MOST_FIGHTS, Forecast, forecast

if TYPE_CHECKING:
    from fracas.web.server.state import ServerState

T = TypeVar("T")
# The seconds that odds and other windows wait after a change, so that the GM's screen is drawn first.
GMS_HEAD_START = 0.1
# A forecast waits for this long a pause in play.
SECONDS_OF_QUIET = 0.4
# A forecast is shown once it has the first number of fights. It is refined until it has the second.
FEWEST_FIGHTS, ENOUGH_FIGHTS = 30, 2000
MOST_BATCHES = 40


def _forecast(live: LiveFight, batch: int) -> Forecast | None:
    return forecast(live.stages, live.now.position, seed=batch * MOST_FIGHTS) if live.question else None


class OpenTable:
    """A live fight, with its latest odds and forecast, and what has been drawn of it."""

    def __init__(self, server: ServerState, saved: SavedFight) -> None:
        self.server, self.id, self.name = server, saved.id, saved.name
        self.campaign = saved.campaign
        self.live = server.saves.open(saved)
        self.odds: tuple[int, ChoiceOdds] = (-1, {})
        self.forecast: tuple[int, Forecast | None] = (-1, None)
        self._known: dict[object, object] = {}
        self._known_at = self._forecast_for = -1
        self._looking: dict[str, asyncio.Task[None]] = {}

    def once(self, key: object, work_out: Callable[[], T]) -> T:
        """Caches a result until the fight changes, so that all the browsers share one."""
        if self._known_at != self.live.head:
            self._known, self._known_at = {}, self.live.head
        if key not in self._known:
            self._known[key] = work_out()
        return self._known[key]  # type: ignore[return-value]

    def look_ahead(self) -> None:
        """Starts bringing the odds and the forecast up to date, in the background."""
        for name, look in (("odds", self._find_odds), ("forecast", self._find_forecast)):
            if name not in self._looking or self._looking[name].done():
                self._looking[name] = asyncio.create_task(look())

    async def _find_odds(self) -> None:
        while (head := self.live.head) != self.odds[0]:
            self.odds = head, (known := ChoiceOdds())
            await asyncio.sleep(GMS_HEAD_START)
            while head == self.live.head and (
                more := await self.server.odds_analyst.look(
                    self.name, self.id, head, partial(odds_of_choices, known=set(known))
                )
            ):
                known |= more
                self.server.wake()

    async def _find_forecast(self) -> None:
        while (head := self.live.head) != self._forecast_for and self.server.watchers:
            await asyncio.sleep(SECONDS_OF_QUIET)
            await self._refine_forecast(head)

    async def _refine_forecast(self, head: int) -> None:
        so_far = None
        for batch in range(MOST_BATCHES):
            if head != self.live.head or not self.server.watchers:
                return
            more = await self.server.forecast_analyst.look(
                self.name, self.id, head, partial(_forecast, batch=batch)
            )
            if more is None:
                break
            so_far = more if so_far is None else so_far.plus(more)
            if so_far.fights >= FEWEST_FIGHTS or batch == MOST_BATCHES - 1:
                self.forecast = head, so_far
                self.server.wake()
            if so_far.fights >= ENOUGH_FIGHTS:
                break
        self._forecast_for = head
