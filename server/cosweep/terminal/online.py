"""A live game, through the public client."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from cosweep.client import Client, OutcomeUnknown, Refused, Unreachable, join
from cosweep.core.board import Status
from cosweep.core.geometry import Cell
from cosweep.game.presets import Difficulty
from cosweep.protocol import MAX_NAME
from cosweep.terminal.backend import Declined, Scene, ShownHint
from cosweep.terminal.coordinates import cell_label

POINT_SECONDS = 0.1
MAX_NAMES = 8


@contextlib.asynccontextmanager
async def connect(url: str, name: str | None = None) -> AsyncIterator["OnlineBackend"]:
    async with join(url, name=name) as client:
        backend = OnlineBackend(client)
        pointing = asyncio.create_task(backend.share_cursor())
        try:
            yield backend
        finally:
            pointing.cancel()


class OnlineBackend:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._updates = client.updates()
        self._cursor = Cell(0, 0)
        self._cursor_moved = asyncio.Event()

    @property
    def watching(self) -> bool:
        return self._client.role == "watcher"

    def scene(self) -> Scene:
        client, board = self._client, self._client.board
        now = board.ended_at or client.now
        return Scene(
            size=board.size,
            cells=bytes(board.cells),
            deal=board.deal,
            status=Status(board.status),
            mines=board.settings.mines,
            mines_left=board.mines_left,
            seconds=max(now - (board.started_at or now), 0) // 1000,
            lives=board.lives if board.settings.lives > 1 else None,
            alert=self._alert(),
            roster=self._roster(),
            cursors=frozenset(
                Cell(row, col) for who, row, col in board.presence.cursors if who != client.player
            ),
        )

    def point(self, cell: Cell) -> None:
        if not self.watching:
            self._cursor = cell
            self._cursor_moved.set()

    async def share_cursor(self) -> None:
        """A held arrow key repeats faster than anyone needs to be told."""
        while await self._cursor_moved.wait():
            self._cursor_moved.clear()
            await self._client.point(*self._cursor)
            await asyncio.sleep(POINT_SECONDS)

    async def reveal(self, cell: Cell) -> None:
        with _declining():
            await self._client.reveal(*cell)

    async def flag(self, cell: Cell, on: bool) -> None:
        with _declining():
            await self._client.flag(*cell, on)

    async def chord(self, cell: Cell) -> None:
        with _declining():
            await self._client.chord(*cell)

    async def hint(self, near: Cell) -> ShownHint:
        with _declining():
            advice = await self._client.hint(near)
        if advice.deal != self._client.board.deal:
            raise Declined("The board changed before the hint came. Ask again.")
        cell = None if advice.row is None or advice.col is None else Cell(advice.row, advice.col)
        return ShownHint(cell, tuple(map(Cell._make, advice.because)), advice.reason)

    async def new_board(self, difficulty: Difficulty | None) -> None:
        # New settings replace all the old ones, and only the size is meant to change.
        old = self._client.board.settings
        kept = {name: getattr(old, name) for name in ("lives", "flags", "no_guess", "hints")}
        if old.difficulty or not old.custom:  # else it may be a layout's unprotected click
            kept["first_click"] = old.first_click
        with _declining():
            await self._client.new_round(**{"difficulty": difficulty, **kept} if difficulty else {})

    async def changed(self) -> None:
        await anext(self._updates)

    def _alert(self) -> str | None:
        board = self._client.board
        if not self._client.connected:
            return "The connection is lost. Reconnecting…"
        if board.halted:
            return "The server had to stop this round. The host can start another."
        return "Preparing a board that needs no guess…" if board.presence.preparing else None

    def _roster(self) -> str:
        me, board = self._client.player, self._client.board
        presence = board.presence
        pinged = {who: (row, col) for who, row, col, _ in presence.pings}
        here = [p for p in board.players if p.id == me or p.id in presence.online]
        here.sort(key=lambda player: (player.id not in pinged, player.id != me))
        names = [
            player.name[:MAX_NAME]
            + (" (you)" if player.id == me else " (bot)" if player.bot else "")
            + (f" points at {cell_label(pinged[player.id])}" if player.id in pinged else "")
            for player in here[:MAX_NAMES]
        ]
        if len(here) > MAX_NAMES:
            names.append(f"{len(here) - MAX_NAMES} more")
        watchers = f"  watching: {presence.watchers}" if presence.watchers else ""
        return f"playing: {', '.join(names) or 'nobody'}{watchers}"


@contextlib.contextmanager
def _declining() -> Iterator[None]:
    """Play goes on after any error but `Closed`."""
    try:
        yield
    except (Refused, OutcomeUnknown, Unreachable) as error:
        raise Declined(str(error)) from error
