"""A WebSocket that calls a function with each message, in place of waking a task.

A busy game sends each client thousands of messages a second, and waking a task for each would
cost the generator more than checking it does.
"""

from collections.abc import Callable

from websockets.asyncio.client import ClientConnection
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import Event, State

from cosweep.client.connection import open_socket
from cosweep.client.links import Link


class CallbackSocket(ClientConnection):
    """websockets still makes the handshake, parses the frames and answers pings."""

    on_message: Callable[[bytes], None] | None = None
    _fragments = b""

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
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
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
