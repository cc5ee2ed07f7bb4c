"""All that a program can do in the world."""

import contextlib
from collections.abc import AsyncIterator, Callable

from cosweep.client.connection import BaseConnection, decoder
from cosweep.client.errors import Garbled, OutcomeUnknown, Unreachable
from cosweep.client.line import Line
from cosweep.client.links import Link, server_url
from cosweep.client.updates import Update
from cosweep.client.world_mirror import WorldMirror
from cosweep.protocol import VERSION, Chord, Cursor, Flag, Hello, Reveal
from cosweep.protocol.world import (
    Find,
    Look,
    Nearby,
    Seat,
    Sit,
    Spot,
    Tile,
    World,
    WorldCommand,
    WorldDiff,
    WorldMessage,
    WorldWelcome,
)

MAX_SENDS = 3

decode: Callable[[bytes | str], WorldMessage] = decoder(WorldMessage)
_Greeted = tuple[BaseConnection[WorldMessage], WorldWelcome, World]


def world_link(url: str) -> Link:
    """From a server's address, or that of its world's page."""
    return Link(server_url(url).removesuffix("/world"), "world")


@contextlib.asynccontextmanager
async def join_world(
    url: str, *, token: str | None = None, patience: float = 30
) -> AsyncIterator["WorldClient"]:
    """Be in a server's world for the length of an `async with` block.

    An earlier client's `token` returns to its seat. A command made while the connection is down
    waits `patience` seconds for it to come back.
    """
    link = world_link(url)
    line = _WorldLine(link, token, await _greet(link, token), patience)
    async with line.running():
        yield WorldClient(line)


async def _greet(link: Link, token: str | None) -> _Greeted:
    async with BaseConnection.greeting(link, Hello(VERSION, token=token), decode) as connection:
        while not isinstance(welcome := await connection.receive(), WorldWelcome):
            pass
        while not isinstance(world := await connection.receive(), World):
            pass
        return connection, welcome, world


class _WorldLine(Line[WorldMessage]):
    def __init__(self, link: Link, token: str | None, greeted: _Greeted, patience: float) -> None:
        super().__init__(patience)
        self.board = WorldMirror(greeted[2])
        self.token = token
        self.spot: Spot | None = None
        self._link = link
        self._use(*greeted)

    async def _try_connecting(self) -> None:
        with contextlib.suppress(Unreachable):
            self._use(*await _greet(self._link, self.token))
            await self.signal(self.board.asked)

    def _use(
        self, connection: BaseConnection[WorldMessage], welcome: WorldWelcome, world: World
    ) -> None:
        self.player, self.name = welcome.player, welcome.name
        if self.player is None:
            self.token = self.board.me = None
        self.board.apply(world)
        self.board.apply(Nearby(cursors=[], pings=[]))
        self.board.forget()
        self._adopt(connection, welcome.now)
        self.updates.publish(Update("snapshot"))

    def _on_message(self, message: WorldMessage) -> None:
        self.board.apply(message)
        match message:
            case Seat():
                self.player, self.name, self.token = message.player, message.name, message.token
            case Spot():
                self.spot = message
            case WorldDiff():
                self.updates.publish(Update("diff", message.cells))
            case Tile() | World():
                self.updates.publish(Update("snapshot"))
            case Nearby():
                self.updates.publish(Update("presence"))
        self._pending.on_message(message)


class WorldClient:
    """Made by `join_world`. A move returns once it is stored and `board` shows its effect.

    Cells are 0-based on the whole board. Every command is safe to repeat, so one is sent again if
    the connection closes before its answer.
    """

    def __init__(self, line: _WorldLine) -> None:
        self.board: WorldMirror = line.board
        self._line = line

    @property
    def player(self) -> int | None:
        """This seat's id; None without a seat, like `name` and `token`."""
        return self._line.player

    @property
    def name(self) -> str | None:
        return self._line.name

    @property
    def token(self) -> str | None:
        """Keep it to return to this seat."""
        return self._line.token

    @property
    def now(self) -> int:
        """The server's clock, in Unix milliseconds."""
        return self._line.now

    def updates(self) -> AsyncIterator[Update]:
        """A `snapshot` at once; then a `diff`, `presence`, `snapshot` or `disconnected` a time."""
        return self._line.updates.read()

    async def look(self, row: int, col: int, rows: int = 64, cols: int = 64) -> None:
        """Move the window, which is at most 256×256, and wait until all its cells have arrived."""
        self.board.look(Look(row, col, rows, cols))
        await self._line.signal(self.board.asked)
        async for _ in self.updates():
            await self._line.wait_connected()
            if self.board.complete:
                return

    async def sit(self) -> None:
        """Take a seat, which every move needs, or keep the one held."""
        await self._ask(Sit)

    async def find(self) -> tuple[int, int]:
        """An open cell within five cells of a hidden one that is proved safe."""
        await self._ask(Find)
        if (spot := self._line.spot) is None:
            raise Garbled("The server found a spot, but did not name it.")
        return spot.row, spot.col

    async def reveal(self, row: int, col: int) -> None:
        """Open a cell that touches an open one."""
        deal = self.board.world.deal
        await self._ask(lambda id: Reveal(id, row, col, deal))

    async def flag(self, row: int, col: int) -> None:
        """Flag a mine, for good. On a safe cell it is a mistake, and opens that cell."""
        deal = self.board.world.deal
        await self._ask(lambda id: Flag(id, row, col, True, deal))

    async def chord(self, row: int, col: int) -> None:
        """Open a number's other neighbours, if all its mines are marked."""
        deal = self.board.world.deal
        await self._ask(lambda id: Chord(id, row, col, deal))

    async def point(self, row: int, col: int) -> None:
        """Show nearby diggers this seat's cursor. Never answered."""
        await self._line.signal(Cursor(row, col))

    async def _ask(self, with_id: Callable[[int], WorldCommand]) -> None:
        for _ in range(MAX_SENDS - 1):
            with contextlib.suppress(OutcomeUnknown):
                await self._line.ask(with_id)
                return
        await self._line.ask(with_id)
