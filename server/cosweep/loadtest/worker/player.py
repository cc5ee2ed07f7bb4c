"""A simulated player, who moves in a closed loop or by a timetable."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from cosweep.client.connection import encode
from cosweep.client.errors import ClientError, Closed
from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.loadtest.board import KnownBoard, TargetQueue
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.mix import Move
from cosweep.loadtest.worker.checks import AckedReveals, CheckFailed, PendingCommands, Sent
from cosweep.loadtest.worker.client import Client, now
from cosweep.loadtest.worker.timetable import Timetable
from cosweep.loadtest.worker.watcher import TimedWatcher
from cosweep.protocol import Chord, Cursor, Error, Flag, NewRound, Reveal, ServerMessage, Snapshot

MAX_UNSETTLED = 1000  # at a fixed rate; later commands wait, and their latency runs meanwhile
REST_SECONDS = 0.1  # after a refusal other than a lost race, so that no loop spins on it
POINTING_SECONDS = 0.05  # between one player's cursors, however fast it moves


@dataclass(frozen=True)
class PlayerContext:
    """What a player shares with the others of its game and process."""

    board: KnownBoard
    queue: TargetQueue
    watchers: list[TimedWatcher]
    recorder: Recorder
    rounds_kept: int = 1  # of acknowledged moves
    plays_on_after_a_loss: bool = False
    points: bool = False  # whether its cursor goes to a cell before its move does


class Player(Client):
    """Player 0 is the host. Only it opens a board, as a rival first reveal would be `stale`."""

    def __init__(self, name: str, links: Sequence[Link], number: int, context: PlayerContext):
        super().__init__(name, links, context.recorder, f"Load {number + 1}")
        self.lost: list[tuple[int, int]] = []  # acknowledged moves, as round and cell
        self._is_host = number == 0
        self._context = context
        self._pending = PendingCommands()
        self._acked = AckedReveals(context.board, context.rounds_kept)
        self._playing = False
        self._resting = False
        self._pointed_at = 0.0
        self._timetable: Timetable | None = None

    def start(self, timetable: Timetable | None) -> None:
        """Without a timetable, it sends each move as soon as the last is settled."""
        self._playing, self._timetable = True, timetable
        self.act()

    def stop(self) -> None:
        self._playing = False

    def act(self) -> None:
        """Send whatever may be sent now."""
        if not (self._playing and self.online):
            return
        mirror, unsettled, timetable = self.mirror, self._pending.unsettled, self._timetable
        if mirror.status != "ongoing" or mirror.started_at is None:
            if self._is_host and not (unsettled or self._resting):
                self._open_round()
        elif timetable is None:
            if not (unsettled or self._resting):
                self._move_next(now())
        else:
            while timetable.sent < timetable.due and len(unsettled) < MAX_UNSETTLED:
                if not self._move_next(timetable.time_of(timetable.sent)):
                    break
                timetable.sent += 1

    def is_settled(self) -> bool:
        return self.violation is not None or (self.online and not self._pending.unsettled)

    def check_settled(self) -> None:
        super().check_settled()
        if unsettled := self._pending.unsettled:
            detail = f"Command {next(iter(unsettled))} was never settled."
            self.fail(CheckFailed("settled_once", detail))

    def compare(self, final: Mirror) -> None:
        self.lost += self._acked.remove_lost(final)
        if self.lost:
            self.fail(self._loss())
        super().compare(final)

    def _open_round(self) -> None:
        mirror = self.mirror
        if mirror.status == "ongoing":
            self._move_next(now())
        else:
            id = self._pending.add(Sent(now(), mirror.round, mirror.deal, None))
            self._socket.write(encode(NewRound(id, mirror.deal)))

    def _move_next(self, due: float) -> bool:
        """Returns whether there was a move left."""
        context, mirror = self._context, self.mirror
        if (taken := context.queue.take(mirror, context.board)) is None:
            return False
        target, move = taken
        for watcher in context.watchers:
            watcher.expect(mirror.round, move.shows, due)
        self._move(target, move, due)
        return True

    def _move(self, target: int, move: Move, due: float) -> None:
        board, deal = self._context.board, self.mirror.deal
        id = self._pending.add(Sent(due, self.mirror.round, deal, target, move))
        row, col = divmod(move.aim, board.cols)
        if self._context.points and now() >= self._pointed_at + POINTING_SECONDS:
            self._pointed_at = now()
            self._recorder.counters.cursors += 1
            self._socket.write(encode(Cursor(row, col)))
        if move.kind == "reveal":
            self._socket.write(encode(Reveal(id, row, col, deal)))
        elif move.kind == "flag":
            self._socket.write(encode(Flag(id, row, col, True, deal)))
        else:
            self._socket.write(encode(Chord(id, row, col, deal, board.chords[target].mines)))

    def _on_joined(self) -> None:
        """As real clients do, it sends again the moves whose fate it does not know."""
        unknown, self._pending = self._pending.unsettled.values(), PendingCommands()
        for sent in unknown:
            if sent.target is None or sent.move is None:
                continue
            if sent.deal == self.mirror.deal and self.mirror.status == "ongoing":
                self._move(sent.target, sent.move, sent.due)
            else:
                self._context.queue.put_back(sent.deal, sent.target)

    def _on_message(self, message: ServerMessage, ack: int | None) -> None:
        if isinstance(message, Snapshot):
            self._check_for_losses()
        elif isinstance(message, Error):
            self._on_refused(message)
        if ack is not None:
            for sent in self._pending.acknowledge(ack):
                self._on_accepted(sent)
        self.act()

    def _on_accepted(self, sent: Sent) -> None:
        counters = self._recorder.counters
        counters.to_ack.add(now() - sent.due)
        if sent.target is None or sent.move is None:
            counters.new_rounds += 1
            return
        chord = self._context.board.chords.get(sent.target)
        if sent.move.kind == "reveal":
            counters.reveals += 1
        elif sent.move.kind == "flag":
            counters.flags += 1
        elif chord:
            counters.chords += 1
            for cell in chord.safe:
                self._acked.check(sent.round, cell, self.mirror)
        self._acked.add(sent.round, sent.move.shows, self.mirror)
        if chord and sent.move.kind != "chord":
            self._context.queue.put_back(sent.deal, sent.target)  # for its next move

    def _on_refused(self, error: Error) -> None:
        if error.id is None:
            return  # it settles nothing, and may explain a close
        sent = self._pending.refuse(error.id)
        self._recorder.counters.count_error(error.code)
        if error.code not in ("stale", "game_over") and not self._resting:
            self._resting = True
            asyncio.get_running_loop().call_later(REST_SECONDS, self._end_rest)
        if sent.target is not None and sent.move is not None:
            self._context.queue.put_back(sent.deal, sent.target)
            for watcher in self._context.watchers:
                watcher.forget(sent.round, sent.move.shows, sent.due)

    def _end_rest(self) -> None:
        self._resting = False
        self.act()

    def _on_shut_out(self, error: ClientError) -> None:
        if isinstance(error, Closed) and error.code == "not_found":
            self.lost += self._acked.remove_lost(None)

    def _check_for_losses(self) -> None:
        lost = self._acked.remove_lost(self.mirror)
        self.lost += lost
        if lost and not self._context.plays_on_after_a_loss:
            raise self._loss()
        # No other player has these cells in its queue, so none hides the loss by redoing it.
        for round, cell in lost:
            target = self._context.board.target_for(cell)
            if round == self.mirror.round and target is not None:
                self._context.queue.put_back(self.mirror.deal, target)

    def _loss(self) -> CheckFailed:
        round, cell = self.lost[0]
        row, col = divmod(cell, self._context.board.cols)
        more = f", and {len(self.lost) - 1:,} more" if len(self.lost) > 1 else ""
        detail = f"Acknowledged, and then lost: row {row}, col {col} of round {round}{more}."
        return CheckFailed("reveals_on_board", detail)
