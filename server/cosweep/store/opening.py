"""Choosing a store."""

from pathlib import Path

import platformdirs

from cosweep.store import Store
from cosweep.store.redis.store import RedisStore
from cosweep.store.sqlite.store import SqliteStore


async def open_store(redis_url: str | None, data: Path | None, *, expiry_seconds: int) -> Store:
    """Redis if there is a URL, else SQLite in `data` or the user's data folder.

    A game expires `expiry_seconds` after its last entry; 0 keeps it. Raises `StoreError`.
    """
    if redis_url:
        return await RedisStore.open(redis_url, expiry_seconds)
    folder = data or platformdirs.user_data_path("cosweep", appauthor=False)
    return await SqliteStore.open(folder, expiry_seconds)
