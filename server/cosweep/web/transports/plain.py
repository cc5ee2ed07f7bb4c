"""The portable transport: it needs nothing but ASGI, and pays two tasks a socket for that."""

import asyncio
import contextlib
import math
from collections import deque
from collections.abc import Callable

from starlette.websockets import WebSocket, WebSocketDisconnect

from cosweep.live.fanout.connection import Transport
from cosweep.runtime import metrics
from cosweep.runtime.quotas import MESSAGE_BYTES
from cosweep.runtime.services import Services
from cosweep.web.session import Session
from cosweep.web.transports.direct import BACKLOG_BYTES, MAX_BACKLOG_BYTES


class PlainTransport:
    """Carries one session over a Starlette `WebSocket`."""

    def __init__(self, socket: WebSocket, services: Services, address: str) -> None:
        self.backlogged = False
        self._socket = socket
        self._limits = services.limits
        self._messages = services.quotas.messages
        self._address = address
        self._outbox: deque[bytes | int] = deque()  # messages, and at last a close code
        self._outbox_bytes = 0
        self._posted = asyncio.Event()
        self._closing = False
        self._pauses = 0
        self._reading = asyncio.Event()
        self._reading.set()

    def send(self, message: bytes) -> None:
        if self._closing:
            return
        self._outbox.append(message)
        self._outbox_bytes += len(message)
        self.backlogged = self._outbox_bytes > BACKLOG_BYTES
        self._posted.set()
        if self._outbox_bytes > MAX_BACKLOG_BYTES:
            self._outbox.clear()
            self.close(1013)

    def send_all(self, messages: list[bytes]) -> None:
        for message in messages:
            self.send(message)

    def close(self, code: int) -> None:
        if not self._closing:
            self._closing = True
            self._outbox.append(code)
            self._posted.set()

    def pause(self) -> None:
        self._pauses += 1
        self._reading.clear()

    def resume(self) -> None:
        self._pauses -= 1
        if not self._pauses:
            self._reading.set()

    async def run(self, begin: Callable[[Transport], Session]) -> None:
        session = begin(self)
        tasks = [asyncio.create_task(work(session)) for work in (self._read, self._write)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._closing = True
            for task in tasks:
                task.cancel()
            session.closed()

    async def _read(self, session: Session) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            cost = 1 + len(event.get("text") or event.get("bytes") or "") // MESSAGE_BYTES
            await self._messages.wait(self._address, cost, patience=math.inf)
            await self._reading.wait()
            if not self._closing:
                session.receive(event.get("text"))

    async def _write(self, session: Session) -> None:
        try:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the client has left
                while await self._write_next(session):
                    pass
        except TimeoutError:
            metrics.DROPS.labels("stalled").inc()

    async def _write_next(self, session: Session) -> bool:
        while not self._outbox:
            self._posted.clear()
            await self._posted.wait()
        item = self._outbox.popleft()
        async with asyncio.timeout(self._limits.stall_seconds):
            if isinstance(item, int):
                await self._socket.close(item)
                return False
            await self._socket.send_text(item.decode())
        self._outbox_bytes -= len(item)
        if self.backlogged and self._outbox_bytes <= BACKLOG_BYTES:
            self.backlogged = False
            session.drained()
        return True
