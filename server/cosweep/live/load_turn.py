"""Decides when a game that is not in memory is loaded, and which address pays for that."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from cosweep.live.kind import BaseRoom
from cosweep.runtime.pools import Full


class LoadTurn:
    """Each address that asks for the game waits for a turn of its own, and the first one loads it.

    So an address that has used up its share cannot keep others out by asking before them.
    """

    def __init__(self, room: BaseRoom) -> None:
        self._room = room
        self._waits: dict[str, asyncio.Task[None]] = {}
        self._payer: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def ask(self, address: str) -> None:
        if not self._payer.done() and address not in self._waits:
            self._waits[address] = self._room.start(self._wait(address))

    @contextlib.asynccontextmanager
    async def taken(self) -> AsyncIterator[str]:
        """Gives the address whose turn came first. Raises `Full` once all have been refused."""
        try:
            yield await self._payer
        finally:
            while self._waits:
                self._waits.popitem()[1].cancel()

    async def _wait(self, address: str) -> None:
        quotas = self._room.services.quotas
        try:
            with await quotas.loads.acquire(address):
                await quotas.spend(address, 0)
                if not self._payer.done():
                    self._payer.set_result(address)
                    await asyncio.Future()  # holds the address's slot until `taken` ends
        except Full as refusal:
            self._waits.pop(address, None)
            if not (self._waits or self._payer.done()):
                self._payer.set_exception(refusal)
