"""uvicorn's HTTP protocol, with the bounds that it lacks on connections, heads and replies."""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from cosweep.runtime.pools import Full, Lease, Pool
from cosweep.web import proxy
from cosweep.web.config import Config
from cosweep.web.replies import failure
from cosweep.web.transports.tcp import limit_unsent, reset

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 32
SHUTDOWN_SECONDS = 1.5

_HANDSHAKE_HEADERS = (b"host", b"origin", b"connection", b"upgrade", b"sec-web", b"x-forwarded-")


class BoundedHttp(HttpToolsProtocol):
    """One HTTP connection, counted in `pool` for its peer unless that is a trusted proxy."""

    _deadline: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None
    _head_bytes: int | None = None  # None outside a head
    _running: RequestResponseCycle | None = None
    _lease: Lease | None = None

    def __init__(self, settings: Config, pool: Pool, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings
        self._pool = pool

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(0)  # so that any unsent byte starts the stall timer
        limit_unsent(transport)
        self._expect_head()
        try:
            if address := proxy.direct_address(self.client, self._settings):
                self._lease = self._pool.hold(address)
        except Full as refusal:
            self._turn_away(refusal)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        size = len(data)
        while data:
            data = self._parse(data)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._head_bytes is not None:
            self._head_bytes += size
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"A request's head may hold {MAX_HEAD_BYTES} bytes.")
        if self._head_bytes is not None or self.cycle is None or self.cycle.response_complete:
            self._expect_head()  # any byte cancels uvicorn's own timer for idle connections

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self.transport.abort()
            raise ValueError("too many pipelined requests")  # the only way to stop the parser
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_expecting()
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        if self.flow.write_paused or (self.cycle and not self.cycle.response_complete):
            self.transport.abort()  # an earlier reply would run into the socket's frames
            return
        self._release()
        self.transport.set_write_buffer_limits()
        self.scope["method"] = self.parser.get_method().decode()
        # websockets parses the head again, and refuses a long line such as another app's cookie.
        self.headers[:] = [pair for pair in self.headers if pair[0].startswith(_HANDSHAKE_HEADERS)]
        super().handle_websocket_upgrade()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._check_reader(float("inf"))

    def resume_writing(self) -> None:
        if self._stall is not None:
            self._stall.cancel()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        if self._running is not None and self._running is not self.cycle:
            # uvicorn tells only the last of pipelined requests, so this one would write on.
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)
        self._unset_keepalive_if_required()

    def shutdown(self) -> None:
        """Hang up before uvicorn cancels the request, which it would answer with a 500."""
        super().shutdown()
        self._stop_expecting()
        self._deadline = self.loop.call_later(SHUTDOWN_SECONDS, self.transport.abort)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: bytes) -> bytes:
        """Returns what must be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            if not self.transport.is_closing():
                self.send_400_response("This is not a valid HTTP request.")
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
            elif self.parser.get_method() == b"CONNECT":
                self.send_400_response("This server is no proxy.")
            else:
                return self._decline_upgrade() + data[int(upgrade.args[0]) :]
        return b""

    def _decline_upgrade(self) -> bytes:
        """The head without its offer, such as `h2c`, for which the parser skipped the body."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        lines = [b"%s: %s\r\n" % pair for pair in self.headers if pair[0] != b"upgrade"]
        return b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, b"".join(lines))

    def _turn_away(self, refusal: Full) -> None:
        response = failure(refusal.code, refusal)
        headers = b"".join(b"%s: %s\r\n" % pair for pair in response.raw_headers)
        head = b"HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\n%s\r\n" % headers
        self.transport.write(head + response.body)
        self.transport.close()

    def _check_reader(self, unsent_before: float) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent < unsent_before:
            seconds = self._settings.limits.stall_seconds
            self._stall = self.loop.call_later(seconds, self._check_reader, unsent)
        else:
            reset(self.transport)

    def _expect_head(self) -> None:
        if self._deadline is None:
            seconds = self._settings.limits.head_seconds
            self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None

    def _release(self) -> None:
        self._stop_expecting()
        if self._stall is not None:
            self._stall.cancel()
        if self._lease is not None:
            self._lease.release()
