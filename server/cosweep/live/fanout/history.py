"""A feed's recent changes, from which each reader gets one message that brings it up to date.

Revisions form a chain, from older to newer, and each reader holds the last one that it was sent.
So a revision is freed as soon as every reader has passed it, and nothing needs to trim the chain.
"""

from functools import cache, partial

from msgspec.structs import replace

from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.fanout import views
from cosweep.live.fanout.views import Revision
from cosweep.protocol import describe, encode


class History:
    """Covers one round. Each message is encoded once, however many need it."""

    def __init__(self, state: GameState, feed: int) -> None:
        self._state = state
        self._feed = feed
        self.latest = views.revision(state, feed, views.lineup(state, feed))
        self._points = dict(describe.points(state, self.latest.round))
        self._snapshot = b""
        self.since = cache(partial(_catch_up, state))
        """The message for a reader who was last sent the given revision."""

    def record(self, effect: Effect) -> None:
        last, lineup = self.latest, self.latest.lineup
        if effect.roster_changed or effect.ended:
            lineup = views.lineup(self._state, self._feed, lineup["result"])
        last.change = effect.boards.get(self._feed, views.NO_CHANGE)
        if effect.ended:  # that scores the flags, and shows the rivals' points
            points = dict(self._state.all_points().items() - self._points.items())
            last.change = replace(last.change, points=points)
        self._points |= last.change.points
        last.next = self.latest = views.revision(self._state, self._feed, lineup)
        self._snapshot = b""
        self.since.cache_clear()

    def snapshot(self) -> bytes:
        if not self._snapshot:
            self._snapshot = encode(views.snapshot(self._state, self.latest))
        return self._snapshot


def _catch_up(state: GameState, seen: Revision) -> bytes:
    return encode(views.diff(state, seen))
