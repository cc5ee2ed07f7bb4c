"""One simulated client: its socket, its own copy of the game, and its first violation."""

import asyncio
import itertools
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from cosweep.client.connection import OPEN_SECONDS, encode, explain_close
from cosweep.client.errors import ClientError, Closed, Garbled, Unreachable
from cosweep.client.links import Link, host_of
from cosweep.client.mirror import Mirror
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.violations import Violation
from cosweep.loadtest.worker import messages, websocket
from cosweep.loadtest.worker.checks import CheckFailed, difference
from cosweep.protocol import VERSION, Error, Hello, ServerMessage, Snapshot, Welcome

# Shorter than a browser's, so that a stop in play is the server's time and not ours.
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.05, 0.5

now = time.perf_counter


class BaseClient(ABC):
    """A socket that joins, stays and fails, in a game or in the world."""

    _socket: websocket.CallbackSocket
    _greeted: asyncio.Future[None]

    def __init__(
        self, name: str, links: Sequence[Link], recorder: Recorder, nickname: str | None = None
    ) -> None:
        """`links` name one game on each server. It joins the first, and falls back on the rest."""
        self.name = name
        self.online = False
        self.violation: Violation | None = None
        self._links = links
        self._recorder = recorder
        self._nickname = nickname
        self._token: str | None = None
        self._last_error: Error | None = None
        self._offline_because = ""

    async def join(self) -> None:
        """Returns once the first snapshot has come. Raises `ClientError`."""
        await self._connect(self._links[0])

    async def stay(self, reconnect: bool) -> None:
        """Runs until cancelled or until a violation. Without `reconnect`, a close is one."""
        while True:
            await self._socket.wait_closed()
            self.online, cause = False, self._close_cause()
            if self.violation:
                return
            self._recorder.counters.disconnections += 1
            try:
                if not reconnect or isinstance(cause, Closed):
                    raise cause
                await self._reconnect(cause)
            except ClientError as error:
                self._on_shut_out(error)
                self.fail(CheckFailed("connected", str(error)))
                return

    def fail(self, failure: CheckFailed) -> None:
        self.violation = self.violation or Violation(failure.check, self.name, str(failure))
        self.online = False
        self._socket.abort()

    def is_settled(self) -> bool:
        """Whether it waits for nothing more from the server."""
        return self.online or self.violation is not None

    def check_settled(self) -> None:
        if not self.online:
            self.fail(CheckFailed("connected", f"It never got back in. {self._offline_because}"))

    async def _reconnect(self, cause: ClientError) -> None:
        """Tries each server in turn for as long as it takes, unless one says `Closed`."""
        closed_at, pause = now(), FIRST_RETRY_SECONDS
        for link in itertools.cycle(self._links):
            self._offline_because = str(cause)
            await asyncio.sleep(random.uniform(pause / 2, pause))
            if self.violation:
                return
            try:
                await self._connect(link)
            except Unreachable as error:
                cause, pause = error, min(2 * pause, LONGEST_RETRY_SECONDS)
            else:
                self._recorder.counters.offline.add(now() - closed_at)
                return

    async def _connect(self, link: Link) -> None:
        self._greeted, self._last_error = asyncio.get_running_loop().create_future(), None
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                self._socket = await websocket.connect(link, self._receive)
                self._socket.write(encode(Hello(VERSION, link.key, self._nickname, self._token)))
                await self._wait_for_greeting()
        except TimeoutError:
            raise Unreachable(f"{host_of(link.server)} did not answer in time.") from None

    async def _wait_for_greeting(self) -> None:
        closed = asyncio.create_task(self._socket.wait_closed())
        try:
            await asyncio.wait([self._greeted, closed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            closed.cancel()
            if not self._greeted.done():
                self._socket.abort()
        if not self._greeted.done():
            raise Garbled(self.violation.detail) if self.violation else self._close_cause()

    def _close_cause(self) -> ClientError:
        return explain_close(self._socket.protocol.close_exc, self._last_error)

    @abstractmethod
    def _receive(self, payload: bytes) -> None:
        """Take a message in. The one that completes the greeting sets `online` and `_greeted`."""

    def _on_shut_out(self, error: ClientError) -> None:  # noqa: B027
        """Called when it has lost its socket for good."""


class Client(BaseClient):
    """On its own, a watcher that checks what it is sent and times nothing."""

    mirror: Mirror

    def has_caught_up(self, final: Mirror) -> bool:
        return bool(self.violation) or not difference(self.mirror, final)

    def compare(self, final: Mirror) -> None:
        if detail := difference(self.mirror, final):
            self.fail(CheckFailed("boards_equal", detail))

    def _receive(self, payload: bytes) -> None:
        try:
            decoded, ack = messages.read(payload)
            message = decoded.message
            # Only an error that comes just before a close is its cause.
            self._last_error = message if type(message) is Error and message.id is None else None
            if self.online:
                decoded.apply_to(self.mirror)
                self._on_message(message, ack)
            elif isinstance(message, Welcome):
                self._token = message.token
            elif isinstance(message, Snapshot):
                self.mirror, self.online = Mirror(message), True
                self._greeted.set_result(None)
                self._on_joined()
                self._on_message(message, ack)
        except CheckFailed as failure:
            self.fail(failure)
        except Garbled as error:
            self.fail(CheckFailed("diffs_chain", str(error)))

    def _on_joined(self) -> None:
        """Called for each new socket, once the mirror holds its first snapshot."""

    def _on_message(self, message: ServerMessage, ack: int | None) -> None:
        """Called once the mirror holds the message."""
