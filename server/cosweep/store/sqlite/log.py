"""The logs, as rows of `entries` and `checkpoints`."""

import contextlib
import sqlite3

from cosweep.store.errors import Diverged, Missing
from cosweep.store.limits import PAGE_BYTES, PAGE_ENTRIES
from cosweep.store.log import Entry, Position, has_more
from cosweep.store.sqlite import games
from cosweep.store.sqlite.worker import Worker

_END = 2**63 - 1


class SqliteLog:
    """A `Log` that runs `BlockingLog` on the worker's thread."""

    def __init__(self, worker: Worker, expiry_seconds: int | None) -> None:
        self._worker = worker
        self._log = BlockingLog(worker.db, expiry_seconds)

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        await self._worker.write(lambda: self._log.create(game, stamp, data))

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        return await self._worker.write(lambda: self._log.append(game, after, stamp, data))

    async def read(self, game: str, after: Position | None) -> list[Entry]:
        return await self._worker.read(lambda: self._log.read(game, after))

    async def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        return await self._worker.read(lambda: self._log.read_range(game, first, last))

    async def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        await self._worker.write(lambda: self._log.save_checkpoint(game, at, data, keep_from))

    async def load_checkpoint(self, game: str) -> Entry | None:
        return await self._worker.read(lambda: self._log.load_checkpoint(game))


class BlockingLog:
    """The calls of `Log` as SQL. Each checks before it writes, so a refusal changes nothing."""

    def __init__(self, db: sqlite3.Connection, expiry_seconds: int | None) -> None:
        self._db = db
        self._expiry_seconds = expiry_seconds

    def create(self, game: str, stamp: str, data: bytes) -> None:
        if games.exists(self._db, game):
            self._require(game, Position(1, stamp))
            return
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))
        self._db.execute("INSERT INTO games VALUES (?, ?)", (game, self._expires_at()))
        self._db.execute("INSERT INTO entries VALUES (?, 1, ?, ?)", (game, stamp, data))

    def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        self._require(game, after)
        missed = self._page(game, after.number + 1, _END)
        position = Position(after.number + len(missed) + 1, stamp)
        for index, entry in enumerate(missed):
            if entry.position.write == position.write:
                return missed[: index + 1]
        if has_more(missed):
            return missed
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (game, *position, data))
        if self._expiry_seconds is not None:
            self._db.execute(
                "UPDATE games SET expires_at = ? WHERE id = ?", (self._expires_at(), game)
            )
        return [*missed, Entry(position, data)]

    def read(self, game: str, after: Position | None) -> list[Entry]:
        if after is None:
            return self.read_range(game, 1, _END)
        self._require(game, after)
        return self._page(game, after.number + 1, _END)

    def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        games.require(self._db, game)
        return self._page(game, first, last)

    def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        self._require(game, at)
        self._db.execute(
            "INSERT INTO checkpoints VALUES (?, ?, ?, ?) ON CONFLICT (game) DO UPDATE"
            " SET number = excluded.number, stamp = excluded.stamp, data = excluded.data"
            " WHERE number <= excluded.number",
            (game, *at, data),
        )
        self._db.execute(
            "DELETE FROM entries WHERE game = ? AND number < ?", (game, min(keep_from, at.number))
        )

    def load_checkpoint(self, game: str) -> Entry | None:
        games.require(self._db, game)
        row = self._db.execute(
            "SELECT number, stamp, checkpoints.data FROM checkpoints"
            " JOIN entries USING (game, number, stamp) WHERE game = ?",
            (game,),
        ).fetchone()
        return Entry(Position(row[0], row[1]), row[2]) if row else None

    def _expires_at(self) -> int | None:
        return games.now() + 1000 * self._expiry_seconds if self._expiry_seconds else None

    def _require(self, game: str, position: Position) -> None:
        row = self._db.execute(
            "SELECT stamp FROM games LEFT JOIN entries ON game = id AND number = ?"
            f" WHERE id = ? AND {games.ALIVE}",
            (position.number, game, games.now()),
        ).fetchone()
        if row is None:
            raise Missing(game)
        if row[0] != position.stamp:
            raise Diverged(game)

    def _page(self, game: str, first: int, last: int) -> list[Entry]:
        rows = self._db.execute(
            "SELECT number, stamp, data FROM entries"
            " WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
            (game, first, last),
        )
        page: list[Entry] = []
        size = 0
        with contextlib.closing(rows):
            for number, stamp, data in rows:
                page.append(Entry(Position(number, stamp), data))
                size += len(data)
                if len(page) == PAGE_ENTRIES or size >= PAGE_BYTES:
                    break
        return page
