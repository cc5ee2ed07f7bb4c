"""Bounds that uvicorn lacks: on a request's head, and on requests past a hang-up or shutdown."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from cosweep.runtime.limits import Limits

MAX_HEAD_BYTES = 64 * 1024
SHUTDOWN_SECONDS = 1.5

_HANDSHAKE_HEADERS = (b"host", b"origin", b"connection", b"upgrade", b"sec-web", b"x-forwarded-")


class BoundedHttp(HttpToolsProtocol):
    """One HTTP connection."""

    _deadline: asyncio.TimerHandle | None = None
    _head_bytes: int | None = None  # None outside a head
    _running: RequestResponseCycle | None = None

    def __init__(self, limits: Limits, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._limits = limits

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._expect_head()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"A request's head may hold {MAX_HEAD_BYTES} bytes.")
        if self._head_bytes is not None or self.cycle is None or self.cycle.response_complete:
            self._expect_head()  # any byte cancels uvicorn's own timer for idle connections

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_expecting()
        super().on_headers_complete()

    def handle_websocket_upgrade(self) -> None:
        # websockets parses the head again, and refuses a long line such as another app's cookie.
        self.headers[:] = [pair for pair in self.headers if pair[0].startswith(_HANDSHAKE_HEADERS)]
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        if self._running is not None and self._running is not self.cycle:
            # uvicorn tells only the last of pipelined requests, so this one would write on.
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Hang up before uvicorn cancels the request, which it would answer with a 500."""
        super().shutdown()
        self._stop_expecting()
        self._deadline = self.loop.call_later(SHUTDOWN_SECONDS, self.transport.abort)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _expect_head(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(self._limits.head_seconds, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
