"""A feed's recent changes, from which each reader gets one message that brings it up to date."""

from collections import deque

from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.fanout import views
from cosweep.live.fanout.connection import NO_SEQ
from cosweep.live.fanout.views import Revision
from cosweep.protocol import encode

MAX_REVISIONS = 512


class History:
    """Covers one round. Each message is encoded once, however many need it."""

    def __init__(self, state: GameState, feed: int) -> None:
        self._state = state
        self._feed = feed
        self._revisions = deque([views.first_revision(state, feed)], maxlen=MAX_REVISIONS)
        self._messages: dict[int, bytes] = {}

    def record(self, effect: Effect) -> None:
        revisions = self._revisions
        revisions.append(views.next_revision(self._state, self._feed, revisions[-1], effect))
        self._messages.clear()

    def forget_before(self, seq: int) -> None:
        revisions = self._revisions
        while len(revisions) > 1 and revisions[0].seq < seq:
            revisions.popleft()
        revisions[0].change = None  # no diff reaches back before the oldest

    def since(self, seq: int) -> bytes:
        """A diff for a reader at `seq`, or a snapshot if that is `NO_SEQ` or too long ago."""
        message = self._messages.get(seq)
        if message is None:
            message = self._messages[seq] = self._encode(seq)
        return message

    def _encode(self, seq: int) -> bytes:
        if seq == NO_SEQ:
            return encode(views.snapshot(self._state, self._feed, self._revisions[-1]))
        missed: list[Revision] = []
        for revision in reversed(self._revisions):
            if revision.seq == seq:
                if diff := views.diff(self._state, self._feed, revision, missed[::-1]):
                    return encode(diff)
                break
            missed.append(revision)
        return self.since(NO_SEQ)
