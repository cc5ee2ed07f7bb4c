"""Keeps connections in step with the roster: a lost seat closes, and a new invite is told."""

from cosweep.game.effect import Effect
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.seat_memos import Removed
from cosweep.protocol import Close, Invite


class SeatGuard(Feature):
    _play_key = ""

    def on_reset(self) -> None:
        self._check(removed=None)

    def on_change(self, effect: Effect) -> None:
        if effect.roster_changed:
            self._check(effect.removed)

    def _check(self, removed: int | None) -> None:
        roster = self.room.state.roster
        new_invite, self._play_key = roster.play_key != self._play_key, roster.play_key
        for connection in list(self.room.broadcaster.players):
            seat = roster.seats.get(connection.player or 0)
            if seat is None or seat.token != connection.token:
                self._unseat(connection, connection.player == removed)
            elif new_invite:
                is_host = connection.role == "host"
                connection.send(Invite(play_key=roster.play_key if is_host else None))

    def _unseat(self, connection: Connection, removed: bool) -> None:
        self.room.leave(connection)
        connection.role = None
        if removed:
            connection.dismiss(Close.FORBIDDEN, Removed())
        else:
            connection.dismiss(Close.RESTART)
