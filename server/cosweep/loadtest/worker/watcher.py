"""A simulated watcher that times how long reveals take to reach it."""

from collections.abc import Sequence

from cosweep.client.links import Link
from cosweep.core.symbols import HIDDEN
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.worker.client import Client, now
from cosweep.protocol import Diff, ServerMessage, Snapshot


class TimedWatcher(Client):
    """Measures from when a reveal was due to when its cell shows here."""

    def __init__(self, name: str, links: Sequence[Link], recorder: Recorder) -> None:
        super().__init__(name, links, recorder)
        self._expected: dict[tuple[int, int], float] = {}  # when due, by round and cell

    def expect(self, round: int, cell: int, due: float) -> None:
        if not (self.violation or self._shows(round, cell)):
            self._expected.setdefault((round, cell), due)

    def forget(self, round: int, cell: int, due: float) -> None:
        if self._expected.get((round, cell)) == due:
            del self._expected[round, cell]

    def _on_message(self, message: ServerMessage, ack: int | None) -> None:
        expected = self._expected
        if not (expected and isinstance(message, (Diff, Snapshot))):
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
