"""A WebSocket that calls a function with each message, in place of waking a task.

A busy game sends each client thousands of messages a second. Waking a task for each, or running
a general parser over it, would cost the generator more than checking it does.
"""

import functools
from collections.abc import Callable

from websockets.asyncio.client import ClientConnection
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import Event, State

from cosweep.client.connection import open_socket
from cosweep.client.links import Link
from cosweep.loadtest.worker.frames import PLAIN_TEXT, BadFrame, FrameReader, frame


class CallbackSocket(ClientConnection):
    """websockets makes the handshake, and reads every frame that is not plain text."""

    on_message: Callable[[bytes], None] | None = None
    _fragments = b""

    @functools.cached_property
    def _frames(self) -> FrameReader:
        return FrameReader()

    def data_received(self, data: bytes) -> None:
        if self.on_message is None:
            super().data_received(data)
            return
        try:
            for first, payload in self._frames.feed(data):
                if first != PLAIN_TEXT:
                    super().data_received(frame(first, payload, masked=False))
                elif self.on_message is not None:  # the last message may have ended the client
                    self.on_message(payload)
        except BadFrame as bad:
            self.on_message = None
            super().data_received(bad.rest)  # which refuses it, and closes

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
            self.transport.write(frame(PLAIN_TEXT, message))

    def abort(self) -> None:
        self.on_message = None
        if self.protocol.state is not State.CLOSED:
            self.transport.abort()


async def connect(link: Link, on_message: Callable[[bytes], None]) -> CallbackSocket:
    socket = await open_socket(link, CallbackSocket)
    assert isinstance(socket, CallbackSocket)
    socket.on_message = on_message
    return socket
