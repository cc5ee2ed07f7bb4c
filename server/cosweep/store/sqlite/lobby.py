"""The lobby, as rows of `cards`."""

from cosweep.store.limits import LOBBY_GAMES
from cosweep.store.sqlite import games
from cosweep.store.sqlite.worker import Tables, reads, writes


class SqliteLobby(Tables):
    @writes
    def put(self, game: str, listing: bytes, at: int) -> None:
        if not games.exists(self.db, game):
            return
        self.db.execute(
            "INSERT INTO cards VALUES (?, ?, ?) ON CONFLICT (game) DO UPDATE"
            " SET at = excluded.at, card = excluded.card WHERE at <= excluded.at",
            (game, at, listing),
        )
        self.db.execute(
            "DELETE FROM cards WHERE game IN"
            " (SELECT game FROM cards ORDER BY at DESC, game DESC LIMIT -1 OFFSET ?)",
            (LOBBY_GAMES,),
        )

    @reads
    def page(self, offset: int, limit: int) -> list[bytes]:
        rows = self.db.execute(
            f"SELECT card FROM cards JOIN games ON id = game WHERE {games.ALIVE}"
            " ORDER BY at DESC, game DESC LIMIT ? OFFSET ?",
            (games.now(), min(limit, LOBBY_GAMES), min(offset, LOBBY_GAMES)),
        )
        return [listing for (listing,) in rows]
