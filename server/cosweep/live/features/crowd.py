"""The crowd as a player: it sends a ballot's move, and starts the next round when nobody would."""

import time
from typing import NamedTuple

from cosweep import protocol
from cosweep.game.effect import Effect
from cosweep.live.fanout.connection import server_connection
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.live.timers import Alarm
from cosweep.runtime import clock

NEXT_ROUND_SECONDS = 15.0
SETTLING_SECONDS = 2.0  # a room that has just opened has not heard who is online elsewhere

BallotName = tuple[str, int]
"""A deal, and the number of ballots that its round has played."""


class PlayBallot(NamedTuple):
    """A command that only the server sends."""

    ballot: BallotName
    choice: protocol.VoteCount
    voters: int
    id: None = None


class Crowd(Feature):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._connection = server_connection(None)
        self._next_round = Alarm(self._start_next_round)
        self._not_before = time.monotonic() + SETTLING_SECONDS

    def play(self, ballot: BallotName, choice: protocol.VoteCount, voters: int) -> None:
        self.room.submit(self._connection, PlayBallot(ballot, choice, voters))

    def on_reset(self) -> None:
        self._plan()

    def on_change(self, effect: Effect) -> None:
        if effect.ended or effect.reconfigured:
            self._plan()

    def on_presence(self) -> None:
        if not self._next_round.pending:
            self._plan()

    def on_tick(self) -> None:
        """The last try at a new round may have been refused."""
        self.on_presence()

    def close(self) -> None:
        self._next_round.close()

    def _waits_for_next_round(self) -> bool:
        if not self.room.loaded:
            return False
        state = self.room.state
        return state.audience == "play" and state.over

    def _plan(self) -> None:
        self._next_round.cancel()
        if self._waits_for_next_round():
            ended_at = self.room.state.round.ended_at or clock.now()  # a halted round has none
            left = NEXT_ROUND_SECONDS - (clock.now() - ended_at) / 1000
            self._next_round.set(max(left, self._not_before - time.monotonic()))

    def _start_next_round(self) -> None:
        """Each process may try: only one opening can follow a deal."""
        room = self.room
        if not (self._waits_for_next_round() and room.broadcaster):
            return
        seats, online = room.state.roster.seats.values(), room.presence.online
        if all(seat.host or seat.bot for seat in seats if seat.id in online):
            self._not_before = time.monotonic() + SETTLING_SECONDS  # in case it is refused
            room.submit(self._connection, protocol.NewRound(0, room.state.deal))
