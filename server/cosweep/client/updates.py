"""Telling readers that the mirror has changed, in bounded memory."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Literal
from weakref import WeakSet

from cosweep.client.errors import ClientError
from cosweep.protocol import Run

MAX_BACKLOG = 64


@dataclass(frozen=True, slots=True)
class Update:
    """Something that happened. The mirror shows it already, and perhaps later things too.

    After a `snapshot` anything may differ. A `diff` has runs of `cells`, and `by` lists the
    players whose moves they were. `disconnected` lasts until the next `snapshot`.
    """

    kind: Literal["snapshot", "diff", "presence", "disconnected"]
    cells: Sequence[Run] = ()
    by: Sequence[int] = ()


class _Reader:
    def __init__(self) -> None:
        self.backlog = deque([Update("snapshot")])
        self.woken = asyncio.Event()


class UpdateStream:
    """Gives each reader every update, or one `snapshot` in place of those that it fell behind."""

    def __init__(self) -> None:
        self._readers: WeakSet[_Reader] = WeakSet()
        self._ended = False
        self._error: ClientError | None = None

    def publish(self, update: Update) -> None:
        for reader in self._readers:
            if len(reader.backlog) >= MAX_BACKLOG:
                reader.backlog = deque([Update("snapshot")])
            reader.backlog.append(update)
            reader.woken.set()

    def end(self, error: ClientError | None) -> None:
        """Readers finish their backlog, and then stop, or raise the error."""
        self._ended, self._error = True, error
        for reader in self._readers:
            reader.woken.set()

    async def read(self) -> AsyncIterator[Update]:
        reader = _Reader()
        self._readers.add(reader)
        while reader.backlog or not self._ended:
            if reader.backlog:
                yield reader.backlog.popleft()
            else:
                reader.woken.clear()
                await reader.woken.wait()
        if self._error:
            raise self._error
