"""Choosing a store."""

from pathlib import Path

import platformdirs

from cosweep.store import Store
from cosweep.store.redis.store import RedisStore
from cosweep.store.sqlite.store import SqliteStore


async def open_store(
    redis_url: str | None,
    data: Path | None,
    *,
    expiry_seconds: int | None,
    serving: bool = True,
    alone: bool = False,
) -> Store:
    """Redis if there is a URL, else SQLite in `data_folder(data)`. Raises `StoreError`.

    A game expires `expiry_seconds` after its last entry; 0 keeps it, and None leaves each game the
    time that it has. Only a store that is `serving` logs Redis's faults, and sweeps SQLite.
    Of those that are `serving` or must be `alone`, one at a time may have a SQLite folder.
    """
    if redis_url:
        return await RedisStore.open(redis_url, expiry_seconds, serving)
    return await SqliteStore.open(data_folder(data), expiry_seconds, serving, alone)


def data_folder(data: Path | None) -> Path:
    folder = data or platformdirs.user_data_path("cosweep", appauthor=False)
    return folder.expanduser().absolute()
