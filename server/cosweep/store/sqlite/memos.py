"""The memos, as rows of `memos`."""

import sqlite3
from collections.abc import Mapping

from cosweep.store.sqlite import games
from cosweep.store.sqlite.worker import Tables, reads, writes


class SqliteMemos(Tables):
    @reads
    def read(self, game: str) -> dict[str, bytes]:
        games.require(self.db, game)
        return _memos(self.db, game)

    @writes
    def update(self, game: str, changes: Mapping[str, bytes]) -> dict[str, bytes]:
        games.require(self.db, game)
        rows = [(game, name, value) for name, value in changes.items()]
        self.db.executemany("REPLACE INTO memos VALUES (?, ?, ?)", rows)
        self.db.execute("DELETE FROM memos WHERE game = ? AND value = x''", (game,))
        return _memos(self.db, game)


def _memos(db: sqlite3.Connection, game: str) -> dict[str, bytes]:
    return dict(db.execute("SELECT name, value FROM memos WHERE game = ?", (game,)))
