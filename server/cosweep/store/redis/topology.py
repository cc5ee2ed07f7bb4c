"""Which node holds a key. `sentinel.py` and `cluster.py` follow nodes that move."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cosweep.store.redis.address import Endpoint

T = TypeVar("T")

_REFRESH_SECONDS = 1.0


class Topology:
    """One node that never moves."""

    def __init__(self, *primaries: Endpoint) -> None:
        self.primaries = list(primaries)
        self._announced = asyncio.Event()

    def describe(self) -> str:
        return f"Redis at {self.primaries[0]}"

    def owner(self, tag: bytes) -> Endpoint:
        """The primary for the keys with this hash tag."""
        return self.primaries[0]

    async def until_refresh_is_due(self) -> None:
        """That is each second, and at once when a change has been announced."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_REFRESH_SECONDS):
                await self._announced.wait()
        self._announced.clear()

    async def refresh(self) -> None:
        """Ask again where the primaries are."""

    async def close(self) -> None:
        """Let go of any connections of the topology's own."""


async def ask_all(nodes: list[Endpoint], ask: Callable[[Endpoint], Awaitable[T]]) -> list[T]:
    """The answers of the nodes that gave one. If none did, the first failure is raised."""
    outcomes = await asyncio.gather(*map(ask, nodes), return_exceptions=True)
    failures = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    if len(failures) == len(outcomes):
        raise failures[0]
    return [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]
