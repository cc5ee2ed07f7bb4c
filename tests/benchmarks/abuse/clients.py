"""Clients that call from a loopback address of their choice."""

import asyncio
import json
import socket

import httpx
from websockets.asyncio.client import connect

from tests.support.peers import Visit
from tests.support.waiting import PATIENCE

HUGE = {"rows": 1000, "cols": 1000, "mines": 200_000, "lives": 1_000_000}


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
            proxy=None,
        )
        await line.send(json.dumps({"type": "hello", "v": 1, **hello}))
        return line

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
