"""WebSocket frames, cut from a stream and joined to it at the least cost. No I/O.

A frame's first byte says what it is. The benchmarks' generator reads its sockets with this too.
"""

from collections.abc import Iterator

from cosweep.client.connection import MAX_MESSAGE_BYTES

PLAIN_TEXT = 0x81  # the first byte of a whole text message that is not deflated
_MASKED = 0x80
_NO_MASK = bytes(4)  # masks keep a hostile page from choosing its bytes; ours are our own


class BadFrame(ValueError):
    """A frame that no server may send: it is masked, or too large. `rest` begins with it."""

    def __init__(self, rest: bytes) -> None:
        super().__init__("the server sent a frame that is masked or too large")
        self.rest = rest


class FrameReader:
    __slots__ = ("_needed", "_unread")

    def __init__(self) -> None:
        self._unread = bytearray()
        self._needed = 0  # to complete the frame that `_unread` begins

    def feed(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """The first byte and the payload of each frame that `data` completes."""
        if self._unread:
            self._unread += data
            if len(self._unread) < self._needed:
                return
            data = bytes(self._unread)
            self._unread.clear()
        at, self._needed = 0, 0
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                if size & _MASKED:
                    raise BadFrame(data[at:])
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
                if size > MAX_MESSAGE_BYTES:
                    raise BadFrame(data[at:])
            if (end := start + size) > len(data):
                self._needed = end - at
                break
            yield data[at], data[start:end]
            at = end
        if at < len(data):
            self._unread += data[at:]


def frame(first: int, payload: bytes, masked: bool = True) -> bytes:
    """A client must mask its frames, and a server must not."""
    size, bit, mask = len(payload), _MASKED if masked else 0, _NO_MASK if masked else b""
    if size < 126:
        return b"%c%c%b%b" % (first, bit | size, mask, payload)
    code, width = (126, 2) if size < 2**16 else (127, 8)
    return b"%c%c%b%b%b" % (first, bit | code, size.to_bytes(width), mask, payload)
