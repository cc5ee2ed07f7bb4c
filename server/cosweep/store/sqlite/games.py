"""The table of games, on which a game's other rows hang. These calls block."""

import sqlite3
import time

from cosweep.store.errors import Missing

ALIVE = "(expires_at IS NULL OR expires_at > ?)"
_SWEPT_AT_ONCE = 20


def now() -> int:
    return time.time_ns() // 1_000_000


def exists(db: sqlite3.Connection, game: str) -> bool:
    query = f"SELECT 1 FROM games WHERE id = ? AND {ALIVE}"
    return db.execute(query, (game, now())).fetchone() is not None


def require(db: sqlite3.Connection, game: str) -> None:
    if not exists(db, game):
        raise Missing(game)


def sweep(db: sqlite3.Connection) -> int:
    """Delete a few expired games, so that moves don't wait long. Returns how many."""
    return db.execute(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE expires_at <= ? LIMIT ?)",
        (now(), _SWEPT_AT_ONCE),
    ).rowcount
