"""Opening the file: its format, its durability, and the lock on its folder."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from cosweep.store.errors import Locked, StoreError

FILE_NAME = "games.sqlite3"
FORMAT = 1

_LOCK_NAME = "server.lock"
_BUSY_SECONDS = 3

SCHEMA = f"""
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    expires_at INTEGER  -- Unix ms; NULL keeps the game
);
CREATE TABLE entries (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE checkpoints (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE TABLE cards (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    at INTEGER NOT NULL,
    card BLOB NOT NULL
);
CREATE INDEX cards_by_time ON cards (at, game);
PRAGMA user_version = {FORMAT};
"""

# A file of this format may lack these, and the first release overlooks them.
LATER_TABLES = """
CREATE TABLE IF NOT EXISTS card_versions (
    game TEXT PRIMARY KEY REFERENCES cards ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS chat (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    id INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    player INTEGER,  -- NULL once the line is erased
    data BLOB NOT NULL,
    PRIMARY KEY (game, id)
);
CREATE TABLE IF NOT EXISTS days (
    date TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    board BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (date, difficulty)
);
CREATE TABLE IF NOT EXISTS results (
    date TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    id TEXT NOT NULL,
    crew TEXT,  -- NULL once the result is struck
    score INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (date, difficulty, id),
    FOREIGN KEY (date, difficulty) REFERENCES days ON DELETE CASCADE
);
CREATE TABLE IF NOT EXISTS publishers (
    date TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    crew TEXT NOT NULL,
    publisher TEXT NOT NULL,
    results INTEGER NOT NULL,
    PRIMARY KEY (date, difficulty, crew, publisher),
    FOREIGN KEY (date, difficulty) REFERENCES days ON DELETE CASCADE
);
CREATE TABLE IF NOT EXISTS memos (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (game, name)
);
"""


def open_file(path: Path) -> sqlite3.Connection:
    """An operator's command may have the file open too, so a write waits a while for its turn."""
    with _opening(path, _BUSY_SECONDS) as db:
        _prepare(db, path)
    return db


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Keeps a second server out, until it is closed or its process dies.

    The lock is an empty database, since SQLite knows how to lock a file on every system.
    """
    with _opening(folder / _LOCK_NAME, 0) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    return lock


@contextlib.contextmanager
def _opening(path: Path, busy_seconds: float) -> Iterator[sqlite3.Connection]:
    """The connection stays open, unless setting it up fails."""
    try:
        _make_private(path)
        with contextlib.ExitStack() as on_failure:
            db = sqlite3.connect(path, timeout=busy_seconds, isolation_level=None)
            on_failure.callback(db.close)
            yield db
            on_failure.pop_all()
    except OSError as error:
        raise _unusable(path, error.strerror) from error
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Locked(
                f"The data folder {path.parent} is locked by another process. "
                "Stop it, choose another folder with --data, or share games through Redis."
            ) from error
        raise _unusable(path, str(error)) from error


def _make_private(path: Path) -> None:
    """The file holds keys and mines, so only its owner may read it."""
    with contextlib.suppress(FileExistsError):
        path.parent.mkdir(mode=0o700, parents=True)
    with contextlib.suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if (found == 0 and names) or (found == FORMAT and not names >= {"games", "entries"}):
        raise _unusable(path, "it is another program's database")
    if found not in (0, FORMAT):
        raise StoreError(
            f"{path} is in format {found}, and this release reads format {FORMAT}. "
            "Upgrade Cosweep, or choose another folder with --data."
        )
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
    db.execute("PRAGMA foreign_keys = ON")
    # Beginning to write finds out now if the file is read-only.
    db.executescript(f"BEGIN IMMEDIATE; {'' if found else SCHEMA} {LATER_TABLES} COMMIT;")


def _unusable(path: Path, cause: str | None) -> StoreError:
    return StoreError(f"Cannot keep games in {path}: {cause}. Choose another folder with --data.")
