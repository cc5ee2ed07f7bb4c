"""The fast transport: it owns the TCP connection, so a socket needs no task, queue or await."""

import asyncio
import contextlib
from collections.abc import Callable

from cosweep.live.fanout.connection import Transport
from cosweep.protocol import Close
from cosweep.runtime import metrics
from cosweep.runtime.pools import Full, Lease
from cosweep.runtime.quotas import SMALL_BYTES
from cosweep.runtime.services import Services
from cosweep.web.session import Session
from cosweep.web.transports.frame_reader import CloseFrame, FrameReader, Reply
from cosweep.web.transports.frame_writer import PING, close_frame, text_frame
from cosweep.web.transports.tcp import reset

BACKLOG_BYTES = 64 * 1024
MAX_BACKLOG_BYTES = 16 * 2**20
CLOSE_SECONDS = 1.5
MISSED_PINGS = 3
# A ping costs a client nothing to send, so its socket is not read for a moment after each.
PONG_SECONDS = 0.002
# An address over its rate is left unread for at least this long, so that its timers stay few.
REST_SECONDS = 0.02


class DirectTransport(asyncio.Protocol):
    """Carries one session. `connections` is uvicorn's set of those to close at a shutdown."""

    __slots__ = (
        "_address",
        "_backlog",
        "_closing",
        "_connections",
        "_deflate",
        "_limits",
        "_messages",
        "_owed",
        "_partial",
        "_pauses",
        "_pool",
        "_reader",
        "_session",
        "_silence",
        "_tcp",
        "_timer",
        "backlogged",
    )

    def __init__(
        self,
        tcp: asyncio.Transport,
        begin: Callable[[Transport], Session],
        services: Services,
        address: str,
        deflate: bool,
        connections: set["DirectTransport"],
    ) -> None:
        self.backlogged = False
        self._tcp = tcp
        self._limits = limits = services.limits
        self._address = address
        self._messages = services.quotas.messages
        self._pool = services.quotas.buffers
        self._backlog: list[Lease] = []  # on what the client has yet to read
        self._partial: Lease | None = None  # on a long message that it has yet to finish
        self._deflate = deflate
        self._connections = connections
        self._reader = FrameReader(limits.message_bytes, deflate)
        self._closing = False
        self._pauses = 0
        self._silence = 0  # pings since the client last sent anything
        self._owed = 0  # what the write buffer would hold if the client had read nothing
        self._timer = asyncio.get_running_loop().call_later(limits.keepalive_seconds, self._ping)
        self._session = begin(self)
        connections.add(self)
        tcp.set_protocol(self)
        tcp.set_write_buffer_limits(BACKLOG_BYTES)

    def send(self, message: bytes) -> None:
        self._write(text_frame(message, self._deflate))

    def send_all(self, messages: list[bytes]) -> None:
        self._write(b"".join([text_frame(message, self._deflate) for message in messages]))

    def close(self, code: int) -> None:
        self._close_with(close_frame(code))

    def pause(self) -> None:
        self._pauses += 1
        if self._pauses == 1 and not self._closing:
            self._tcp.pause_reading()

    def resume(self) -> None:
        self._pauses -= 1
        if not self._pauses:
            # Not at once: the caller may be the actor, in the middle of a batch.
            asyncio.get_running_loop().call_soon(self._continue_reading)

    def shutdown(self) -> None:
        """uvicorn calls this on SIGTERM."""
        self.close(Close.RESTART)

    def retire(self, within: float) -> None:
        """uvicorn calls this before a shutdown; a player has no use for the warning."""

    def data_received(self, data: bytes) -> None:
        if self._closing:
            return
        self._silence = 0
        self._reader.feed(data)
        self._deliver()

    def pause_writing(self) -> None:
        self.backlogged = True
        if not self._closing:
            self._watch_backlog()

    def resume_writing(self) -> None:
        self.backlogged = False
        self._release_backlog()
        if not self._closing:
            self._silence = 0
            self._set_timer(self._limits.keepalive_seconds, self._ping)
            asyncio.get_running_loop().call_soon(self._session.drained)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._timer.cancel()
        self._connections.discard(self)
        self._reader.close()
        self._release_backlog()
        if self._partial:
            self._partial.release()
        self._session.closed()
        del self._session  # it refers back to us

    def _deliver(self) -> None:
        reader, rate = self._reader, self._messages
        while reader.ready and not (self._pauses or self._closing):
            # The rate is checked first, since it is reading that unpacks a deflated message.
            if not rate.unlimited and (delay := rate.delay(self._address)):
                self._rest(delay + REST_SECONDS)
                return
            message = reader.read()
            rate.charge(self._address, reader.cost)
            if self._partial or reader.partial_bytes > SMALL_BYTES:
                self._hold_partial(reader.partial_bytes)
            if isinstance(message, Reply):
                self._reply(message)
            else:
                self._session.receive(message)

    def _hold_partial(self, size: int) -> None:
        self._partial = self._partial or self._pool.hold(self._address, 0)
        try:
            self._partial.resize(size)
        except Full as refusal:
            self._session.turn_away(refusal)
            self._reader.close()

    def _reply(self, frame: Reply) -> None:
        if isinstance(frame, CloseFrame):
            self._close_with(frame)
        elif frame:
            self._write(frame)
            self._rest(PONG_SECONDS)

    def _rest(self, seconds: float) -> None:
        self.pause()
        asyncio.get_running_loop().call_later(seconds, self.resume)

    def _write(self, frame: bytes) -> None:
        if self._closing or self._tcp.is_closing():
            return
        if self.backlogged:
            self._owed += len(frame)
            if self._tcp.get_write_buffer_size() > MAX_BACKLOG_BYTES:
                self._drop("stalled")
                return
        self._tcp.write(frame)
        if self.backlogged:
            self._hold_backlog(frame)

    def _hold_backlog(self, frame: bytes) -> None:
        """A long frame is one object for all its readers, and so is counted once."""
        key = frame if len(frame) > SMALL_BYTES else None
        try:
            self._backlog.append(self._pool.hold(self._address, len(frame), key))
        except Full:
            self._drop("over_share")

    def _release_backlog(self) -> None:
        while self._backlog:
            self._backlog.pop().release()

    def _continue_reading(self) -> None:
        if self._pauses or self._closing or self._tcp.is_closing():
            return
        self._deliver()
        if not self._pauses and not self._closing:
            self._tcp.resume_reading()

    def _ping(self) -> None:
        self._silence = 0 if self._pauses else self._silence + 1
        if self._silence > MISSED_PINGS:
            self._drop("silent")
        else:
            self._set_timer(self._limits.keepalive_seconds, self._ping)
            self._write(PING)

    def _watch_backlog(self) -> None:
        self._owed = self._tcp.get_write_buffer_size()
        self._set_timer(self._limits.stall_seconds, self._check_backlog)

    def _check_backlog(self) -> None:
        if self._tcp.get_write_buffer_size() < self._owed:
            self._watch_backlog()
        else:
            self._drop("stalled")

    def _close_with(self, frame: bytes) -> None:
        if self._closing:
            return
        self._write(frame)
        self._closing = True
        if self._tcp.is_closing():
            return
        self._set_timer(CLOSE_SECONDS, self._abort)
        # Read on and discard: closing over unread input would reset the line and lose our frame.
        with contextlib.suppress(OSError, RuntimeError):
            self._tcp.resume_reading()
            if self._tcp.can_write_eof():
                self._tcp.write_eof()

    def _drop(self, reason: str) -> None:
        metrics.DROPS.labels(reason).inc()
        self._closing = True
        reset(self._tcp)

    def _abort(self) -> None:
        self._closing = True
        self._tcp.abort()

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)
