"""Every game's news, over one subscribing connection that is remade whenever it ends.

A message is its sender's id, a letter for its kind, and a body. A note's body is the note; an
entry's is `previous number, previous stamp, stamp, data`, joined by newlines.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable

from cosweep.store.log import Entry, Listener, Position, Unavailable
from cosweep.store.redis.connection import SILENCE_SECONDS, Connection
from cosweep.store.redis.router import Router

logger = logging.getLogger(__name__)

_SENDER_BYTES = 12
_ENTRY, _NOTE = b"e", b"n"
_RETRY_SECONDS = 0.25


class Bus:
    def __init__(self, router: Router) -> None:
        self._sender = secrets.token_hex(_SENDER_BYTES // 2).encode()
        self.entry_prefix = self._sender + _ENTRY
        self.note_prefix = self._sender + _NOTE
        self._router = router
        self._listeners: dict[bytes, Listener] = {}
        self._confirmed: set[bytes] = set()
        self._connection: Connection | None = None
        self._connected = asyncio.Event()
        self._trouble = ""  # why there is no connection
        self._task = asyncio.create_task(self._stay_connected())

    def hears(self, channel: bytes) -> bool:
        """Whether Redis counts this process among the channel's subscribers."""
        return channel in self._confirmed

    async def subscribe(self, channel: bytes, listener: Listener) -> None:
        if self._connection is None:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(SILENCE_SECONDS):
                    await self._connected.wait()
        if self._connection is None:
            raise Unavailable(self._trouble or "Cannot reach Redis to subscribe.")
        self._listeners[channel] = listener
        try:
            await self._join(self._connection, channel)
        except BaseException:
            self.unsubscribe(channel, listener)
            raise

    def unsubscribe(self, channel: bytes, listener: Listener) -> None:
        if self._listeners.get(channel) is listener:
            del self._listeners[channel]
            self._confirmed.discard(channel)
            if self._connection:
                self._connection.post(("UNSUBSCRIBE", channel))

    def close(self) -> None:
        self._task.cancel()
        if self._connection:
            self._connection.close()

    async def _stay_connected(self) -> None:
        """This connection is always wanted, so it is the one that logs an outage and its end."""
        while True:
            try:
                await self._serve(await self._router.listen(self._heard))
            except Unavailable as failure:
                if not self._trouble:
                    logger.warning("%s Trying again.", failure)
                self._trouble = str(failure)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _serve(self, connection: Connection) -> None:
        self._connection = connection
        self._connected.set()
        try:
            await asyncio.gather(*(self._join(connection, channel) for channel in self._listeners))
            if self._trouble:
                logger.info("Redis at %s answers again.", connection.endpoint)
                self._trouble = ""
            await connection.ended.wait()
            raise Unavailable(connection.cause)
        finally:
            connection.close()
            self._connection = None
            self._connected.clear()
            self._confirmed.clear()

    async def _join(self, connection: Connection, channel: bytes) -> None:
        if (listener := self._listeners.get(channel)) is None:
            return
        await connection.send(("SUBSCRIBE", channel))
        if self._listeners.get(channel) is listener:
            self._confirmed.add(channel)
            _guarded(listener.on_gap)

    def _heard(self, channel: bytes, message: bytes) -> None:
        if not message.startswith(self._sender) and (listener := self._listeners.get(channel)):
            _guarded(lambda: _deliver(message, listener))


def _deliver(message: bytes, listener: Listener) -> None:
    kind, body = message[_SENDER_BYTES : _SENDER_BYTES + 1], message[_SENDER_BYTES + 1 :]
    if kind == _NOTE:
        listener.on_note(body)
        return
    try:
        previous, entry = _entry(kind, body)
    except ValueError:
        listener.on_gap()  # Perhaps a later release sent it; the log will tell.
    else:
        listener.on_entry(previous, entry)


def _entry(kind: bytes, body: bytes) -> tuple[Position, Entry]:
    if kind != _ENTRY:
        raise ValueError("unknown kind of news")
    number, previous_stamp, stamp, data = body.split(b"\n", 3)
    previous = Position(int(number), previous_stamp.decode())
    return previous, Entry(Position(previous.number + 1, stamp.decode()), data)


def _guarded(tell: Callable[[], None]) -> None:
    """One game's fault must not cut off the news of the others."""
    try:
        tell()
    except Exception:
        logger.exception("A game failed to take its news.")
