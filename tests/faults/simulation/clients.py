"""Clients that reach a real `Session` with no socket between."""

import asyncio
import json

from cosweep.live.fanout.connection import Connection
from cosweep.live.game_kind import GAME
from cosweep.web.session import Session
from tests.support.peers import ENVELOPE, Peer


class Pipe:
    """A wire to the session, and through `client_end` a socket to the peer."""

    backlogged = False

    def __init__(self, game, registry, kind=GAME):
        self.close_code = None
        self._to_client = asyncio.Queue()
        self.session = Session(Connection(self), kind, game, registry, lambda: None)

    def send(self, message):
        if self.close_code is None:
            self._to_client.put_nowait(message.decode())

    def send_all(self, messages):
        for message in messages:
            self.send(message)

    def close(self, code):
        if self.close_code is None:
            self.close_code = code
            self._to_client.put_nowait(None)
            asyncio.get_running_loop().call_soon(self.session.closed)

    def pause(self):
        """These clients never send enough for it to matter."""

    resume = pause

    async def messages(self):
        while (text := await self._to_client.get()) is not None:
            yield text


class ClientEnd:
    def __init__(self, pipe):
        self._pipe = pipe

    def __aiter__(self):
        return self._pipe.messages()

    async def send(self, text):
        if self._pipe.close_code is None:
            self._pipe.session.receive(text)


class Visitor(Peer):
    """One connection, which remembers each command that it sent and each board that it showed."""

    def __init__(self, game, registry):
        self.pipe = Pipe(game, registry)
        self.commands = {}
        self.lines = {}  # that it said, by command
        self.chat = []  # that it shows
        self.runs = []  # of the views from one snapshot up to the next
        super().__init__(ClientEnd(self.pipe))

    @property
    def connected(self):
        if self.reader.done():
            self.reader.result()
        return self.pipe.close_code is None

    def _take(self, message):
        super()._take(message)
        if message["type"] == "chat":
            self.chat = ([] if message["all"] else self.chat) + [
                line["text"] for line in message["lines"]
            ]
        if message["type"] == "snapshot":
            self.runs.append([])
        if message["type"] in ("snapshot", "diff"):
            self.runs[-1].append(view(self.state))


def view(snapshot):
    """Its feed, and then everything that it shows, in a form that sets can hold."""
    shown = {key: snapshot[key] for key in snapshot.keys() - ENVELOPE}
    shown["owners"] = sorted(shown["owners"])
    return (shown["race"] or {}).get("team") or 0, json.dumps(shown, sort_keys=True)
