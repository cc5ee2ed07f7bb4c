"""Riding out a store that is away for a moment."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cosweep.store.errors import Unavailable

PATIENCE_SECONDS = 5.0
_RETRY_SECONDS = 0.1

T = TypeVar("T")


async def with_retry(call: Callable[[], Awaitable[T]]) -> T:
    """Repeat a store call until it works, or raise `Unavailable` when patience runs out."""
    began = time.monotonic()
    try:
        return await call()
    except Unavailable as error:
        failure = error
    return await keep_trying(call, failure, began)


async def keep_trying(call: Callable[[], Awaitable[T]], failure: Unavailable, began: float) -> T:
    """The rest of `with_retry`, for a caller that has made the first try itself."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS - (time.monotonic() - began)):
            while True:
                await asyncio.sleep(_RETRY_SECONDS)
                try:
                    return await call()
                except Unavailable as error:
                    failure = error
    except TimeoutError:
        raise failure from None
