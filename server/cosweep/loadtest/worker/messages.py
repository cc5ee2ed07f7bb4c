"""Decodes the server's messages, once for all the clients that were sent the same bytes.

A game's clients get the same diff but for the `ack` at its end. Each still checks it against,
and applies it to, a board of its own.
"""

import functools

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from cosweep.client.connection import decode
from cosweep.client.errors import Garbled
from cosweep.client.mirror import Mirror
from cosweep.protocol import Diff, ServerMessage

MAX_SHARED_BYTES = 32 * 1024
MANY_RUNS = 5  # from here on, NumPy writes a diff's cells faster than a loop does


class Decoded:
    """A message, with a diff's cells in the form that is quickest to apply."""

    __slots__ = ("_chars", "_end", "_indexes", "_rest", "message")

    def __init__(self, message: ServerMessage) -> None:
        self.message = message
        self._rest: Diff | None = None  # the diff without its cells, if they are in the arrays
        if isinstance(message, Diff) and len(message.cells) >= MANY_RUNS:
            self._flatten(message)

    def apply_to(self, mirror: Mirror) -> None:
        """Raises `Garbled` unless the message follows from what the mirror holds."""
        message = self.message
        if isinstance(message, Diff) and message.seq <= message.from_:
            raise Garbled(f"A diff led from {message.from_} to {message.seq}.")
        if self._rest is None or mirror.owners or self._end > len(mirror.cells):
            mirror.apply(message)
        else:
            mirror.apply(self._rest)
            np.frombuffer(mirror.cells, np.uint8)[self._indexes] = self._chars

    def _flatten(self, diff: Diff) -> None:
        indexes, runs = zip(*diff.cells, strict=True)
        if not (all(runs) and (text := "".join(runs)).isascii()):
            return
        if len(text) > len(runs):  # else each run is one cell, as in most busy games
            indexes = tuple(cell for at, run in diff.cells for cell in range(at, at + len(run)))
        self._end = max(indexes) + 1
        if min(indexes) >= 0 and self._end < 2**31:
            self._indexes, self._chars = np.array(indexes), np.frombuffer(text.encode(), np.uint8)
            self._rest = replace(diff, cells=[])


def read(payload: bytes) -> tuple[Decoded, int | None]:
    """The message, and its ack if it has one. Raises `Garbled`."""
    if len(payload) > MAX_SHARED_BYTES:
        decoded = Decoded(decode(payload))
    else:
        body, found, ack = payload.rpartition(b',"ack":')
        if found and len(ack) < 20 and ack[:-1].isdigit() and ack[-1:] == b"}":
            return _decode_shared(body + b"}"), int(ack[:-1])
        decoded = _decode_shared(payload)
    return decoded, None if decoded.message.ack is UNSET else decoded.message.ack


@functools.lru_cache(256)
def _decode_shared(payload: bytes) -> Decoded:
    return Decoded(decode(payload))
