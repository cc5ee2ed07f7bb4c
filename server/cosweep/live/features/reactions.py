"""Reactions: gathered on each process, shared by notes, and shown to everyone in batches."""

from collections import Counter

import msgspec

from cosweep import protocol
from cosweep.live.feature import Feature
from cosweep.live.notes import decode_note
from cosweep.live.room import Room
from cosweep.live.timers import Throttle
from cosweep.protocol import Emoji, encode

SHOW_SECONDS = 0.5
_SHARE_SECONDS = 0.2


class _Batch:
    """A player's repeats count once, so a batch is no larger than the table."""

    def __init__(self) -> None:
        self.players: dict[tuple[int, Emoji], None] = {}
        self.watchers: Counter[Emoji] = Counter()

    def add(self, player: int | None, emoji: Emoji) -> None:
        if player is None:
            self.watchers[emoji] += 1
        else:
            self.players[player, emoji] = None

    def take(self) -> protocol.Reactions:
        message = protocol.Reactions(players=list(self.players), watchers=dict(self.watchers))
        self.players.clear()
        self.watchers.clear()
        return message


class Reactions(Feature):
    topic = "reactions"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._unshared, self._unshown = _Batch(), _Batch()
        self._share = Throttle(_SHARE_SECONDS, self._send_share)
        self._show = Throttle(SHOW_SECONDS, self._announce)

    def add(self, player: int | None, emoji: Emoji) -> None:
        self._unshared.add(player, emoji)
        self._unshown.add(player, emoji)
        self._share.request()
        self._show.request()

    def on_note(self, note: bytes) -> None:
        if other := decode_note(note, protocol.Reactions):
            self._unshown.players.update(dict.fromkeys(other.players))
            self._unshown.watchers.update(other.watchers)
            self._show.request()

    def close(self) -> None:
        self._share.close()
        self._show.close()

    def _send_share(self) -> None:
        self.send_note(msgspec.msgpack.encode(self._unshared.take()))

    def _announce(self) -> None:
        batch, message = self._unshown.take(), b""
        if batch.players or batch.watchers:
            message = encode(batch)
            self._show.request()  # to withdraw it, or those who join later would get it too
        self.room.broadcaster.announce("reactions", message)
