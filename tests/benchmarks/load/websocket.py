"""The least of a WebSocket client, for servers on loopback that are known to behave."""

import socket

GREETING_SECONDS = 60
TEXT, BINARY = 0x81, 0x82
_CLOSE, _PING, _PONG = 0x88, 0x89, 0x8A
_ENGINE_IO_PING, _ENGINE_IO_PONG = b"2", b"3"
_NO_MASK = bytes(4)
_READ_BYTES = 65_536
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"  # as browsers do
)


class WebSocket:
    """A deflated message is not worth inflating here, and is read as empty."""

    __slots__ = ("_early", "_needed", "_unread", "socket")

    def __init__(self, port, path):
        self.socket = socket.create_connection(("127.0.0.1", port), GREETING_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(_UPGRADE.format(port=port, path=path).encode())
        reply = b""
        while b"\r\n\r\n" not in reply:
            reply += self._receive()
        if not reply.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(f"the server refused a socket: {reply[:200]!r}")
        self._unread, self._needed = bytearray(), 0
        self._early = self._split(reply.partition(b"\r\n\r\n")[2])

    def send(self, payload, kind=TEXT):
        if (size := len(payload)) < 126:
            self.socket.sendall(b"%c%c%b%b" % (kind, 0x80 | size, _NO_MASK, payload))
        else:
            self.socket.sendall(b"%c\xfe%b%b%b" % (kind, size.to_bytes(2), _NO_MASK, payload))

    def next_message(self):
        """Waits for it, so this is only for greetings."""
        while not self._early:
            self._early = self.read()
        return self._early.pop(0)

    def read(self):
        """The messages that one read completes."""
        data = self._receive()
        if self._unread:
            self._unread += data
            if len(self._unread) < self._needed:
                return []
            data = bytes(self._unread)
            self._unread.clear()
        return self._split(data)

    def _receive(self):
        if data := self.socket.recv(_READ_BYTES):
            return data
        raise ConnectionError("the server dropped a socket")

    def _split(self, data):
        messages, at, end = [], 0, len(data)
        while at + 2 <= end:
            kind, size, start = data[at], data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                self._needed = start + size - at if start <= end else 0
                break
            at = start + size
            payload = data[start:at]
            if (kind == TEXT and payload != _ENGINE_IO_PING) or kind == BINARY:
                messages.append(payload)
            else:
                messages += self._unusual(kind, payload)
        else:
            self._needed = 0
        if at < end:
            self._unread += data[at:]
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
