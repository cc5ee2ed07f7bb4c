"""A WebSocket that calls a function with each message, in place of waking a task.

A busy game sends each client thousands of messages a second. Waking a task for each, or running
a general parser over it, would cost the generator more than checking it does.
"""

from collections.abc import Callable

from websockets.asyncio.client import ClientConnection
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import Event, State

from cosweep.client.connection import MAX_MESSAGE_BYTES, open_socket
from cosweep.client.links import Link

_PLAIN_TEXT = 0x81  # the first byte of a whole text message that is not deflated
_MASKED = 0x80
_NO_MASK = bytes(4)  # masks keep a hostile page from choosing its bytes; ours are our own


class CallbackSocket(ClientConnection):
    """websockets makes the handshake, and reads every frame that is not plain text."""

    on_message: Callable[[bytes], None] | None = None
    _unread = b""
    _fragments = b""

    def data_received(self, data: bytes) -> None:
        if self.on_message is None:
            super().data_received(data)
            return
        data, at = self._unread + data, 0
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if size > MAX_MESSAGE_BYTES or data[at + 1] & _MASKED:
                self.on_message = None
                super().data_received(data[at:])  # which refuses it, and closes
                return
            if (end := start + size) > len(data):
                break
            if data[at] != _PLAIN_TEXT:
                super().data_received(data[at:end])
            elif self.on_message is not None:  # the last message may have ended the client
                self.on_message(data[start:end])
            at = end
        self._unread = data[at:]

    def process_event(self, event: Event) -> None:
        if not (isinstance(event, Frame) and event.opcode in DATA_OPCODES):
            super().process_event(event)
        elif not event.fin:
            self._fragments += event.data
        elif self.on_message:
            message, self._fragments = self._fragments + event.data, b""
            self.on_message(message)

    def write(self, message: bytes) -> None:
        """Send text without waiting. The caller bounds how much it leaves unanswered."""
        if self.protocol.state is not State.OPEN or self.transport.is_closing():
            return
        if (size := len(message)) < 126:
            self.transport.write(b"%c%c%b%b" % (_PLAIN_TEXT, _MASKED | size, _NO_MASK, message))
        else:
            self.transport.write(Frame(Opcode.TEXT, message).serialize(mask=True))

    def abort(self) -> None:
        self.on_message = None
        if self.protocol.state is not State.CLOSED:
            self.transport.abort()


async def connect(link: Link, on_message: Callable[[bytes], None]) -> CallbackSocket:
    socket = await open_socket(link, CallbackSocket)
    assert isinstance(socket, CallbackSocket)
    socket.on_message = on_message
    return socket
