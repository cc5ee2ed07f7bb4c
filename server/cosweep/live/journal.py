"""One process's place in a room's log, and the state that the log gives up to there.

The state changes only when a stored entry is applied, so it never runs ahead of the store.
"""

import asyncio
import logging
import math
import secrets
import sys
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from cosweep.runtime import metrics
from cosweep.store.errors import Diverged, Missing, OutOfSpace, Unavailable
from cosweep.store.log import Entry, Log, Position, has_more
from cosweep.store.retry import keep_trying, with_retry

_MAX_HEARD = 256
_TURN_SECONDS = 0.005

Batch = TypeVar("Batch")
Effect = TypeVar("Effect")

logger = logging.getLogger(__name__)


class Journal(ABC, Generic[Batch, Effect]):
    """A subclass holds the state. A `Batch` is a decoded entry, and an `Effect` what it did.

    One task at a time may await these methods. They raise the store's errors and `Unreadable`.
    After `Diverged` the log no longer holds the entry that the state was at: `load` again.
    """

    _position: Position

    def __init__(self, game: str, log: Log) -> None:
        self._game = game
        self._log = log
        self._writer, self._writes = secrets.token_urlsafe(9), 0
        self._heard: deque[tuple[Position, Entry]] = deque(maxlen=_MAX_HEARD)
        self.checkpoint_due = False
        """Set it to have the actor save a checkpoint after this batch."""
        self.while_out_of_space: Callable[[], Awaitable[None]] | None = None
        """Awaited between a write's tries while the store is full. It may `catch_up`."""
        self.has_news = False  # whether there is anything to `follow`
        self.written_at = -math.inf  # when the last write began, which also read the log's end
        self._in_doubt = False  # whether the log may hold entries that nobody will announce

    @abstractmethod
    def restore(self, saved: Entry) -> bool:
        """Take the state from a checkpoint. Return False to `start` from the log instead."""

    @abstractmethod
    def start(self, first: Entry) -> None:
        """Take the state from the oldest entry that the log keeps."""

    @abstractmethod
    def apply(self, number: int, data: bytes, batch: Batch | None) -> Effect:
        """Apply the next entry. `batch` spares decoding `data` when this process wrote it."""

    @abstractmethod
    def pack(self) -> tuple[bytes, int] | None:
        """A checkpoint of the state, and the number of the oldest entry that the log must keep."""

    def hear(self, previous: Position, entry: Entry) -> None:
        self._heard.append((previous, entry))
        self.has_news = True

    def doubt(self) -> None:
        """An announcement may have been lost, so `follow` will read the log."""
        self._in_doubt = self.has_news = True

    async def load(self) -> None:
        """Build the state from the checkpoint, if there is a usable one, and what follows it."""
        began = time.monotonic()
        self._heard.clear()
        self.checkpoint_due = False
        saved = await with_retry(lambda: self._log.load_checkpoint(self._game))
        if saved and self.restore(saved):
            self._position = saved.position
        else:
            page = await with_retry(lambda: self._log.read(self._game, None))
            if not page:
                raise Missing("the log is empty")
            self.start(page[0])
            self._position = page[0].position
            await self._replay(page[1:])
        await self.catch_up()
        took = 1000 * (time.monotonic() - began)
        logger.info(
            "Game %.6s is loaded to entry %d, in %d ms.", self._game, self._position.number, took
        )

    async def catch_up(self) -> None:
        """Apply all that the log holds now."""
        self._in_doubt = False
        while page := await with_retry(lambda: self._log.read(self._game, self._position)):
            await self._replay(page)
            # Reading until nothing comes would never end beside a busy writer.
            if not has_more(page):
                break

    async def follow(self) -> None:
        """Apply announced entries that fit, and read the log if any does not."""
        self.has_news = False
        while self._heard:
            previous, entry = self._heard.popleft()
            if self.is_next(previous, entry):
                self._apply(entry)
            elif (
                entry.position.number >= self._position.number and entry.position != self._position
            ):
                self._in_doubt = True
        if self._in_doubt:
            await self.catch_up()

    def is_next(self, previous: Position, entry: Entry) -> bool:
        """Whether an announced entry follows the last one applied. Its number would not tell."""
        return previous == self._position

    async def write(self, data: bytes, batch: Batch) -> Effect:
        """Store an encoded batch, then apply whatever came before it, and then it.

        After `Diverged` it is surely not in the log; after `Unavailable` it may be.
        """
        self._writes += 1
        write, began = f"{self._writer}.{self._writes}", time.monotonic()
        stamp = write + "/1"
        try:
            page = await self._log.append(self._game, self._position, stamp, data)
        except Unavailable as failure:
            page = await self._finish_write(write, data, began, failure)
        else:
            if page[0].position.stamp != stamp:  # another process wrote before us
                page = await self._finish_write(write, data, began, page)
        metrics.APPEND_SECONDS.observe(time.monotonic() - began)
        self._position = position = page[0].position
        self.written_at = began
        return self.apply(position.number, data, batch)

    async def save_checkpoint(self) -> None:
        self.checkpoint_due = False
        try:
            if packed := self.pack():
                await self._log.save_checkpoint(self._game, self._position, *packed)
        except Unavailable as error:
            logger.warning("Game %.6s: a checkpoint was not saved. %s", self._game, error)

    async def _finish_write(
        self, write: str, data: bytes, began: float, first_try: list[Entry] | Unavailable
    ) -> list[Entry]:
        """Try until the write is in the log, and apply all that is before it. Returns its entry."""
        tries, refused = 1, int(isinstance(first_try, OutOfSpace))

        async def send() -> list[Entry]:
            nonlocal tries, refused
            tries += 1
            try:
                return await self._log.append(self._game, self._position, f"{write}/{tries}", data)
            except OutOfSpace:
                refused += 1
                # Reading on is safe only while no try can have landed.
                if refused == tries and self.while_out_of_space:
                    await self.while_out_of_space()
                raise

        try:
            if isinstance(page := first_try, Unavailable):
                page = await keep_trying(send, page, began)
            while page[-1].position.write != write:
                await self._replay(page)
                page = await with_retry(send)
        except Diverged:
            if not await self.was_rewound():
                raise Unavailable(
                    "A write may have landed in a round that is now dropped."
                ) from None
            raise
        await self._replay(page[:-1])
        return page[-1:]

    async def was_rewound(self) -> bool:
        """The other way to lose our place is for the log to drop our round, as too old."""
        number = self._position.number
        page = await with_retry(lambda: self._log.read_range(self._game, number, sys.maxsize))
        return not page or (
            page[0].position.number == number and page[0].position != self._position
        )

    async def _replay(self, page: list[Entry]) -> None:
        turn_ends = time.monotonic() + _TURN_SECONDS
        for entry in page:
            self._apply(entry)
            if time.monotonic() > turn_ends:
                await asyncio.sleep(0)
                turn_ends = time.monotonic() + _TURN_SECONDS

    def _apply(self, entry: Entry) -> None:
        self._position = entry.position
        self.apply(entry.position.number, entry.data, None)
