"""Queues commands that outrun the server. The cursor never waits; moves keep their order."""

import asyncio
import contextlib
from collections.abc import Callable

from cosweep.terminal.commands import GameCommand, Go, LiveCommand, Move, Step
from cosweep.terminal.session import Session
from cosweep.terminal.tasks import first_of

MAX_WAITING = 4096
DRAIN_SECONDS = 3

Job = Callable[[], GameCommand | None]
"""Makes a command when its turn comes, since the board may have another size by then."""


class Dispatcher:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session = session
        self._redraw = redraw
        self._submitted: asyncio.Queue[Job] = asyncio.Queue(MAX_WAITING)
        self._aimed: asyncio.Queue[tuple[GameCommand, str]] = asyncio.Queue(MAX_WAITING)

    def submit(self, job: Job) -> None:
        try:
            self._submitted.put_nowait(job)
        except asyncio.QueueFull:
            self._session.show_message("Too many moves are waiting, so that one was dropped.")

    async def run(self) -> None:
        await first_of(self._aim(), self._send())

    async def drain(self) -> None:
        await self._submitted.join()
        await self._aimed.join()

    async def settle(self) -> None:
        """Let the last moves land before leaving, unless the server is away."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.drain()

    async def _aim(self) -> None:
        session = self._session
        while True:
            command = (await self._submitted.get())()
            if isinstance(command, Move):
                session.aim(command.cell or session.cursor)
                command = Move(command.verb, session.cursor)
            if isinstance(command, Step | Go):
                await session.handle(command)
            elif command:
                await self._aimed.put((command, session.backend.scene().deal))
            if not isinstance(command, Move | Step | Go):
                await self._aimed.join()  # a hint or a new board changes what later keys mean
            self._submitted.task_done()
            self._redraw()

    async def _send(self) -> None:
        session = self._session
        opened_here = None  # the deal before and after this player's own first reveal
        while True:
            command, aimed_at = await self._aimed.get()
            deal = session.backend.scene().deal
            if (
                not isinstance(command, LiveCommand)
                and deal != aimed_at
                and (aimed_at, deal) != opened_here
            ):
                session.show_message("The board changed first, so that move was dropped.")
            else:
                refusal = await session.handle(command)
                now = session.backend.scene().deal
                if now != deal and not refusal and _is_reveal(command):
                    opened_here = (deal, now)
            self._aimed.task_done()
            self._redraw()


def _is_reveal(command: GameCommand) -> bool:
    return isinstance(command, Move) and command.verb == "reveal"
