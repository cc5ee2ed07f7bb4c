"""Incoming WebSocket frames: websockets parses and checks each one, and this makes messages.

Its `Protocol` would also answer pings and closes, but it cannot stop after one frame, and it slows
a busy server by nearly a tenth. The tests hold this reader to the answers that `Protocol` gives.
"""

from collections.abc import Generator

from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Close, CloseCode, Frame, Opcode

from cosweep.runtime.quotas import MESSAGE_BYTES

MAX_FRAGMENTS = 4096

_TEXT = Opcode.TEXT


class Reply(bytes):
    """A frame to be sent as it is, or none if it is empty."""


class CloseFrame(Reply):
    """The last bytes to send: the client has closed, or broken the protocol."""


NOTHING = Reply()

Received = bytes | None
"""A text message that is valid UTF-8, None for a binary one, or a `Reply`."""


class FrameReader:
    """`feed` it what arrives, and `read` while it is `ready`, up to the first `CloseFrame`.

    It parses and unpacks one frame at a time, so that its caller can stop after any of them.
    """

    __slots__ = (
        "_buffer",
        "_extensions",
        "_fragment_bytes",
        "_fragments",
        "_is_text",
        "_limit",
        "_parsing",
        "cost",
        "partial_bytes",
        "ready",
    )

    def __init__(self, limit: int, deflate: bool) -> None:
        self.ready = False
        self.cost = 0  # of the last `read`, in small messages
        self.partial_bytes = 0  # held of a message that is not whole yet
        self._limit = limit
        self._extensions = (PerMessageDeflate(True, True, 15, 15),) if deflate else ()
        self._buffer = bytearray()
        self._parsing: Generator[None, None, Frame] | None = None  # a frame that has come in part
        self._fragments: list[bytes] = []
        self._fragment_bytes = 0
        self._is_text = True

    def feed(self, data: bytes) -> None:
        self._buffer += data
        self.ready = True

    def read(self) -> Received:
        self.cost = 1
        parsing = self._parsing or Frame.parse(
            self._take,
            mask=True,
            max_size=self._limit - self._fragment_bytes,
            extensions=self._extensions,
        )
        try:
            next(parsing)
        except StopIteration as parsed:
            frame = parsed.value
        except (PayloadTooBig, ProtocolError) as fault:
            return _close_for(fault)
        else:
            self._parsing, self.ready = parsing, False
            self.partial_bytes = self._fragment_bytes + len(self._buffer)
            return NOTHING
        self._parsing, self.ready = None, bool(self._buffer)
        received: Received = frame.data
        self.cost += len(frame.data) // MESSAGE_BYTES
        # Nearly every frame is a whole message in ASCII, which needs nothing more.
        if not (frame.opcode is _TEXT and frame.fin and frame.data.isascii()) or self._fragments:
            try:
                received = self._interpret(frame)
            except (ProtocolError, UnicodeDecodeError) as fault:
                return _close_for(fault)
        self.partial_bytes = self._fragment_bytes
        return received

    def close(self) -> None:
        """Free any half-read message now; the parser's reference cycle would keep it for long."""
        self._parsing, self.ready = None, False
        self._buffer.clear()
        self._fragments.clear()

    def _take(self, count: int) -> Generator[None, None, bytearray]:
        """The parser's source of bytes, which yields until that many have come."""
        buffer = self._buffer
        while len(buffer) < count:
            yield
        taken = buffer[:count]
        del buffer[:count]
        return taken

    def _interpret(self, frame: Frame) -> Received:
        payload = bytes(frame.data)
        match frame.opcode:
            case Opcode.PING:
                return Reply(Frame(Opcode.PONG, payload).serialize(mask=False))
            case Opcode.PONG:
                return NOTHING
        if (frame.opcode is Opcode.CONT) != bool(self._fragments):
            raise ProtocolError("a message's fragments are out of order")
        if frame.opcode is Opcode.CLOSE:
            Close.parse(payload)  # raises if its code or its reason is not valid
            return CloseFrame(frame.serialize(mask=False))
        if not self._fragments:
            self._is_text = frame.opcode is _TEXT
        self._fragments.append(payload)
        self._fragment_bytes += len(payload)
        if frame.fin:
            return self._join_fragments()
        if len(self._fragments) > MAX_FRAGMENTS:
            return _close(CloseCode.MESSAGE_TOO_BIG, "too many fragments")
        return NOTHING

    def _join_fragments(self) -> bytes | None:
        message = b"".join(self._fragments)
        self._fragments.clear()
        self._fragment_bytes = 0
        if not self._is_text:
            return None
        message.decode()  # raises unless it is UTF-8; the JSON decoder skips fields that it ignores
        return message


def _close_for(fault: Exception) -> CloseFrame:
    if isinstance(fault, UnicodeDecodeError):
        return _close(CloseCode.INVALID_DATA, "text must be UTF-8")
    too_big = isinstance(fault, PayloadTooBig)
    return _close(CloseCode.MESSAGE_TOO_BIG if too_big else CloseCode.PROTOCOL_ERROR, str(fault))


def _close(code: CloseCode, reason: str) -> CloseFrame:
    return CloseFrame(Frame(Opcode.CLOSE, Close(code, reason).serialize()).serialize(mask=False))
