"""The store that needs no set-up."""

import asyncio
import contextlib
from pathlib import Path
from typing import Self

from cosweep.store.log import Entry, Listener, Position, Unavailable
from cosweep.store.sqlite.file import FILE_NAME
from cosweep.store.sqlite.tables import Tables
from cosweep.store.sqlite.worker import Worker

_SWEEP_SECONDS = 3600


class SqliteStore:
    """A `Store` in one locked file. No other process can write to it, so there is no news."""

    kind = "sqlite"

    def __init__(self, path: Path, worker: Worker, expiry_seconds: int) -> None:
        self.description = f"SQLite at {path}"
        self._worker = worker
        self._tables = Tables(worker.db, expiry_seconds)
        self._sweeping = asyncio.create_task(self._sweep())

    @classmethod
    async def open(cls, folder: Path, expiry_seconds: int) -> Self:
        path = folder.expanduser().absolute() / FILE_NAME
        return cls(path, await Worker.open(path), expiry_seconds)

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        await self._worker.write(lambda: self._tables.create(game, stamp, data))

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        return await self._worker.write(lambda: self._tables.append(game, after, stamp, data))

    async def read(self, game: str, after: Position | None) -> list[Entry]:
        return await self._worker.read(lambda: self._tables.read(game, after))

    async def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        return await self._worker.read(lambda: self._tables.read_range(game, first, last))

    async def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        await self._worker.write(lambda: self._tables.save_checkpoint(game, at, data, keep_from))

    async def load_checkpoint(self, game: str) -> Entry | None:
        return await self._worker.read(lambda: self._tables.load_checkpoint(game))

    async def subscribe(self, game: str, listener: Listener) -> None:
        listener.on_gap()

    def unsubscribe(self, game: str, listener: Listener) -> None:
        """No listener was kept."""

    def publish(self, game: str, note: bytes) -> None:
        """There is no other process to tell."""

    async def advertise(self, game: str, card: bytes, at: int) -> None:
        await self._worker.write(lambda: self._tables.advertise(game, card, at))

    async def lobby(self, offset: int, limit: int) -> list[bytes]:
        return await self._worker.read(lambda: self._tables.lobby(offset, limit))

    async def ping(self) -> None:
        await self._worker.read(self._tables.ping)

    async def close(self) -> None:
        self._sweeping.cancel()
        await self._worker.close()

    async def _sweep(self) -> None:
        """Every call already overlooks expired games; this frees their space."""
        while True:
            with contextlib.suppress(Unavailable):
                while await self._worker.write(self._tables.sweep):
                    pass
            await asyncio.sleep(_SWEEP_SECONDS)
