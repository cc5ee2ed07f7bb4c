"""The lobby, as rows of `cards` and `card_versions`."""

import sqlite3
from collections.abc import Sequence

from cosweep.store.limits import LATE_LISTING_MS, LOBBY_GAMES
from cosweep.store.sqlite import games
from cosweep.store.sqlite.worker import Tables, reads, writes


class SqliteLobby(Tables):
    @writes
    def put(self, game: str, listing: bytes, number: int, at: int) -> None:
        late = self.db.execute(
            "SELECT 1 FROM card_versions WHERE game = ? AND number > ? AND at > ?",
            (game, number, at - LATE_LISTING_MS),
        ).fetchone()
        if late or not games.exists(self.db, game):
            return
        (top,) = self.db.execute("SELECT coalesce(max(at), 0) FROM cards").fetchone()
        add_listing(self.db, game, listing, max(at, top + 1))
        self.db.execute("REPLACE INTO card_versions VALUES (?, ?, ?)", (game, number, at))

    @writes
    def withdraw(self, game: str) -> None:
        self.db.execute("DELETE FROM cards WHERE game = ?", (game,))

    @reads
    def listings(self, wanted: Sequence[str], /) -> dict[str, bytes]:
        query = f"SELECT card FROM cards JOIN games ON id = game WHERE id = ? AND {games.ALIVE}"
        rows = {game: self.db.execute(query, (game, games.now())).fetchone() for game in wanted}
        return {game: row[0] for game, row in rows.items() if row}

    @reads
    def games(self) -> list[str]:
        rows = self.db.execute("SELECT game FROM cards ORDER BY at DESC, game DESC")
        return [game for (game,) in rows]


def add_listing(db: sqlite3.Connection, game: str, listing: bytes, at: int) -> None:
    db.execute("REPLACE INTO cards VALUES (?, ?, ?)", (game, at, listing))
    db.execute(
        "DELETE FROM cards WHERE game IN"
        " (SELECT game FROM cards ORDER BY at DESC, game DESC LIMIT -1 OFFSET ?)",
        (LOBBY_GAMES,),
    )
