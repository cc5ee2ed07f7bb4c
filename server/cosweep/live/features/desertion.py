"""Notices when nobody is left to end a race, so that any player may `finish` it."""

import time

from cosweep import protocol
from cosweep.game.effect import Effect
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.live.timers import Alarm
from cosweep.protocol import encode

DESERTED_SECONDS = 15.0


class Desertion(Feature):
    """A process that has just loaded the game counts from then, which gives all time to return."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._empty_since: dict[int, float] = {}  # the teams in play with no person online
        self._announced: str | None = None  # the deal that was last said to be deserted
        self._alarm = Alarm(self.is_deserted)

    def is_deserted(self) -> bool:
        """Whether no team with a life left has had a person online for long enough.

        Everyone is told when the answer changes.
        """
        if not self.room.loaded:
            return False
        wait = self._seconds_to_wait()
        if wait is not None and wait > 0:
            self._alarm.set(wait)
        deserted = wait is not None and wait <= 0
        deal = self.room.state.deal
        if self._announced != (deal if deserted else None):
            self._announced = deal if deserted else None
            message = encode(protocol.Deserted(deal=deal, on=deserted))
            self.room.broadcaster.announce("deserted", message)
        return deserted

    def follows_moves(self) -> bool:
        return bool(self.room.state.mode.teams_in_play())

    def on_reset(self) -> None:
        self.is_deserted()

    def on_change(self, effect: Effect) -> None:
        # A move matters only if it puts a team out while another stands empty.
        lost_life = self._empty_since and any(board.marked for board in effect.boards.values())
        if lost_life or effect.roster_changed or effect.ended:
            self.is_deserted()

    def on_presence(self) -> None:
        self.is_deserted()

    def close(self) -> None:
        self._alarm.close()

    def _seconds_to_wait(self) -> float | None:
        """None while someone can end the race by playing, or no race is running."""
        state, now = self.room.state, time.monotonic()
        if not (teams := state.mode.teams_in_play()):
            self._empty_since = {}
            return None
        people = state.people & self.room.presence.online
        empty = teams - {state.team_of(person) for person in people}
        self._empty_since = {team: self._empty_since.get(team, now) for team in empty}
        if empty != teams:
            return None
        return max(self._empty_since.values()) + DESERTED_SECONDS - now
