"""One room's task: drain the queue, store a batch, apply it, answer.

It is the only writer of its room's state, and it never waits on a socket.
"""

import asyncio
import logging
import time
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from cosweep.core.errors import NotFound, Refusal
from cosweep.game.entries import Unreadable
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import MAX_QUEUE, Envelope, Inbox, NotReady
from cosweep.live.kind import R, RoomKind
from cosweep.protocol import Close
from cosweep.runtime import metrics
from cosweep.runtime.pools import Full
from cosweep.runtime.services import Services
from cosweep.store.errors import Diverged, Missing, OutOfSpace, Unavailable
from cosweep.store.log import Entry, Position
from cosweep.store.retry import with_retry

SLOW_TIMER_SECONDS = 4.0
IDLE_TICKS = 3

log = logging.getLogger(__name__)


class Actor(Generic[R]):
    """Starts at once. `stopped` is called when it takes no more."""

    def __init__(
        self,
        kind: RoomKind[R],
        id: str,
        services: Services,
        stopped: Callable[[], None],
    ) -> None:
        self.room = kind.open(id, services, self.submit)
        self._kind = kind
        self.room.journal.while_out_of_space = self._answer_reads
        self._bus = services.store.bus
        self._run_queue = services.run_queue
        self._stopped: Callable[[], None] | None = stopped
        self._inbox = Inbox()
        self._batch: list[Envelope] = []
        self._reads: list[asyncio.Future[None]] = []
        self._loop = asyncio.get_running_loop()
        self._waker: asyncio.Future[None] | None = None
        self._idle_ticks = 0
        # After a restart all games start together, and must not all tick together.
        phase = 0.1 + zlib.crc32(id.encode()) / 2**32
        self._timer = self._loop.call_later(SLOW_TIMER_SECONDS * phase, self._tick)
        self._task = asyncio.create_task(self._run())

    @property
    def idle(self) -> bool:
        room = self.room
        return room.loaded and not (
            room.everyone()
            or room.busy
            or self._inbox.envelopes
            or self._inbox.parked
            or self._batch
            or self._reads
        )

    def submit(self, connection: Connection, message: Any) -> None:
        self._inbox.put(connection, message)
        self._wake()

    async def read_state(self) -> R:
        """The room, once it holds all that was stored before this call."""
        if len(self._reads) >= MAX_QUEUE:
            raise Full("Too many requests are waiting for this game. Try again in a moment.")
        self._reads.append(read := self._loop.create_future())
        self._idle_ticks = 0
        self._wake()
        await read
        return self.room

    def stop(self, cause: Exception | None = None) -> None:
        if self._stopped is None:
            return
        self._stopped()
        self._stopped = None
        self._timer.cancel()
        self._task.cancel()
        self._bus.unsubscribe(self.room.id, self)
        code, refusal = _close_reason(cause, self._kind.not_found)
        senders = [*self._inbox.senders(), *(connection for connection, _, _ in self._batch)]
        for connection in dict.fromkeys([*self.room.everyone(), *senders]):
            connection.dismiss(code, refusal)
        self.room.close()
        failure = OutOfSpace if isinstance(cause, OutOfSpace) else Unavailable
        for read in self._reads:
            if not read.done():
                read.set_exception(refusal or failure(str(cause)))

    def on_entry(self, previous: Position, entry: Entry) -> None:
        self.room.journal.hear(previous, entry)
        self._wake()

    def on_note(self, topic: str, note: bytes) -> None:
        self.room.deliver_note(topic, note)

    def on_gap(self) -> None:
        self.room.journal.doubt()
        self._wake()

    async def _run(self) -> None:
        room, again = self.room, False
        try:
            await with_retry(lambda: self._bus.subscribe(room.id, self))
            while True:
                try:
                    await room.load(again=again)
                    again = True
                    await self._work()
                except (Diverged, Missing) as cause:
                    if isinstance(cause, Missing) and not room.made_on_demand:
                        raise
                    log.warning("Game %s: its log was rewound, so it is loaded again.", room.label)
                    metrics.RELOADS.inc()
                    # None of the batch is in the log, and `apply` will judge it afresh.
                    self._inbox.put_back(self._batch)
                    self._batch = []
        except (Missing, Full) as cause:
            self.stop(cause)
        except (Unavailable, Unreadable) as cause:
            log.warning("Game %s stops here: %s", room.label, cause)
            self.stop(cause)
        except Exception as cause:
            log.exception("Game %s stops here, after a fault.", room.label)
            self.stop(cause)

    async def _work(self) -> None:
        journal, envelopes = self.room.journal, self._inbox.envelopes
        run_queue = self._run_queue
        while True:
            busy = envelopes or self._reads or journal.has_news
            if not busy or run_queue.waiting:
                turn = self._waker = self._loop.create_future()
                if busy:
                    self._wake()  # it goes to the back of the line
                try:
                    await turn
                finally:
                    if not turn.cancelled():
                        run_queue.running()
            else:
                await asyncio.sleep(0)  # so that moves which have just arrived join this batch
            if journal.has_news:
                await journal.follow()
            if self._reads:
                await self._answer_reads()
            if envelopes:
                await self._take_batch()
            if journal.checkpoint_due:
                await journal.save_checkpoint()

    async def _answer_reads(self) -> None:
        if not (count := len(self._reads)):
            return
        await self.room.journal.catch_up()
        for read in self._reads[:count]:
            if not read.done():
                read.set_result(None)
        del self._reads[:count]

    async def _take_batch(self) -> None:
        batch = self._batch = self._kind.take(self.room, self._inbox)
        try:
            await self._kind.handle(self.room, batch)
        except NotReady as wait:
            wait.work.add_done_callback(partial(self._unpark, self._inbox.park(batch)))
        else:
            self._inbox.finish(batch)
            _, first, arrived = batch[0]
            if type(first) is not self._kind.hello:
                metrics.BATCH_SIZE.observe(len(batch))
                metrics.COMMAND_SECONDS.observe(time.monotonic() - arrived)
        self._batch = []

    def _unpark(self, senders: list[Connection], _work: object) -> None:
        self._inbox.unpark(senders)
        self._wake()

    def _wake(self) -> None:
        if self._waker:
            self._run_queue.wake(self._waker)
            self._waker = None

    def _tick(self) -> None:
        # The last news may have been lost, and nothing would say so. So the log is read at each
        # tick, unless a write has just done that: then the next tick is timed from the write.
        since_write = time.monotonic() - self.room.journal.written_at
        just_read = since_write < SLOW_TIMER_SECONDS / 4
        wait = SLOW_TIMER_SECONDS - (since_write if just_read else 0)
        self._timer = self._loop.call_later(wait, self._tick)
        self._idle_ticks = self._idle_ticks + 1 if self.idle else 0
        if self._idle_ticks >= IDLE_TICKS:
            self.stop()
        elif self.room.everyone():
            if not just_read:
                self.on_gap()
            self.room.tick()


def _close_reason(cause: Exception | None, not_found: str) -> tuple[Close, Refusal | None]:
    if isinstance(cause, Missing):
        return Close.NOT_FOUND, NotFound(not_found)
    if isinstance(cause, Full):
        return Close.TRY_LATER, cause
    return Close.TRY_LATER if isinstance(cause, Unavailable) else Close.RESTART, None
