"""Incoming WebSocket frames: websockets' sans-I/O parser reads them, and this makes messages."""

from typing import Any

from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side

from cosweep.runtime.quotas import MESSAGE_BYTES
from cosweep.web.transports.frame_writer import close_frame

MAX_FRAGMENTS = 4096
# Deflated input grows up to a thousandfold, so this bounds what one step can unpack.
STEP_BYTES = 4096

_TEXT = Opcode.TEXT
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Reply(bytes):
    """Frames to be sent as they are."""


class Pongs(Reply):
    """They answer the client's pings."""


class CloseFrame(Reply):
    """The last bytes to send: the client has closed, or broken the protocol."""


Received = bytes | None
"""A text message that is valid UTF-8, None for a binary one, or a `Reply`."""


class FrameReader:
    """`feed` it what arrives, and call `step` while it has `unread` bytes.

    It parses a little at a time, so that its caller can stop reading at any point.
    """

    __slots__ = (
        "_fragment_bytes",
        "_fragments",
        "_is_text",
        "_parser",
        "cost",
        "partial_bytes",
        "unread",
    )

    def __init__(self, limit: int, deflate: bool) -> None:
        self.unread: bytes | memoryview = b""
        self.cost = 0  # of the last step, in small messages
        self.partial_bytes = 0  # held of a message that is not whole yet
        self._parser = Protocol(Side.SERVER, max_size=limit)
        if deflate:
            self._parser.extensions.append(PerMessageDeflate(True, True, 15, 15))
        self._fragments: list[bytes] = []
        self._fragment_bytes = 0  # the parser's own count has no stable name
        self._is_text = True

    def feed(self, data: bytes) -> None:
        self.unread = b"".join((self.unread, data)) if self.unread else data

    def step(self) -> list[Received]:
        parser, data = self._parser, self.unread
        if len(data) > STEP_BYTES:
            data, self.unread = data[:STEP_BYTES], memoryview(data)[STEP_BYTES:]
        else:
            self.unread = b""
        parser.receive_data(data)  # type: ignore[arg-type]  # it takes any buffer
        frames: list[Any] = parser.events_received()
        self.cost = len(frames) or 1  # a read counts, however little it brought
        received: list[Received] = []
        for frame in frames:
            payload, opcode = frame.data, frame.opcode
            self.cost += len(payload) // MESSAGE_BYTES
            if opcode is _TEXT and frame.fin and payload.isascii():  # as nearly all are
                received.append(payload)
            elif opcode in _DATA and (fault := self._assemble(frame, received)):
                return [*received, CloseFrame(close_frame(fault))]
        self.partial_bytes = len(parser.reader.buffer) + self._fragment_bytes
        if parser.writes:
            replies = b"".join(parser.data_to_send())
            received.append((CloseFrame if parser.eof_sent else Pongs)(replies))
        return received

    def close(self) -> None:
        """Free any half-read message now; the parser's reference cycle would keep it for long."""
        self._parser.parser.close()
        self._parser.parser_exc = None
        self._parser.reader.discard()
        self._fragments.clear()

    def _assemble(self, frame: Frame, received: list[Received]) -> CloseCode | None:
        """Add the message that this frame ends, if any. Returns the client's fault, if any."""
        payload, fragments = bytes(frame.data), self._fragments
        if not fragments:
            self._is_text = frame.opcode is _TEXT
        if not frame.fin:
            fragments.append(payload)
            self._fragment_bytes += len(payload)
            return CloseCode.MESSAGE_TOO_BIG if len(fragments) > MAX_FRAGMENTS else None
        if fragments:
            payload = b"".join((*fragments, payload))
            fragments.clear()
            self._fragment_bytes = 0
        if not self._is_text:
            received.append(None)
        elif payload.isascii() or _is_utf8(payload):
            received.append(payload)
        else:
            return CloseCode.INVALID_DATA
        return None


def _is_utf8(payload: bytes) -> bool:
    """The parser leaves this to its caller, and the JSON decoder skips the fields it ignores."""
    try:
        payload.decode()
    except UnicodeDecodeError:
        return False
    return True
