"""A simulated player, who reveals in a closed loop or by a timetable."""

import asyncio
from dataclasses import dataclass

from msgspec import UNSET

from cosweep.client.connection import Connection
from cosweep.loadtest.board import KnownBoard, TargetQueue
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.worker.checks import AckedReveals, CheckFailed, PendingCommands, Sent
from cosweep.loadtest.worker.client import Client, TimedWatcher, now
from cosweep.protocol import Error, NewRound, Reveal, ServerMessage, Snapshot

MAX_UNSETTLED = 1000  # at a fixed rate; later commands wait, and their latency runs meanwhile
REST_SECONDS = 0.1  # after a refusal other than a lost race, so that no loop spins on it
TIMER_SECONDS = 0.001  # the event loop's timers are no finer


@dataclass(frozen=True)
class PlayerContext:
    """What a player shares with the others of its game and process."""

    board: KnownBoard
    queue: TargetQueue
    watchers: list[TimedWatcher]
    recorder: Recorder


class Player(Client):
    def __init__(
        self, name: str, connection: Connection, snapshot: Snapshot, context: PlayerContext
    ) -> None:
        super().__init__(name, connection, snapshot)
        self.unsent = 0  # commands in the timetable that have not left yet
        self._context = context
        self._pending = PendingCommands()
        self._acked = AckedReveals(context.board)
        self._rest_until = 0.0

    async def play_closed_loop(self) -> None:
        """Reveal as soon as the last reveal is settled, until cancelled."""
        while True:
            cell = await self._next_target(most_unsettled=1)
            await self._reveal(cell, now())
            await self._wait_for_answers()

    async def play_at_fixed_rate(self, first: float, interval: float, count: int) -> None:
        self.unsent = count
        held = 0.0  # by the server, since this player was last on time
        for turn in range(count):
            due = first + turn * interval
            if due > now():
                held = 0.0
                await _sleep_until(due)
            else:
                await asyncio.sleep(0)  # catching up must not keep others from reading
            ready = now()
            self._context.recorder.counters.lateness.add(ready - due - held)
            cell = await self._next_target(MAX_UNSETTLED)
            held += now() - ready
            self.unsent -= 1
            await self._reveal(cell, due)

    async def keep_rounds_going(self) -> None:
        """The host's job. Only it opens a board, as a rival first reveal would be `stale`."""
        mirror = self.mirror
        while True:
            await self.until(lambda: mirror.status != "ongoing" or mirror.started_at is None)
            if mirror.status != "ongoing":
                id = self._pending.add(Sent(now(), mirror.round, None))
                await self.connection.send(NewRound(id, mirror.deal))
            elif (cell := self._context.queue.take(mirror)) is not None:
                await self._reveal(cell, now())
            else:
                await self._next_message()
            await self._wait_for_answers()

    async def settle(self) -> None:
        await self.until(lambda: self.violation or not self._pending.unsettled)

    def check_settled(self) -> None:
        if unsettled := self._pending.unsettled:
            self.fail(
                CheckFailed("settled_once", f"Command {next(iter(unsettled))} was never settled.")
            )

    def compare(self, final: Snapshot) -> None:
        try:
            self._acked.check_all(final)
        except CheckFailed as failure:
            self.fail(failure)
        super().compare(final)

    async def _next_target(self, most_unsettled: int) -> int:
        mirror = self.mirror
        while True:
            playable = mirror.status == "ongoing" and mirror.started_at is not None
            if playable and not self.violation and len(self._pending.unsettled) < most_unsettled:
                cell = self._context.queue.take(mirror)
                if cell is not None:
                    return cell
            await self._next_message()

    async def _reveal(self, cell: int, due: float) -> None:
        mirror = self.mirror
        for watcher in self._context.watchers:
            watcher.expect(mirror.round, cell, due)
        id = self._pending.add(Sent(due, mirror.round, cell))
        await self.connection.send(Reveal(id, *mirror.size.cell(cell), mirror.deal))

    async def _wait_for_answers(self) -> None:
        await self.until(lambda: not self._pending.unsettled)
        await _sleep_until(self._rest_until)

    def _on_message(self, message: ServerMessage) -> None:
        if isinstance(message, Snapshot):
            self._acked.check_all(message)
        elif isinstance(message, Error):
            self._refused(message)
        if message.ack is not UNSET:
            for sent in self._pending.acknowledge(message.ack):
                self._accepted(sent)

    def _accepted(self, sent: Sent) -> None:
        counters = self._context.recorder.counters
        counters.to_ack.add(now() - sent.due)
        if sent.cell is None:
            counters.new_rounds += 1
        else:
            counters.reveals += 1
            self._acked.add(sent.round, sent.cell, self.mirror)

    def _refused(self, error: Error) -> None:
        if error.id is None:
            return  # it settles nothing; the connection explains a close with it
        sent = self._pending.refuse(error.id)
        self._context.recorder.counters.count_error(error.code)
        if error.code not in ("stale", "game_over"):
            self._rest_until = now() + REST_SECONDS
        if sent.cell is not None:
            self._context.queue.put_back(sent.round, sent.cell)
            for watcher in self._context.watchers:
                watcher.forget(sent.round, sent.cell, sent.due)


async def _sleep_until(deadline: float) -> None:
    while (left := deadline - now()) > 0:
        await asyncio.sleep(max(left, TIMER_SECONDS))
