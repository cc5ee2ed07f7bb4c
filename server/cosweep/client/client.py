"""A seat in a live game, which outlasts its connections."""

import asyncio
import contextlib
import random
import time
from collections.abc import AsyncIterator, Callable, Iterator

from cosweep.client.connection import Connection
from cosweep.client.errors import Closed, OutcomeUnknown, Refused, Unreachable
from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.client.pending import PendingCommands
from cosweep.client.updates import Update, UpdateStream
from cosweep.protocol import (
    Advice,
    Chord,
    Command,
    Cursor,
    Diff,
    Flag,
    Hint,
    NewRound,
    Presence,
    Reveal,
    Role,
    ServerMessage,
    Snapshot,
)

MAX_IN_FLIGHT = 128
MAX_SENDS = 3
FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 8.0
# A connection that dies younger than this does not earn a fresh, short delay.
STEADY_SECONDS = 5.0


@contextlib.asynccontextmanager
async def join(
    url: str, *, name: str | None = None, bot: bool = False, patience: float = 30
) -> AsyncIterator["Client"]:
    """Be in the game at a host, play or watch link, for the length of an `async with` block.

    A command made while the connection is down waits `patience` seconds for it to come back.
    """
    link = Link.parse(url)
    connection, snapshot = await Connection.open(link, name=name, bot=bot)
    client = Client(link, connection, snapshot, bot, patience)
    reader = asyncio.create_task(client._stay_connected())
    try:
        yield client
    finally:
        reader.cancel()
        client._close(None)
        await asyncio.wait([reader])
        await client._pending.connection.close()
        if not reader.cancelled():
            reader.result()


def backoff_delays() -> Iterator[float]:
    """Doubling waits, each cut short at random so that a crowd does not return in step."""
    ceiling = FIRST_DELAY_SECONDS
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, LONGEST_DELAY_SECONDS)


class Client:
    """Made by `join`. A command returns once it is stored and `board` shows its effect.

    Cells are 0-based. A move is meant for the deal that `board` shows at the call, or for `deal`
    if it was planned earlier; on any other deal the server refuses it as `stale`.
    """

    def __init__(
        self, link: Link, connection: Connection, snapshot: Snapshot, bot: bool, patience: float
    ) -> None:
        self.board = Mirror(snapshot)
        self._link = link
        self._bot = bot
        self._patience = patience
        self._updates = UpdateStream()
        self._in_flight = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._closed: Closed | None = None
        self._settled = asyncio.Event()  # connected, or closed for good
        self._use(connection)

    @property
    def role(self) -> Role:
        return self._welcome.role

    @property
    def player(self) -> int | None:
        """This seat's id in `board.players`; None for a watcher."""
        return self._welcome.player

    @property
    def connected(self) -> bool:
        return self._settled.is_set() and not self._closed

    @property
    def now(self) -> int:
        """The server's clock, in Unix milliseconds like the board's times."""
        return self._welcome.now + round((time.monotonic() - self._welcomed_at) * 1000)

    def updates(self) -> AsyncIterator[Update]:
        """A `snapshot` at once, and then what happens. Raises `Closed` if the seat is lost."""
        return self._updates.read()

    async def reveal(self, row: int, col: int, *, deal: str | None = None) -> None:
        """Open a cell. Alone among commands, it is sent again if the connection closes first."""
        deal, round = deal or self.board.deal, self.board.round
        doubt: OutcomeUnknown | None = None
        for _ in range(MAX_SENDS):
            try:
                await self._ask(lambda id: Reveal(id, row, col, deal))
                return
            except OutcomeUnknown as error:
                doubt = error
            except Refused as error:
                if doubt is None or error.code not in ("stale", "game_over"):
                    raise
                # The earlier copy may itself have started or ended the round.
                if self.board.round != round:
                    break
                if self.board[row, col] in "#F*!":
                    raise
                return
            except (Unreachable, Closed):
                if doubt is None:
                    raise
                break
        assert doubt is not None
        raise doubt

    async def flag(self, row: int, col: int, on: bool = True, *, deal: str | None = None) -> None:
        """Set or clear a flag."""
        deal = deal or self.board.deal
        await self._ask(lambda id: Flag(id, row, col, on, deal))

    async def chord(self, row: int, col: int) -> None:
        """Open a number's other neighbours, if its flags are still those that `board` shows."""
        deal, marks = self.board.deal, self.board.marks(row, col)
        await self._ask(lambda id: Chord(id, row, col, deal, marks))

    async def new_round(self, **settings: object) -> None:
        """Start the next round. Only the host may give settings, which replace the old ones."""
        deal = self.board.deal
        await self._ask(lambda id: NewRound(id, deal, settings or None))

    async def hint(self, near: tuple[int, int] | None = None) -> Advice:
        """Ask the server's solver, which works around `near` on a huge board."""
        deal, (row, col) = self.board.deal, near or (None, None)
        advice = await self._ask(lambda id: Hint(id, deal, row, col))
        assert advice is not None
        return advice

    async def point(self, row: int, col: int) -> None:
        """Show teammates this player's cursor. Never answered, and dropped while disconnected."""
        await self._pending.connection.send(Cursor(row, col))

    async def _ask(self, with_id: Callable[[int], Command]) -> Advice | None:
        async with self._in_flight:
            try:
                async with asyncio.timeout(self._patience):
                    while not self._settled.is_set():
                        await self._settled.wait()
            except TimeoutError:
                raise Unreachable("The server is out of reach, so that was not sent.") from None
            if self._closed:
                raise self._closed.with_traceback(None)
            return await self._pending.ask(with_id)

    def _use(self, connection: Connection) -> None:
        self._pending = PendingCommands(connection)
        self._welcome = connection.welcome
        self._welcomed_at = time.monotonic()
        self._settled.set()

    async def _stay_connected(self) -> None:
        waits = backoff_delays()
        try:
            while True:
                with contextlib.suppress(Unreachable):
                    while True:
                        self._on_message(await self._pending.connection.receive())
                self._settled.clear()
                self._pending.connection.abort()
                self._pending.abandon()
                self._updates.publish(Update("disconnected"))
                if time.monotonic() - self._welcomed_at > STEADY_SECONDS:
                    waits = backoff_delays()
                await self._reconnect(waits)
        except Closed as closed:
            self._close(closed)
        finally:
            self._close(None)  # so that nobody waits for ever, even after a bug here

    async def _reconnect(self, waits: Iterator[float]) -> None:
        name = next((p.name for p in self.board.players if p.id == self.player), None)
        while not self._settled.is_set():
            await asyncio.sleep(next(waits))
            with contextlib.suppress(Unreachable):
                connection, snapshot = await Connection.open(
                    self._link, name=name, token=self._welcome.token, bot=self._bot
                )
                try:
                    self._on_message(snapshot)
                except Unreachable:
                    connection.abort()
                    raise
                self._use(connection)

    def _on_message(self, message: ServerMessage) -> None:
        self.board.apply(message)
        self._pending.on_message(message)
        match message:
            case Diff():
                self._updates.publish(Update("diff", message.cells, message.by or ()))
            case Snapshot():
                self._updates.publish(Update("snapshot"))
            case Presence():
                self._updates.publish(Update("presence"))

    def _close(self, why: Closed | None) -> None:
        if not self._closed:
            self._closed = why or Closed("left", "This client has left the game.")
            self._settled.set()
            self._pending.abandon()
            self._updates.end(why)
