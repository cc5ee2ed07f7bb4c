"""How an operator's commands reach the store."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cosweep.store import Store
from cosweep.store.errors import Locked, StoreError
from cosweep.store.opening import data_folder, open_store
from cosweep.store.sqlite.file import FILE_NAME

T = TypeVar("T")

RedisUrl = Annotated[
    str | None,
    typer.Option(
        "--redis-url", metavar="U", envvar="REDIS_URL", help="The games are in this Redis."
    ),
]
Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Without Redis, the games are in this folder."),
]


def with_store(
    redis_url: str | None,
    data: Path | None,
    work: Callable[[Store], Awaitable[T]],
    *,
    importing: bool = False,
) -> T:
    """A mistyped folder must not pass for an empty store, so only an import makes one.

    An import also needs the folder to itself: a server would sweep away a half-imported game.
    """
    folder = data_folder(data)
    if not (redis_url or importing or (folder / FILE_NAME).exists()):
        raise typer.TyperException(f"There are no games in {folder}. Give --data or --redis-url.")
    if redis_url and data:
        print("cosweep: REDIS_URL or --redis-url is set, so --data is ignored.", file=sys.stderr)

    async def run() -> T:
        store = await open_store(
            redis_url, data, expiry_seconds=None, serving=False, alone=importing
        )
        try:
            return await work(store)
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except Locked:
        raise typer.TyperException(
            f"The data folder {folder} is in use. Stop the server, and run this again."
        ) from None
    except StoreError as fault:
        raise typer.TyperException(str(fault)) from None


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
