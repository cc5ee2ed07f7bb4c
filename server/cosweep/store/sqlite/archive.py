"""Whole games and days in SQLite."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

from cosweep.store.archive import DayDump, GameDump, Listed
from cosweep.store.daily import Day, Result
from cosweep.store.errors import Missing
from cosweep.store.log import WORLD_LOG, Entry, Position
from cosweep.store.sqlite import games
from cosweep.store.sqlite.chat import shown_lines
from cosweep.store.sqlite.daily import OF_DAY, add_day, find_board
from cosweep.store.sqlite.lobby import add_listing
from cosweep.store.sqlite.log import BlockingLog
from cosweep.store.sqlite.worker import Tables, reads, writes

_IDS_AT_ONCE = 1000
_LAST = "SELECT number, stamp FROM entries WHERE game = ? ORDER BY number DESC LIMIT 1"


class SqliteArchive(Tables):
    async def games(self) -> AsyncIterator[str]:
        ids = [""]
        while ids := await self._ids_after(ids[-1]):
            for game in ids:
                if game != WORLD_LOG:
                    yield game

    @reads
    def dump_game(self, game: str) -> GameDump:
        def row(query: str) -> tuple[Any, ...]:
            return self.db.execute(query, (game,)).fetchone() or ()

        checkpoint = BlockingLog(self.db, 0).load_checkpoint(game)
        (expires_at,) = row("SELECT expires_at FROM games WHERE id = ?")
        last = row(_LAST)
        listed = row("SELECT at, card FROM cards WHERE game = ?")
        return GameDump(
            id=game,
            lifetime_ms=None if expires_at is None else max(expires_at - games.now(), 1),
            first=row("SELECT min(number) FROM entries WHERE game = ?")[0],
            last=Position(*last),
            checkpoint=checkpoint,
            chat=shown_lines(self.db, game, 0),
            last_line=row("SELECT coalesce(max(id), 0) FROM chat WHERE game = ?")[0],
            listed=Listed(*listed) if listed else None,
        )

    async def restore_game(
        self, dump: GameDump, pages: Iterable[list[Entry]], over: Position | None = None
    ) -> bool:
        """The game counts as expired until its last row is in, so a part of one is swept away."""
        if not await self._begin(dump.id, over):
            return False
        for page in pages:
            await self._add_entries(dump.id, page)
        await self._finish(dump)
        return True

    @writes
    def delete_game(self, game: str) -> None:
        games.require(self.db, game)
        self.db.execute("DELETE FROM games WHERE id = ?", (game,))

    async def days(self) -> AsyncIterator[Day]:
        query = "SELECT date, difficulty FROM days"
        for row in await self.worker.read(lambda: self.db.execute(query).fetchall()):
            yield Day(*row)

    @reads
    def dump_day(self, day: Day) -> DayDump:
        if (board := find_board(self.db, day)) is None:
            raise Missing(day.date)
        (expires_at,) = self.db.execute(
            f"SELECT expires_at FROM days WHERE {OF_DAY}", day
        ).fetchone()
        query = f"SELECT id, crew, score, data FROM results WHERE {OF_DAY} ORDER BY crew, score, id"
        rows = self.db.execute(query, day).fetchall()
        results = [Result(*row) for row in rows if row[1] is not None]
        struck = sorted(row[0] for row in rows if row[1] is None)
        return DayDump(day, max(expires_at - games.now(), 1), board, results, struck)

    @writes
    def restore_day(self, dump: DayDump) -> bool:
        if not add_day(self.db, dump.day, dump.board, dump.lifetime_ms):
            return False
        rows = [*dump.results, *((name, None, 0, b"") for name in dump.struck)]
        self.db.executemany(
            "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)",
            [(*dump.day, *row) for row in rows],
        )
        return True

    @reads
    def _ids_after(self, game: str) -> list[str]:
        query = f"SELECT id FROM games WHERE id > ? AND {games.ALIVE} ORDER BY id LIMIT ?"
        return [row[0] for row in self.db.execute(query, (game, games.now(), _IDS_AT_ONCE))]

    @writes
    def _begin(self, game: str, over: Position | None) -> bool:
        if games.exists(self.db, game) and self.db.execute(_LAST, (game,)).fetchone() != over:
            return False
        self.db.execute("DELETE FROM games WHERE id = ?", (game,))
        self.db.execute("INSERT INTO games VALUES (?, 0)", (game,))
        return True

    @writes
    def _add_entries(self, game: str, page: list[Entry]) -> None:
        rows = ((game, *position, data) for position, data in page)
        self.db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)

    @writes
    def _finish(self, dump: GameDump) -> None:
        game = dump.id
        if dump.checkpoint:
            position, data = dump.checkpoint
            self.db.execute("INSERT INTO checkpoints VALUES (?, ?, ?, ?)", (game, *position, data))
        # An erased last line still holds its id.
        erased = [(dump.last_line, None, b"")] if dump.last_line else []
        self.db.executemany(
            "INSERT OR IGNORE INTO chat VALUES (?, ?, '', ?, ?)",
            [(game, *line) for line in (*dump.chat, *erased)],
        )
        if dump.listed:
            add_listing(self.db, game, dump.listed.listing, dump.listed.rank)
        expires_at = None if dump.lifetime_ms is None else games.now() + dump.lifetime_ms
        self.db.execute("UPDATE games SET expires_at = ? WHERE id = ?", (expires_at, game))
