"""A feed's recent changes, from which each reader gets one message that brings it up to date.

Revisions form a chain, from older to newer, and each reader holds the last one that it was sent.
So a revision is freed as soon as every reader has passed it, and nothing needs to trim the chain.
"""

from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.fanout import views
from cosweep.live.fanout.views import Revision
from cosweep.protocol import encode


class History:
    """Covers one round. Each message is encoded once, however many need it."""

    def __init__(self, state: GameState, feed: int) -> None:
        self._state = state
        self._feed = feed
        self.latest = views.revision(state, feed, views.lineup(state, feed))
        self._snapshot = b""
        self._diffs: dict[int, bytes] = {}  # by the `seq` that they start from

    def record(self, effect: Effect) -> None:
        last, lineup = self.latest, self.latest.lineup
        if effect.roster_changed or effect.ended:
            lineup = views.lineup(self._state, self._feed, lineup["result"])
        last.change = effect.boards.get(self._feed)
        last.next = self.latest = views.revision(self._state, self._feed, lineup)
        self._snapshot, self._diffs = b"", {}

    def snapshot(self) -> bytes:
        if not self._snapshot:
            self._snapshot = encode(views.snapshot(self._state, self.latest))
        return self._snapshot

    def since(self, seen: Revision) -> bytes:
        """A diff for a reader who was last sent `seen`, or a snapshot where no diff can say."""
        if seen.seq not in self._diffs:
            diff = views.diff(seen, self.latest)
            self._diffs[seen.seq] = encode(diff) if diff else self.snapshot()
        return self._diffs[seen.seq]
