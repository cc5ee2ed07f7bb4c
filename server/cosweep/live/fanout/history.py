"""A feed's recent changes, from which each reader gets one message that brings it up to date."""

from collections import deque

from cosweep.game.state import Effect, GameState
from cosweep.live.fanout import views
from cosweep.live.fanout.connection import NO_SEQ
from cosweep.live.fanout.views import Revision
from cosweep.protocol import describe, encode

MAX_REVISIONS = 512


class History:
    """Covers one round. Each message is encoded once, however many need it."""

    def __init__(self, state: GameState, feed: int) -> None:
        self._state = state
        self._feed = feed
        self._revisions = deque(
            [Revision(state.seq, views.summary(state, describe.players(state)))]
        )
        self._messages: dict[int, bytes] = {}

    def record(self, effect: Effect) -> None:
        state, revisions = self._state, self._revisions
        seated = describe.players(state) if effect.roster_changed else revisions[-1].summary.players
        summary = views.summary(state, seated)
        revisions.append(Revision(state.seq, summary, effect.spans, effect.owned, effect.movers))
        if len(revisions) > MAX_REVISIONS:
            revisions.popleft()
        self._messages.clear()

    def forget_before(self, seq: int) -> None:
        while len(self._revisions) > 1 and self._revisions[0].seq < seq:
            self._revisions.popleft()

    def since(self, seq: int) -> bytes:
        """A diff for a reader at `seq`, or a snapshot if that is `NO_SEQ` or too long ago."""
        message = self._messages.get(seq)
        if message is None:
            message = self._messages[seq] = self._encode(seq)
        return message

    def _encode(self, seq: int) -> bytes:
        if seq == NO_SEQ:
            return encode(views.snapshot(self._state, self._revisions[-1].summary))
        missed: list[Revision] = []
        for revision in reversed(self._revisions):
            if revision.seq == seq:
                return encode(views.diff(self._state, revision, missed[::-1]))
            missed.append(revision)
        return self.since(NO_SEQ)
