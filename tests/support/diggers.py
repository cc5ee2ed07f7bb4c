"""A client of the world that shares no code with Cosweep, and holds the server to the protocol."""

from tests.support.peers import Peer

WHOLE = {"row": 0, "col": 0, "rows": 256, "cols": 256}


class Sight:
    """What a client knows of the cells. It forgets whatever leaves its window, as it may."""

    def __init__(self):
        self.world = None
        self.cells = {}  # by (row, col)
        self.owners = {}
        self._window = (0, 0, 0, 0)
        self._sent = set()  # every cell that a tile of this deal has covered

    def look(self, row, col, rows, cols):
        self._window = row, col, min(rows, 256), min(cols, 256)
        kept = self.window()
        self.cells = {cell: char for cell, char in self.cells.items() if cell in kept}
        self.owners = {cell: who for cell, who in self.owners.items() if cell in kept}

    def window(self):
        row, col, rows, cols = self._window
        return {
            (r, c)
            for r in range(max(row, 0), min(row + rows, self.world["rows"]))
            for c in range(max(col, 0), min(col + cols, self.world["cols"]))
        }

    def view(self):
        """Each cell of the window and its owner, or None where none has arrived."""
        return {cell: (self.cells.get(cell), self.owners.get(cell)) for cell in self.window()}

    def take(self, message):
        match message["type"]:
            case "world":
                if self.world and self.world["deal"] != message["deal"]:
                    self.cells, self.owners, self._sent = {}, {}, set()
                self.world = message
            case "tile":
                assert message["deal"] == self.world["deal"]
                assert len(message["board"]) == message["rows"] * message["cols"]
                assert set(message["board"]) <= set("#012345678FX")
                for offset, char in enumerate(message["board"]):
                    row, col = divmod(offset, message["cols"])
                    self.cells[cell := (message["row"] + row, message["col"] + col)] = char
                    self.owners.pop(cell, None)
                    self._sent.add(cell)
                self._own(message["owners"])
            case "diff":
                assert message["deal"] == self.world["deal"]
                for start, run in message["cells"]:
                    for index, char in enumerate(run, start):
                        cell = divmod(index, self.world["cols"])
                        assert cell in self._sent
                        self.cells[cell] = char
                self._own(message["new_owners"])

    def _own(self, owners):
        self.owners |= {divmod(index, self.world["cols"]): who for index, who in owners}


def true_view(state, cells):
    """What `Sight.view` should be."""
    land = state.land
    indexes = {cell: land.size.index(*cell) for cell in cells}
    return {cell: (chr(land.face[at]), land.owners[at] or None) for cell, at in indexes.items()}


class Digger(Peer):
    def __init__(self, socket):
        super().__init__(socket)
        self.sight = Sight()

    def __getitem__(self, field):
        return self.sight.world[field]

    @property
    def id(self):
        return (self.heard("seat") or [self.welcome])[-1]["player"]

    @property
    def token(self):
        return self.heard("seat")[-1]["token"]

    async def look(self, **window):
        """Wait until every cell of the window has arrived."""
        self.sight.look(**window)
        await self.say("look", **window)
        cells = self.sight.window()
        await self.until(lambda: cells <= self.sight.cells.keys())

    async def find(self):
        assert await self.ask("find") is None
        spot = self.heard("spot")[-1]
        return spot["row"], spot["col"]

    def _take(self, message):
        self.sight.take(message)
        if message["type"] != "diff":
            super()._take(message)
            return
        self.messages.append(message)
        self.acked = message.get("ack", self.acked)


async def onlooker(visit, window=WHOLE, **hello):
    peer = await visit.connect("world", kind=Digger)
    await peer.say("hello", v=1, **hello)
    await peer.until(lambda: peer.sight.world)
    if window:
        await peer.look(**window)
    return peer


async def digger(visit, window=WHOLE):
    peer = await onlooker(visit, window)
    assert await peer.ask("sit") is None
    return peer
