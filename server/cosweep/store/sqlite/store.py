"""The store that needs no set-up."""

import asyncio
import contextlib
import sqlite3
from pathlib import Path
from typing import Self

from cosweep.store.archive import Archive
from cosweep.store.bus import Bus, Listener
from cosweep.store.chat import Chat
from cosweep.store.daily import Daily
from cosweep.store.errors import Unavailable
from cosweep.store.lobby import Lobby
from cosweep.store.log import Log
from cosweep.store.memos import Memos
from cosweep.store.sqlite import games
from cosweep.store.sqlite.archive import SqliteArchive
from cosweep.store.sqlite.chat import SqliteChat
from cosweep.store.sqlite.daily import SqliteDaily
from cosweep.store.sqlite.file import FILE_NAME, lock_folder
from cosweep.store.sqlite.lobby import SqliteLobby
from cosweep.store.sqlite.log import SqliteLog
from cosweep.store.sqlite.memos import SqliteMemos
from cosweep.store.sqlite.worker import Worker

_SWEEP_SECONDS = 3600


class NullBus:
    """The `Bus` of a lone server. It finds an operator's changes when it next reads a log."""

    async def subscribe(self, game: str, listener: Listener) -> None:
        listener.on_gap()

    def unsubscribe(self, game: str, listener: Listener) -> None:
        pass

    def send_note(self, game: str, topic: str, note: bytes) -> None:
        pass


class SqliteStore:
    """A `Store` in one file."""

    kind = "sqlite"

    def __init__(
        self,
        path: Path,
        worker: Worker,
        lock: sqlite3.Connection | None,
        expiry_seconds: int | None,
        serving: bool,
    ) -> None:
        self.description = f"SQLite at {path}"
        self.log: Log = SqliteLog(worker, expiry_seconds)
        self.bus: Bus = NullBus()
        self.lobby: Lobby = SqliteLobby(worker)
        self.chat: Chat = SqliteChat(worker)
        self.memos: Memos = SqliteMemos(worker)
        self.daily: Daily = SqliteDaily(worker)
        self.archive: Archive = SqliteArchive(worker)
        self._worker = worker
        self._lock = lock
        self._sweeping = asyncio.create_task(self._sweep()) if serving else None

    @classmethod
    async def open(
        cls, folder: Path, expiry_seconds: int | None, serving: bool, alone: bool
    ) -> Self:
        path = folder / FILE_NAME
        lock = lock_folder(folder) if serving or alone else None
        try:
            return cls(path, await Worker.open(path), lock, expiry_seconds, serving)
        except BaseException:
            if lock:
                lock.close()
            raise

    async def ping(self) -> None:
        await self._worker.read(lambda: games.exists(self._worker.db, ""))

    async def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
        await self._worker.close()
        if self._lock:
            self._lock.close()

    async def _sweep(self) -> None:
        """Every call already overlooks what has expired; this frees its space."""
        while True:
            with contextlib.suppress(Unavailable):
                while await self._worker.write(lambda: games.sweep(self._worker.db)):
                    pass
            await asyncio.sleep(_SWEEP_SECONDS)
