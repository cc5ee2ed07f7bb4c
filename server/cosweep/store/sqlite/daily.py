"""The daily boards and their tables, as rows of `days` and `results`."""

import sqlite3
from collections.abc import Sequence

from cosweep.store.daily import Crew, Day, Result, Share, Standing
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
    def add(self, day: Day, result: Result, share: Share | None = None) -> bool:
        if find_board(self.db, day) is None:
            raise Missing(day.date)
        if _find_result(self.db, day, result.id):
            return True
        if share and not _spend(self.db, day, result.crew, share):
            return False
        self.db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", (*day, *result))
        self.db.execute(
            f"DELETE FROM results WHERE rowid IN (SELECT rowid {_BEST} LIMIT -1 OFFSET ?)",
            (*day, result.crew, DAILY_RESULTS),
        )
        return True

    @reads
    def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        if find_board(self.db, day) is None:
            return []
        rows = self.db.execute(f"SELECT id, crew, score, data {_BEST} LIMIT ?", (*day, crew, limit))
        return [Result(*row) for row in rows]

    @reads
    def standing(self, day: Day, result: Result) -> Standing:
        if find_board(self.db, day) is None:
            return Standing(0, None, struck=False)
        (ahead,) = self.db.execute(
            f"SELECT count(*) FROM results WHERE {OF_DAY} AND crew = ? AND (score, id) < (?, ?)",
            (*day, result.crew, result.score, result.id),
        ).fetchone()
        found = _find_result(self.db, day, result.id)
        listed = found if found and found.crew else None
        return Standing(ahead, listed, struck=found is not None and listed is None)

    @writes
    def rewrite(self, day: Day, result: Result, data: bytes) -> None:
        self.db.execute(
            f"UPDATE results SET data = ? WHERE {OF_DAY} AND id = ? AND crew = ? AND data = ?",
            (data, *day, result.id, result.crew, result.data),
        )

    @writes
    def strike(self, day: Day, results: Sequence[Result]) -> None:
        self.db.executemany(
            f"UPDATE results SET crew = NULL, data = x'' WHERE {OF_DAY} AND id = ?",
            [(*day, result.id) for result in results],
        )


def _find_result(db: sqlite3.Connection, day: Day, id: str) -> Result | None:
    """A struck one has no crew."""
    query = f"SELECT id, crew, score, data FROM results WHERE {OF_DAY} AND id = ?"
    row = db.execute(query, (*day, id)).fetchone()
    return Result(*row) if row else None


def _spend(db: sqlite3.Connection, day: Day, crew: Crew, share: Share) -> bool:
    query = """INSERT INTO publishers VALUES (?, ?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET results = results + 1 WHERE results < ?"""
    return db.execute(query, (*day, crew, *share)).rowcount == 1


def find_board(db: sqlite3.Connection, day: Day) -> bytes | None:
    query = f"SELECT board FROM days WHERE {OF_DAY} AND expires_at > ?"
    row = db.execute(query, (*day, now())).fetchone()
    return row[0] if row else None


def add_day(db: sqlite3.Connection, day: Day, board: bytes, lifetime_ms: int) -> bool:
    """False if the day has a board. Days are few, so this is also what deletes expired ones."""
    db.execute("DELETE FROM days WHERE expires_at <= ?", (now(),))
    query = "INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?)"
    return db.execute(query, (*day, board, now() + lifetime_ms)).rowcount == 1
