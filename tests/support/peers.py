"""A client that shares no code with Cosweep, and holds the server to the protocol as it reads."""

import asyncio
import contextlib
import json
from itertools import count

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import PATIENCE

ENVELOPE = {"type", "from", "cells", "new_owners", "new_points", "by", "ack"}


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.welcome = None
        self.state = None  # the snapshot, patched by every diff
        self.acked = 0
        self.errors = {}
        self._ids = count(1)
        self._news = asyncio.Event()
        self.reader = asyncio.create_task(self._read())

    def __getitem__(self, field):
        return self.state[field]

    @property
    def id(self):
        return self.welcome["player"]

    @property
    def rows(self):
        board, cols = self["board"], self["settings"]["cols"]
        return [board[start : start + cols] for start in range(0, len(board), cols)]

    def heard(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    async def say(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def send(self, kind, **fields):
        """Send a command without waiting, and return its id."""
        await self.say(kind, id=(number := next(self._ids)), **fields)
        return number

    async def ask(self, kind, **fields):
        """Send a command. Once it is settled, return the code of its error, or None."""
        return await self.outcome(await self.send(kind, **fields))

    async def outcome(self, number):
        await self.until(lambda: self.acked >= number)
        return self.errors[number]["code"] if number in self.errors else None

    async def reveal(self, row, col, **fields):
        return await self.ask("reveal", row=row, col=col, **fields)

    async def flag(self, row, col, on=True, **fields):
        return await self.ask("flag", row=row, col=col, on=on, **fields)

    async def chord(self, row, col, **fields):
        return await self.ask("chord", row=row, col=col, **fields)

    async def new_round(self, **fields):
        return await self.ask("new_round", deal=self["deal"], **fields)

    async def until(self, check):
        async with asyncio.timeout(PATIENCE):
            while not (value := check()):
                if self.reader.done():
                    self.reader.result()
                    raise AssertionError(
                        f"closed with {self.socket.close_code}: {self.messages[-1:]}"
                    )
                self._news.clear()
                await self._news.wait()
        return value

    async def hears(self, kind, **fields):
        """Wait until the latest message of this kind has these fields, and return it."""

        def latest():
            found = self.heard(kind)
            return found and fields.items() <= found[-1].items() and found[-1]

        return await self.until(latest)

    async def catches_up(self, other):
        await self.until(lambda: self["seq"] >= other["seq"])
        return self

    async def closed(self):
        """The close code, and the code of the last error before it."""
        await asyncio.wait_for(asyncio.shield(self.reader), PATIENCE)
        errors = self.heard("error")
        return self.socket.close_code, errors[-1]["code"] if errors else None

    async def leave(self):
        if self.socket.close_code is None:  # see `Connection._gone`
            await self.socket.close()
        await self.reader

    async def _read(self):
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in self.socket:
                    assert isinstance(text, str)
                    self._take(json.loads(text))
                    self._news.set()
        finally:
            self._news.set()

    def _take(self, message):
        self.messages.append(message)
        match message["type"]:
            case "welcome":
                self.welcome = message
            case "snapshot":
                assert self.welcome
                self.state = {key: message[key] for key in message.keys() - ENVELOPE}
            case "diff":
                self.state = patched(self.state, message)
            case "error" if message["id"] is not None:
                assert message["id"] > max([self.acked, *self.errors]), "settled twice"
                self.errors[message["id"]] = message
        if "ack" in message:
            assert message["ack"] > self.acked
            self.acked = message["ack"]


def patched(state, diff):
    assert diff["from"] == state["seq"] < diff["seq"]
    board = bytearray(state["board"], "ascii")
    for start, run in diff["cells"]:
        assert start + len(run) <= len(board)
        board[start : start + len(run)] = run.encode()
    owners = dict(state["owners"]) | dict(diff.get("new_owners", []))
    state = state | {key: diff[key] for key in diff.keys() - ENVELOPE}
    state["board"] = board.decode()
    state["owners"] = [[cell, who] for cell, who in owners.items() if board[cell] in b"FX!"]
    if "new_points" in diff:
        points = dict(state["points"]) | dict(diff["new_points"])
        state["points"] = sorted(map(list, points.items()))
    return state


class Visit:
    """One test's use of a server. Leaving it closes every socket."""

    def __init__(self, url):
        self.url = url
        self.http = httpx.AsyncClient(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)
        self._peers = []

    async def create(self, *picture, **settings):
        """A game with these settings, on a picture of its mines if one is given."""
        if picture:
            settings["layout"] = "\n".join(picture)
        reply = await self.http.post("/api/games", json=settings)
        assert reply.status_code == 201, reply.text
        return Game(self, reply.json())

    async def connect(self, game, kind=Peer, **options):
        address = f"ws{self.url.removeprefix('http')}/ws/{game}"
        options |= {"max_size": None, "proxy": None, "open_timeout": PATIENCE, "close_timeout": 2}
        self._peers.append(peer := kind(await connect(address, **options)))
        return peer

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        await asyncio.gather(*(peer.leave() for peer in self._peers))


class Game:
    def __init__(self, visit, created):
        self.visit = visit
        self.created = created
        self.id = created["id"]

    async def knock(self, **hello):
        """Say hello, and wait for nothing."""
        peer = await self.visit.connect(self.id)
        await peer.say("hello", **{"v": 1} | hello)
        return peer

    async def join(self, **hello):
        peer = await self.knock(**hello)
        await peer.until(lambda: peer.state)
        return peer

    async def host(self, **hello):
        return await self.join(key=self.created["host_key"], **hello)

    async def player(self, **hello):
        return await self.join(key=self.created["play_key"], **hello)

    async def watcher(self):
        return await self.join()

    async def snapshot(self, **query):
        reply = await self.visit.http.get(f"/api/games/{self.id}", params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()


def same_state(one, other):
    """Whether two snapshots agree. Owners come in no set order."""

    def plain(state):
        return {key: state[key] for key in state.keys() - ENVELOPE} | {
            "owners": dict(state["owners"])
        }

    return plain(one) == plain(other)
