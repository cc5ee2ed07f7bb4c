"""A finished round's review. Each part is worked out when first asked for, once for all who ask."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from cosweep.core.errors import NotFound
from cosweep.core.geometry import Size
from cosweep.protocol import encode
from cosweep.protocol.coaching import Review, ReviewedMove
from cosweep.replay.digs import grade_some, odds_before, read_digs
from cosweep.replay.records import RoundRecords
from cosweep.runtime.services import Services

MAX_CELLS = 10_000
# Of 20 analyses each. An expert round takes about four.
MAX_JOBS = 100
_ENTRY_BYTES = 512


@dataclass
class _SharedWork:
    task: asyncio.Task[bytes]
    askers: int = 0


class Reviewer:
    """For one board of the `records`, while they are being read. Its answers are JSON."""

    def __init__(self, services: Services, records: RoundRecords, team: int, address: str) -> None:
        self._services, self._records, self._team, self._address = services, records, team, address

    async def review(self) -> bytes:
        return await self._once("review", self._review)

    async def odds(self, move: int) -> bytes:
        return await self._once(move, partial(self._odds, move))

    async def _review(self) -> bytes:
        digs, solver = await self._once("digs", self._digs), self._services.solver
        rows: list[ReviewedMove] = []
        # Short jobs, so that the asker's hints and other visitors' work get their turns.
        for job in range(MAX_JOBS + 1):
            more, done = await solver.run(
                self._address, grade_some, digs, len(rows), analysing=job < MAX_JOBS
            )
            rows += more
            if done:
                break
        return encode(Review(rows))

    async def _odds(self, move: int) -> bytes:
        digs = await self._once("digs", self._digs)
        odds = await self._services.solver.run(self._address, odds_before, digs, move)
        if odds is None:
            raise NotFound("This round has no such move. Its moves are counted from 0.")
        return odds

    async def _digs(self) -> bytes:
        past, record = self._records.past, await self._records.record(self._team)
        chunks = [chunk.data async for chunk in self._records.moves(self._team)]
        board = (Size(past.rows, past.cols), past.mines, record.opening)
        return await self._services.solver.run(self._address, read_digs, *board, chunks)

    async def _once(self, part: Hashable, work: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        """The first to ask pays. Work that fails, or that nobody waits for, is forgotten."""
        cache, key = self._services.records, (self._records.key, self._team, part)
        shared: _SharedWork | None = cache.get(key)
        if shared is None:
            cache.put(key, shared := _SharedWork(asyncio.create_task(work())), 0)
        shared.askers += 1
        try:
            result = await asyncio.shield(shared.task)
        except BaseException:
            if shared.askers == 1:
                shared.task.cancel()
                cache.discard(key)
            raise
        finally:
            shared.askers -= 1
        cache.put(key, shared, len(result) + _ENTRY_BYTES)
        return result
