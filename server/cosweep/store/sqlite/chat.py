"""The chats, as rows of `chat`."""

import sqlite3

from cosweep.store.chat import Line
from cosweep.store.limits import CHAT_LINES
from cosweep.store.sqlite import games
from cosweep.store.sqlite.worker import Tables, reads, writes


class SqliteChat(Tables):
    @writes
    def append(self, game: str, stamp: str, player: int, data: bytes) -> int:
        games.require(self.db, game)
        stamps = dict(
            self.db.execute("SELECT stamp, id FROM chat WHERE game = ? ORDER BY id", (game,))
        )
        if stamp in stamps:
            return int(stamps[stamp])
        line: int = max(stamps.values(), default=0) + 1
        self.db.execute(
            "INSERT INTO chat VALUES (?, ?, ?, ?, ?)", (game, line, stamp, player, data)
        )
        self.db.execute("DELETE FROM chat WHERE game = ? AND id <= ?", (game, line - CHAT_LINES))
        return line

    @reads
    def read(self, game: str, after: int = 0) -> list[Line]:
        games.require(self.db, game)
        return shown_lines(self.db, game, after)

    @writes
    def erase(self, game: str, player: int) -> None:
        games.require(self.db, game)
        self.db.execute(
            "UPDATE chat SET player = NULL, data = x'' WHERE game = ? AND player = ?",
            (game, player),
        )


def shown_lines(db: sqlite3.Connection, game: str, after: int) -> list[Line]:
    rows = db.execute(
        "SELECT id, player, data FROM chat"
        " WHERE game = ? AND id > ? AND player IS NOT NULL ORDER BY id",
        (game, after),
    )
    return [Line(*row) for row in rows]
