"""Draws a round's mines. They go into the log themselves, never as a seed."""

import asyncio
import os
import secrets
from typing import NamedTuple

from cosweep.core.errors import Refusal
from cosweep.core.geometry import Cell
from cosweep.core.minefield import Minefield
from cosweep.core.placement import Placement, RandomPlacement, SeededPlacement
from cosweep.live import daily
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.inbox import NotReady
from cosweep.runtime import costs
from cosweep.solver import NoGuessPlacement
from cosweep.store.daily import Day

# Laying more cells than this takes over a millisecond, which other games should not wait for.
_THREAD_CELLS = 20_000


class _Search(NamedTuple):
    """The search for a no-guess board that opens at `first`."""

    deal: str
    first: Cell
    asker: Connection
    task: asyncio.Task[bytes | Refusal]


class MineLayer(Feature):
    _search: _Search | None = None

    async def draw(self, first: Cell, asker: Connection) -> bytes | None:
        """The packed mines for a first reveal, or None where the round's opening has fixed them.

        A no-guess board can take seconds, so this raises `NotReady` until it is found. It raises
        `NoBoard` if there is none, and `RateLimited` if the solver is busy.
        """
        state = self.room.state
        settings, size = state.opening.settings, state.round.size
        fixed = state.fixed_mines is not None
        found = self._found(first, asker) if settings.no_guess and not fixed else None
        purpose = state.deal, first
        self.room.shares.pay(asker, purpose, costs.deal(state), costs.stored_mines(state))
        self._give_up()
        if fixed or found:
            return found
        placement: Placement = RandomPlacement(os.urandom)
        if settings.seed is not None:
            placement = SeededPlacement(settings.seed, state.opening.round)
        order = (size, settings.mines, first, settings.first_click)
        if size.cells > _THREAD_CELLS:
            return (await asyncio.to_thread(placement.lay, *order)).pack()
        return placement.lay(*order).pack()

    def on_reset(self) -> None:
        self._give_up()

    def _give_up(self) -> None:
        if self._search is not None:
            self._search.task.cancel()
            self._search = None

    def _found(self, first: Cell, asker: Connection) -> bytes:
        search, self._search, deal = self._search, None, self.room.state.deal
        if search is None or (search.task.done() and (search.deal, search.first) != (deal, first)):
            search = _Search(deal, first, asker, self.room.start(self._find(first, asker)))
        if not search.task.done():
            self._search = search
            raise NotReady(search.task)
        found = search.task.result()
        if isinstance(found, Refusal):
            raise found
        self._search = search  # The asker may yet have to wait for a turn, and ask again.
        return found

    async def _find(self, first: Cell, asker: Connection) -> bytes | Refusal:
        opening, size = self.room.state.opening, self.room.state.round.size
        settings, presence = opening.settings, self.room.presence
        services, date = self.room.services, self.room.state.mode.settings.date
        logic = self.room.state.logic

        async def search() -> Minefield:
            seed = secrets.randbits(128) if settings.seed is None else settings.seed
            lay = NoGuessPlacement(seed, opening.round, logic).lay
            order = (size, settings.mines, first, settings.first_click)
            return await services.solver.run(self.room.shares.payer(asker), lay, *order)

        presence.prepare(True)
        try:
            if date is not None:
                return await daily.deal(services.store, Day(date, str(settings.difficulty)), search)
            return (await search()).pack()
        except Refusal as refusal:
            return refusal
        finally:
            presence.prepare(False)
