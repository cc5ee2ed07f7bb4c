"""One game, as each kind of server speaks of it.

`join(role)`: a socket that has had the board. `reveal(ws, id, cell)`: send that command.
`answers(message, id, cell)`: whether its sender now knows the result.
`shown(message)`: the cells that a watcher learns of.
"""

import contextlib
import http.client
import json
import re
import struct
import uuid

import msgspec

from tests.benchmarks.load import board
from tests.benchmarks.load.websocket import BINARY, GREETING_SECONDS, WebSocket


def request(port, path, body=None):
    client = http.client.HTTPConnection("127.0.0.1", port, timeout=GREETING_SECONDS)
    with contextlib.closing(client):
        if body is None:
            client.request("GET", path)
        else:
            client.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        reply = client.getresponse()
        text = reply.read()
    if reply.status >= 300:
        raise ConnectionError(f"the server answered {reply.status}: {text[:200]!r}")
    return json.loads(text)


class Game:
    def __init__(self, port, side):
        self.port = port
        self.side = side
        self.id = uuid.uuid4().hex

    def verify(self, least, most):
        """Check, where the server can tell, that this many reveals each opened a cell."""


class _Change(msgspec.Struct):
    cells: list[tuple[int, str]] = []
    board: str = ""


class CosweepGame(Game):
    _ack_at = re.compile(rb'"ack":(\d+)').match
    _decode = msgspec.json.Decoder(_Change).decode

    def __init__(self, port, side, **settings):
        """With `mines`, a game that has not begun. Without, the usual board with one cell open."""
        super().__init__(port, side)
        usual = {} if "mines" in settings else {"layout": board.layout(side)}
        created = request(port, "/api/games", usual | settings)
        self.id, self._key = created["id"], created["play_key"]
        self._deal = self.snapshot()["deal"].encode()
        if usual:
            self._begin()

    def snapshot(self):
        return request(self.port, f"/api/games/{self.id}")

    def join(self, role):
        ws = WebSocket(self.port, f"/ws/{self.id}")
        key = self._key if role == "player" else None
        ws.send(json.dumps({"type": "hello", "v": 1, "key": key}).encode())
        if b'"welcome"' not in (greeting := ws.next_message()):
            raise ConnectionError(f"the server refused a {role}: {greeting[:200]!r}")
        ws.next_message()
        return ws

    def reveal(self, ws, id, cell):
        row, col = divmod(cell, self.side)
        ws.send(
            b'{"type":"reveal","id":%d,"deal":"%b","row":%d,"col":%d}' % (id, self._deal, row, col)
        )

    def vote(self, ws, cell, kind):
        aim = (self._deal, *divmod(cell, self.side), kind)
        ws.send(b'{"type":"vote","deal":"%b","row":%d,"col":%d,"kind":"%b"}' % aim)

    def answers(self, message, id, cell):
        at = message.rfind(b'"ack":')
        return at > 0 and int(self._ack_at(message, at)[1]) >= id

    def shown(self, message):
        change = self._decode(message or b"{}")
        for start, run in change.cells or [(0, change.board)]:
            yield from (cell for cell, char in enumerate(run, start) if char != "#")

    def verify(self, least, most):
        # An ack also follows a refusal, which would pass for very quick work.
        opened = self._safe_left - self.snapshot()["safe_left"]
        if not least <= opened <= most:
            raise ConnectionError(f"{least:,} reveals were answered, but {opened:,} cells opened")

    def _begin(self):
        """The first reveal replaces the deal, so it is made before the clients join."""
        ws, cell = self.join("player"), board.safe_cells(self.side)[0]
        with ws.socket:
            self.reveal(ws, 1, cell)
            while not self.answers(ws.next_message(), 1, cell):
                pass
        snapshot = self.snapshot()
        self._deal, self._safe_left = snapshot["deal"].encode(), snapshot["safe_left"]


class _JsonGame(Game):
    """There is no ack to pay for: a player's answer is the broadcast that holds its cell."""

    _cells = re.compile(rb"\[(\d+),").findall

    def answers(self, message, id, cell):
        return b"[%d," % cell in message

    def shown(self, message):
        return map(int, self._cells(message))


class StarletteGame(_JsonGame):
    def join(self, role):
        ws = WebSocket(self.port, f"/ws/{self.id}?side={self.side}")
        ws.next_message()
        return ws

    def reveal(self, ws, id, cell):
        ws.send(b'{"type":"reveal","row":%d,"col":%d}' % divmod(cell, self.side))


class SocketIoGame(_JsonGame):
    def join(self, role):
        ws = WebSocket(self.port, "/socket.io/?EIO=4&transport=websocket")
        ws.next_message()
        ws.send(b"40" + json.dumps({"id": self.id, "side": self.side}).encode())
        while not ws.next_message().startswith(b'42["snapshot"'):
            pass
        return ws

    def reveal(self, ws, id, cell):
        ws.send(b'42["reveal",{"row":%d,"col":%d}]' % divmod(cell, self.side))


class ColyseusGame(Game):
    """A player's answer is the state patch that holds its cell's key."""

    _JOINED, _STATE = b"\x0a", b"\x0e"
    _REVEAL = b"\x0d\xa6reveal\x92"  # room data, its type, and a MessagePack pair
    _pair = struct.Struct("!BHBH").pack
    _keys = re.compile(rb"\xa6(\d{6})").findall

    def __init__(self, port, side):
        super().__init__(port, side)
        self.id = request(port, "/matchmake/create/game", {"side": side})["room"]["roomId"]

    def join(self, role):
        seat = request(self.port, f"/matchmake/joinById/{self.id}", {})
        path = f"/{seat['room']['processId']}/{self.id}?sessionId={seat['sessionId']}"
        ws = WebSocket(self.port, path)
        ws.next_message()
        ws.send(self._JOINED, BINARY)
        while not ws.next_message().startswith(self._STATE):
            pass
        return ws

    def reveal(self, ws, id, cell):
        row, col = divmod(cell, self.side)
        ws.send(self._REVEAL + self._pair(0xCD, row, 0xCD, col), BINARY)

    def answers(self, message, id, cell):
        return b"\xa6%06d" % cell in message

    def shown(self, message):
        return map(int, self._keys(message))
