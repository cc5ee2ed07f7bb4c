"""One simulated client: a socket, its own copy of the game, and the first violation that it met."""

import asyncio
import time
from collections.abc import Callable

from cosweep.client.connection import Connection
from cosweep.client.errors import ClientError, Garbled
from cosweep.client.mirror import Mirror
from cosweep.core.symbols import HIDDEN
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.violations import Violation
from cosweep.loadtest.worker.checks import CheckFailed, apply_checked, difference
from cosweep.protocol import Diff, ServerMessage, Snapshot

now = time.perf_counter


class Client:
    """On its own, a watcher that checks what it is sent and times nothing."""

    def __init__(self, name: str, connection: Connection, snapshot: Snapshot) -> None:
        self.name = name
        self.connection = connection
        self.mirror = Mirror(snapshot)
        self.violation: Violation | None = None
        self._changed = asyncio.Event()

    async def listen(self) -> None:
        """Read until cancelled, or until a violation."""
        try:
            while True:
                message = await self.connection.receive()
                apply_checked(self.mirror, message)
                self._on_message(message)
                self._changed.set()
        except CheckFailed as failure:
            self.fail(failure)
        except Garbled as error:
            self.fail(CheckFailed("diffs_chain", str(error)))
        except ClientError as error:
            self.fail(CheckFailed("connected", str(error)))

    def fail(self, failure: CheckFailed) -> None:
        self.violation = self.violation or Violation(failure.check, self.name, str(failure))
        self.connection.abort()
        self._changed.set()

    async def until(self, check: Callable[[], object]) -> None:
        while not check():
            await self._next_message()

    async def catch_up(self, final: Snapshot) -> None:
        await self.until(lambda: self.violation or not difference(self.mirror, final))

    def compare(self, final: Snapshot) -> None:
        if detail := difference(self.mirror, final):
            self.fail(CheckFailed("boards_equal", detail))

    async def _next_message(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _on_message(self, message: ServerMessage) -> None:
        """Called once the mirror holds the message."""


class TimedWatcher(Client):
    """Measures from when a reveal was due to when its cell shows here."""

    def __init__(
        self, name: str, connection: Connection, snapshot: Snapshot, recorder: Recorder
    ) -> None:
        super().__init__(name, connection, snapshot)
        self._recorder = recorder
        self._expected: dict[tuple[int, int], float] = {}  # when due, by round and cell

    def expect(self, round: int, cell: int, due: float) -> None:
        if not (self.violation or self._shows(round, cell)):
            self._expected.setdefault((round, cell), due)

    def forget(self, round: int, cell: int, due: float) -> None:
        if self._expected.get((round, cell)) == due:
            del self._expected[round, cell]

    def _on_message(self, message: ServerMessage) -> None:
        expected = self._expected
        if not (expected and isinstance(message, Diff | Snapshot)):
            return
        # Search the diff or the expectations, whichever is shorter.
        if isinstance(message, Diff) and sum(len(run) for _, run in message.cells) < len(expected):
            round = self.mirror.round
            keys = [(round, at + step) for at, run in message.cells for step in range(len(run))]
        else:
            keys = list(expected)
        arrived = now()
        for key in keys:
            if key in expected and self._shows(*key):
                self._recorder.counters.to_watchers.add(arrived - expected.pop(key))

    def _shows(self, round: int, cell: int) -> bool:
        mirror = self.mirror
        return round < mirror.round or (round == mirror.round and mirror.cells[cell] != HIDDEN)
