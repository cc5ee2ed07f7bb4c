"""The daily boards and their tables, as rows of `days` and `results`."""

import sqlite3
from collections.abc import Sequence

from cosweep.store.daily import Crew, Day, Result
from cosweep.store.errors import Missing
from cosweep.store.limits import DAILY_RESULTS
from cosweep.store.sqlite.games import now
from cosweep.store.sqlite.worker import Tables, reads, writes

OF_DAY = "date = ? AND difficulty = ?"
_BEST = f"FROM results WHERE {OF_DAY} AND crew = ? ORDER BY score, id"


class SqliteDaily(Tables):
    @reads
    def board(self, day: Day) -> bytes | None:
        return find_board(self.db, day)

    @writes
    def deal(self, day: Day, board: bytes, lifetime_ms: int) -> bytes:
        add_day(self.db, day, board, lifetime_ms)
        return find_board(self.db, day) or board

    @writes
    def add(self, day: Day, result: Result) -> None:
        if find_board(self.db, day) is None:
            raise Missing(day.date)
        self.db.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", (*day, *result))
        self.db.execute(
            f"DELETE FROM results WHERE rowid IN (SELECT rowid {_BEST} LIMIT -1 OFFSET ?)",
            (*day, result.crew, DAILY_RESULTS),
        )

    @reads
    def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        if find_board(self.db, day) is None:
            return []
        rows = self.db.execute(f"SELECT id, crew, score, data {_BEST} LIMIT ?", (*day, crew, limit))
        return [Result(*row) for row in rows]

    @writes
    def strike(self, day: Day, results: Sequence[Result]) -> None:
        self.db.executemany(
            f"UPDATE results SET crew = NULL, data = x'' WHERE {OF_DAY} AND id = ?",
            [(*day, result.id) for result in results],
        )


def find_board(db: sqlite3.Connection, day: Day) -> bytes | None:
    query = f"SELECT board FROM days WHERE {OF_DAY} AND expires_at > ?"
    row = db.execute(query, (*day, now())).fetchone()
    return row[0] if row else None


def add_day(db: sqlite3.Connection, day: Day, board: bytes, lifetime_ms: int) -> bool:
    """False if the day has a board. Days are few, so this is also what deletes expired ones."""
    db.execute("DELETE FROM days WHERE expires_at <= ?", (now(),))
    query = "INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?)"
    return db.execute(query, (*day, board, now() + lifetime_ms)).rowcount == 1
