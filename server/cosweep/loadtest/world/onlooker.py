"""A client with a window on the world."""

import random

from msgspec import UNSET

from cosweep.client.connection import encode
from cosweep.client.errors import ClientError, Garbled
from cosweep.client.links import Link
from cosweep.client.world import decode
from cosweep.client.world_mirror import WorldMirror
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.worker.checks import CheckFailed
from cosweep.loadtest.worker.client import BaseClient, now
from cosweep.protocol import Error
from cosweep.protocol.world import Look, World, WorldMessage

_NEARBY = b'{"type":"nearby"'


class Onlooker(BaseClient):
    """Mirrors all that it is sent, and times the moves that it is told to `expect`.

    Mirroring costs the generator more than sending costs the server. So with `patience`, it lets
    up to that many bytes of messages wait, and in a short run reads them after the timing is done.
    """

    mirror: WorldMirror

    def __init__(self, name: str, link: Link, recorder: Recorder, patience: int = 0) -> None:
        super().__init__(name, [link], recorder)
        self.received = 0  # bytes
        self.is_timed = not patience
        self._patience = random.uniform(patience / 2, patience)  # so that not all read at once
        self._unread: list[bytes | Look] = []
        self._unread_bytes = 0
        self._expected: dict[tuple[int, int], float] = {}

    def look(self, window: Look) -> None:
        if self.online:
            self._socket.write(encode(window))
            self._expected.clear()
            self._unread.append(window)
            if self.is_timed:
                self.catch_up()

    def expect(self, cell: tuple[int, int]) -> None:
        if self.mirror.window.holds(*cell) and self.mirror[cell] == "#":
            self._expected[cell] = now()

    def catch_up(self) -> None:
        unread, self._unread, self._unread_bytes = self._unread, [], 0
        try:
            for item in unread:
                if isinstance(item, Look):
                    self.mirror.look(item)
                else:
                    self._read(decode(item))
        except CheckFailed as failure:
            self.fail(failure)
        except Garbled as error:
            self.fail(CheckFailed("diffs_chain", str(error)))

    def _receive(self, payload: bytes) -> None:
        self.received += len(payload)
        if payload.startswith(_NEARBY) and b'"ack"' not in payload:
            return  # nothing is checked of cursors
        self._unread.append(payload)
        self._unread_bytes += len(payload)
        if self._unread_bytes > self._patience or not self.online:
            self.catch_up()

    def _read(self, message: WorldMessage) -> None:
        # Only an error that comes just before a close is its cause.
        self._last_error = message if type(message) is Error and message.id is None else None
        if self._greeted.done():
            self.mirror.apply(message)
            self._on_message(message, None if message.ack is UNSET else message.ack)
        elif isinstance(message, World):
            self.mirror, self.online = WorldMirror(message), True
            self._greeted.set_result(None)

    def _on_message(self, message: WorldMessage, ack: int | None) -> None:
        """Called once the mirror holds the message."""
        for cell in [cell for cell in self._expected if self.mirror[cell] != "#"]:
            self._recorder.counters.to_watchers.add(now() - self._expected.pop(cell))

    def _close_cause(self) -> ClientError:
        self.catch_up()
        return super()._close_cause()


def difference(mirror: WorldMirror, fresh: WorldMirror) -> str | None:
    """How a window differs from one that was just sent whole."""
    if (mirror.world.deal, mirror.window) != (fresh.world.deal, fresh.window):
        return f"It shows world {mirror.world.number}, and a fresh window {fresh.world.number}."
    if mirror.cells != fresh.cells:
        at = next(n for n, cell in enumerate(mirror.cells) if cell != fresh.cells[n])
        row, col = divmod(at, mirror.window.cols)
        cell = mirror.window.row + row, mirror.window.col + col
        return f"Its cell {cell} is {mirror[cell]}, and a fresh window's is {fresh[cell]}."
    return None if mirror.owners == fresh.owners else "Its owners differ from a fresh window's."
