"""The least of a WebSocket client, for servers on loopback that are known to behave."""

import socket

from cosweep.loadtest.worker.frames import FrameReader, frame

GREETING_SECONDS = 60
TEXT, BINARY = 0x81, 0x82
_CLOSE, _PING, _PONG = 0x88, 0x89, 0x8A
_ENGINE_IO_PING, _ENGINE_IO_PONG = b"2", b"3"
_READ_BYTES = 65_536
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"  # as browsers do
)


class WebSocket:
    """A deflated message is not worth inflating here, and is read as empty."""

    __slots__ = ("_early", "_frames", "socket")

    def __init__(self, port, path):
        self.socket = socket.create_connection(("127.0.0.1", port), GREETING_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(_UPGRADE.format(port=port, path=path).encode())
        reply = b""
        while b"\r\n\r\n" not in reply:
            reply += self._receive()
        if not reply.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(f"the server refused a socket: {reply[:200]!r}")
        self._frames = FrameReader()
        self._early = self._messages(reply.partition(b"\r\n\r\n")[2])

    def send(self, payload, kind=TEXT):
        self.socket.sendall(frame(kind, payload))

    def next_message(self):
        """Waits for it, so this is only for greetings."""
        while not self._early:
            self._early = self.read()
        return self._early.pop(0)

    def read(self):
        """The messages that one read completes."""
        return self._messages(self._receive())

    def _receive(self):
        if data := self.socket.recv(_READ_BYTES):
            return data
        raise ConnectionError("the server dropped a socket")

    def _messages(self, data):
        messages = []
        for kind, payload in self._frames.feed(data):
            if (kind == TEXT and payload != _ENGINE_IO_PING) or kind == BINARY:
                messages.append(payload)
            else:
                messages += self._unusual(kind, payload)
        return messages

    def _unusual(self, kind, payload):
        if kind == _CLOSE:
            raise ConnectionError(f"the server closed a socket with {int.from_bytes(payload[:2])}")
        if kind == _PING:
            self.send(payload, _PONG)
        elif kind == TEXT:
            self.send(_ENGINE_IO_PONG)
        else:
            return [b""]
        return []
