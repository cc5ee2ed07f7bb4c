"""Outgoing WebSocket frames, made here so that a broadcast is framed and compressed only once."""

import struct
import zlib

from cosweep.runtime.cache import SizedCache

PING = b"\x89\x00"
# Shorter messages go plain: to deflate them would cost more time than it saves.
DEFLATE_BYTES = 32 * 1024

_TEXT, _DEFLATED_TEXT = 0x81, 0xC1
_SHORT_HEADS = [bytes((_TEXT, size)) for size in range(126)]
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack
# Each is made once, and shared by every socket that is sent its message.
_large_frames: SizedCache[bytes] = SizedCache(48 * 2**20)


def text_frame(message: bytes, deflate: bool) -> bytes:
    size = len(message)
    if size < 126:
        return _SHORT_HEADS[size] + message
    if size < DEFLATE_BYTES:
        return _medium_head(_TEXT, 126, size) + message
    frame = _large_frames.get((message, deflate))
    if frame is None:
        frame = _large_frame(message, deflate)
        _large_frames.put((message, deflate), frame, size + len(frame))
    return frame


def _large_frame(message: bytes, deflate: bool) -> bytes:
    if deflate:
        compressor = zlib.compressobj(1, wbits=-15)
        message = (compressor.compress(message) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]
    first, size = _DEFLATED_TEXT if deflate else _TEXT, len(message)
    if size < 126:
        return bytes((first, size)) + message
    return (
        _medium_head(first, 126, size) if size < 65536 else _long_head(first, 127, size)
    ) + message


def close_frame(code: int) -> bytes:
    return _medium_head(0x88, 2, code)
