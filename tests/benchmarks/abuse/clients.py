"""Clients that call from a loopback address of their choice."""

import asyncio
import json
import socket
from itertools import count

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.peers import Visit
from tests.support.raw import frame
from tests.support.waiting import PATIENCE

HUGE = {"rows": 1000, "cols": 1000, "mines": 200_000, "lives": 1_000_000}
MAX_CONNECTIONS = 3000
# `Visit` and `Peer` assert that they were let in.
REFUSED = (AssertionError, OSError, WebSocketException)


class Sink(asyncio.Protocol):
    """A socket that discards all that it gets, and so keeps up with any server."""

    def __init__(self, transport):
        self._transport, self._ids, self._paused = transport, count(1), False
        transport.set_protocol(self)
        transport.resume_reading()

    def say(self, kind, /, **fields):
        if not (self._paused or self._transport.is_closing()):
            self._transport.write(frame({"type": kind, "id": next(self._ids), **fields}))

    def pause_writing(self):
        self._paused = True

    def resume_writing(self):
        self._paused = False


class VisitFrom(Visit):
    def __init__(self, port, address):
        super().__init__(f"http://127.0.0.1:{port}")
        self.port, self.address = port, address
        transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
        self.http = httpx.AsyncClient(
            base_url=self.url, timeout=PATIENCE, trust_env=False, transport=transport
        )

    async def connect(self, game, **options):
        return await super().connect(game, local_addr=(self.address, 0), **options)

    async def idle_socket(self, game, **hello):
        """A socket that has said hello, and whose messages nobody decodes."""
        line = await connect(
            f"ws://127.0.0.1:{self.port}/ws/{game.id}",
            local_addr=(self.address, 0),
            max_size=None,
            ping_interval=None,
            proxy=None,
        )
        await line.send(json.dumps({"type": "hello", "v": 1, **hello}))
        return line

    async def sink(self, game, key=None):
        """`key` is a field of the game as created, such as "play_key"."""
        line = await self.idle_socket(game, key=game.created[key] if key else None)
        await line.recv()
        return Sink(line.transport)

    async def unread_request(self, data):
        """Sends these bytes, and returns the connection with its reply unread."""
        loop, line = asyncio.get_running_loop(), socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.bind((self.address, 0))
        line.setblocking(False)
        try:
            await loop.sock_connect(line, ("127.0.0.1", self.port))
            await loop.sock_sendall(line, data)
        except OSError:  # it was refused
            line.close()
        return line


def get(path, accepts="identity"):
    return f"GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: {accepts}\r\n\r\n".encode()


async def never_read(visit, path, per_second, between=None):
    held = []
    for turn in range(MAX_CONNECTIONS):
        held.append(await visit.unread_request(get(path)))
        await asyncio.gather(asyncio.sleep(1 / per_second), *([between(turn)] if between else []))


async def repeatedly(step, times=1):
    async def loop():
        while True:
            try:
                await step()
            except REFUSED:
                await asyncio.sleep(0.05)

    await asyncio.gather(*(loop() for _ in range(times)))
