"""The store's calls as SQL. These block, so they run on the worker's thread.

Each call checks before it writes, so one that is refused leaves its transaction clean.
"""

import contextlib
import sqlite3
import time

from cosweep.store.limits import LOBBY_CARDS, PAGE_BYTES, PAGE_ENTRIES
from cosweep.store.log import Diverged, Entry, Missing, Position, has_more

_END = 2**63 - 1
_ALIVE = "(expires_at IS NULL OR expires_at > ?)"
_SWEPT_AT_ONCE = 20


def _now() -> int:
    return time.time_ns() // 1_000_000


class Tables:
    def __init__(self, db: sqlite3.Connection, expiry_seconds: int) -> None:
        self._db = db
        self._expiry_ms = expiry_seconds * 1000

    def create(self, game: str, stamp: str, data: bytes) -> None:
        if self._exists(game):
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
        self._db.execute("UPDATE games SET expires_at = ? WHERE id = ?", (self._expires_at(), game))
        return [*missed, Entry(position, data)]

    def read(self, game: str, after: Position | None) -> list[Entry]:
        if after is None:
            return self.read_range(game, 1, _END)
        self._require(game, after)
        return self._page(game, after.number + 1, _END)

    def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        if not self._exists(game):
            raise Missing(game)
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
        if not self._exists(game):
            raise Missing(game)
        row = self._db.execute(
            "SELECT number, stamp, checkpoints.data FROM checkpoints"
            " JOIN entries USING (game, number, stamp) WHERE game = ?",
            (game,),
        ).fetchone()
        return Entry(Position(row[0], row[1]), row[2]) if row else None

    def advertise(self, game: str, card: bytes, at: int) -> None:
        if not self._exists(game):
            return
        self._db.execute(
            "INSERT INTO cards VALUES (?, ?, ?) ON CONFLICT (game) DO UPDATE"
            " SET at = excluded.at, card = excluded.card WHERE at <= excluded.at",
            (game, at, card),
        )
        self._db.execute(
            "DELETE FROM cards WHERE game IN"
            " (SELECT game FROM cards ORDER BY at DESC, game DESC LIMIT -1 OFFSET ?)",
            (LOBBY_CARDS,),
        )

    def lobby(self, offset: int, limit: int) -> list[bytes]:
        rows = self._db.execute(
            f"SELECT card FROM cards JOIN games ON id = game WHERE {_ALIVE}"
            " ORDER BY at DESC, game DESC LIMIT ? OFFSET ?",
            (_now(), min(limit, LOBBY_CARDS), min(offset, LOBBY_CARDS)),
        )
        return [card for (card,) in rows]

    def sweep(self) -> int:
        """Delete a few expired games, so that moves don't wait long. Returns how many."""
        return self._db.execute(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE expires_at <= ? LIMIT ?)",
            (_now(), _SWEPT_AT_ONCE),
        ).rowcount

    def ping(self) -> None:
        self._db.execute("SELECT 1 FROM games LIMIT 1").fetchall()

    def _expires_at(self) -> int | None:
        return _now() + self._expiry_ms if self._expiry_ms else None

    def _exists(self, game: str) -> bool:
        query = f"SELECT 1 FROM games WHERE id = ? AND {_ALIVE}"
        return self._db.execute(query, (game, _now())).fetchone() is not None

    def _require(self, game: str, position: Position) -> None:
        row = self._db.execute(
            "SELECT stamp FROM games LEFT JOIN entries ON game = id AND number = ?"
            f" WHERE id = ? AND {_ALIVE}",
            (position.number, game, _now()),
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
