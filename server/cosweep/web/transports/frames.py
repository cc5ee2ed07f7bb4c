"""WebSocket frames. Short text frames are read here; all others go to the websockets library."""

import functools
import struct
import zlib
from collections.abc import Generator

from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side, State

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

PING = b"\x89\x00"
# Shorter messages go plain: to deflate them would cost more time than it saves.
DEFLATE_BYTES = 32 * 1024
MAX_FRAGMENTS = 4096

_TEXT, _DEFLATED_TEXT, _PONG = 0x81, 0xC1, 0x8A
_MASKED = 0x80
_DEFLATE_TAIL = b"\x00\x00\xff\xff"
_SHORT_HEADS = [bytes((_TEXT, size)) for size in range(126)]
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


def text_frame(message: bytes, deflate: bool) -> bytes:
    size = len(message)
    if size < 126:
        return _SHORT_HEADS[size] + message
    if size < DEFLATE_BYTES:
        return _medium_head(_TEXT, 126, size) + message
    return _large_frame(message, deflate)


@functools.lru_cache(maxsize=8)
def _large_frame(message: bytes, deflate: bool) -> bytes:
    """Made once, and shared by every socket that is sent this message."""
    if deflate:
        squeezer = zlib.compressobj(1, wbits=-15)
        message = (squeezer.compress(message) + squeezer.flush(zlib.Z_SYNC_FLUSH))[:-4]
    first, size = _DEFLATED_TEXT if deflate else _TEXT, len(message)
    if size < 126:
        return bytes((first, size)) + message
    return (
        _medium_head(first, 126, size) if size < 65536 else _long_head(first, 127, size)
    ) + message


def close_frame(code: int) -> bytes:
    return _medium_head(0x88, 2, code)


class Answer(bytes):
    """Frames to send back, such as a pong."""


class Farewell(bytes):
    """The close frame to send back: the client has closed, or broken the protocol."""


class FrameReader:
    __slots__ = ("_deflate", "_fragments", "_is_text", "_library", "_limit", "_owed", "_unread")

    def __init__(self, limit: int, deflate: bool) -> None:
        self._limit = limit
        self._deflate = deflate
        self._unread = b""
        self._owed = 0  # bytes of a frame that the library is in the middle of
        self._library: Protocol | None = None  # most sockets never need one
        self._fragments: list[bytes] | None = None
        self._is_text = True

    def read(self, data: bytes) -> Generator[bytes | None, None, None]:
        """Yields text messages, None for binary ones, and an `Answer` or a `Farewell`.

        Close the iterator to stop early: what it has not read waits for the next call.
        """
        if self._unread:
            data = self._unread + data
        at, end, short = 0, len(data), min(125, self._limit)
        try:
            while at < end:
                if self._owed:
                    part = data[at : at + self._owed]
                    at += len(part)
                    self._owed -= len(part)
                    yield from self._consult_library(part)
                    continue
                if end - at < 6:  # no masked frame is shorter
                    if end - at > 1 and data[at + 1] < _MASKED:
                        yield Farewell(close_frame(1002))
                    return
                first, size = data[at], data[at + 1] - _MASKED
                if 0 <= size <= short and self._fragments is None and self._is_simple(first):
                    stop = at + 6 + size
                    if stop > end:
                        return
                    payload = apply_mask(data[at + 6 : stop], data[at + 2 : at + 6])
                    at = stop
                    if first != _PONG:
                        yield payload if first == _TEXT else self._inflate(payload)
                elif (length := _frame_length(data[at : at + 10])) is not None:
                    self._owed = length
                else:
                    return
        finally:
            self._unread = data[at:]

    def _is_simple(self, first: int) -> bool:
        return first in (_TEXT, _PONG) or (first == _DEFLATED_TEXT and self._deflate)

    def _inflate(self, payload: bytes) -> bytes:
        try:
            text = zlib.decompressobj(-15).decompress(payload + _DEFLATE_TAIL, self._limit + 1)
        except zlib.error:
            return Farewell(close_frame(1002))
        return text if len(text) <= self._limit else Farewell(close_frame(1009))

    def _consult_library(self, part: bytes) -> list[bytes | None]:
        """`part` lies within one frame, so it completes one message at most."""
        library = self._library
        if library is None:
            library = self._library = Protocol(Side.SERVER, max_size=self._limit)
            library.extensions = [PerMessageDeflate(True, True, 15, 15)] if self._deflate else []
        library.receive_data(part)
        answer = b"".join(library.data_to_send())
        if library.state is not State.OPEN:
            return [Farewell(answer)]
        for frame in library.events_received():
            opcode = getattr(frame, "opcode", None)
            if opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                return self._gather(opcode, bytes(frame.data), frame.fin)  # type: ignore[union-attr]
        return [Answer(answer)] if answer else []

    def _gather(self, opcode: Opcode, payload: bytes, is_last: bool) -> list[bytes | None]:
        if self._fragments is None:
            self._fragments, self._is_text = [], opcode is Opcode.TEXT
        fragments = self._fragments
        fragments.append(payload)
        if not is_last:
            return [Farewell(close_frame(1009))] if len(fragments) > MAX_FRAGMENTS else []
        self._fragments = None
        return [b"".join(fragments) if self._is_text else None]


def _frame_length(head: bytes) -> int | None:
    """With its head and mask; None until enough of the head has come."""
    size = head[1] & 0x7F
    extra = {126: 2, 127: 8}.get(size, 0)
    if len(head) < 2 + extra:
        return None
    return 6 + extra + (int.from_bytes(head[2 : 2 + extra]) if extra else size)
