"""The solver in a seat of a live game. It sees and does only what any client can."""

import asyncio
import time
from collections.abc import Callable

from cosweep.bot_loop import BotLoop, BotView, TryAgain
from cosweep.client import Client, OutcomeUnknown, Refused, Unreachable
from cosweep.core.geometry import Cell
from cosweep.core.text import printable
from cosweep.game.solo import Action, Flag
from cosweep.protocol import IdleReason
from cosweep.terminal.tasks import first_of

# Long enough to reload a page, or to come back after the server restarts.
ABSENCE_SECONDS = 10.0
POLL_SECONDS = 0.05
SHARE_SECONDS = 0.5
RETRY_SECONDS = 2.0
_OVERTAKEN = ("stale", "game_over", "not_started", "sidelined", "stunned")
_IDLE_LINES = {
    "guess": "no move is proven, so the guess is the team's",
    "countdown": "waiting for the start",
    "sidelined": "out of this race",
    "stunned": "stunned by a mine",
}


class People:
    """Whether people play on the bot's board. Watchers, bots and rivals do not count."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._seated: set[int] = set()
        self._here = False
        self._last_seen = time.monotonic()
        self.refresh()

    @property
    def present(self) -> bool:
        lately = time.monotonic() - self._last_seen < ABSENCE_SECONDS
        return bool(self._seated) and (self._here or lately)

    def refresh(self) -> None:
        board = self._client.board
        team = board.team_of(self._client.player)
        people = {p.id for p in board.players if not p.bot and board.team_of(p.id) == team}
        # A newcomer's seat is shown before their presence.
        if self._here or people - self._seated:
            self._last_seen = time.monotonic()
        self._seated = people
        self._here = not (self._client.connected and people.isdisjoint(board.presence.online))


class Bot:
    """The `BotSeat` of `cosweep bot`. `log` gets a line for each thing that its owner would ask."""

    def __init__(
        self, client: Client, log: Callable[[str], None], *, pace: float, guess: bool
    ) -> None:
        self._client = client
        self._board = client.board
        self._people = People(client)
        self._write = log
        self._pace = pace
        self._always_guesses = guess
        self._idle: IdleReason | None = None
        self._revision = 0
        self._cursor: Cell | None = None
        self._last_line = ""

    async def run(self) -> None:
        """Play round after round. Raises `Closed` when the seat is lost."""
        name = next(seat.name for seat in self._board.players if seat.id == self._client.player)
        self._log(f"Playing as {name}. Ctrl-C leaves.")
        loop = BotLoop(self, pace=self._pace, poll=POLL_SECONDS)
        await first_of(self._listen(), self._share_idleness(), loop.run())

    def view(self) -> BotView | None:
        if not self._client.connected:
            return None
        board, with_people = self._board, self._people.present
        return BotView(
            deal=board.deal,
            revision=self._revision,
            settings=board.settings,
            started=board.started_at is not None,
            blocked=self._client.blocked,
            with_people=with_people,
            may_guess=self._always_guesses or not with_people,
        )

    def rows(self) -> list[str]:
        return self._board.rows()

    def face(self, cell: Cell) -> str:
        return self._board[cell]

    def cursor(self) -> Cell | None:
        return self._cursor

    async def solve(self, job: Callable[[], list[Action]]) -> list[Action]:
        """In a thread, so that the socket is still read while a huge board is studied."""
        return await asyncio.to_thread(job)

    async def play(self, move: Action, deal: str) -> None:
        self._cursor = cell = Cell(move.row, move.col)
        try:
            await self._client.point(*cell)
            if isinstance(move, Flag):
                await self._client.flag(*cell, move.on, deal=deal)
            else:
                await self._client.reveal(*cell, deal=deal)
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN:
                self._log(str(refusal))
                await asyncio.sleep(RETRY_SECONDS)
            raise TryAgain from refusal
        except (OutcomeUnknown, Unreachable) as error:
            raise TryAgain from error  # the next snapshot tells what is left to do

    def idle(self, reason: IdleReason | None) -> None:
        board = self._board
        if reason == "over":
            self._log(f"Round {board.round} is {'halted' if board.halted else board.status}.")
        elif reason in _IDLE_LINES:
            self._log(f"Round {board.round}: {_IDLE_LINES[reason]}.")
        self._idle = reason

    async def _listen(self) -> None:
        away = False
        async for update in self._client.updates():
            self._people.refresh()
            if update.cells or update.kind == "snapshot":
                self._revision += 1
            if update.kind == "disconnected":
                away = True
                self._log("The connection is lost. Reconnecting…")
            elif away:
                away = False
                self._log("Connected again.")

    async def _share_idleness(self) -> None:
        """Keep what the game shows of this bot true, across rounds and reconnections."""
        client = self._client
        while True:
            await asyncio.sleep(SHARE_SECONDS)
            shown = dict(self._board.presence.idle).get(client.player or 0)
            if shown != self._idle:
                await client.idle(self._idle)

    def _log(self, text: str) -> None:
        if text != self._last_line:
            self._last_line = text
            self._write(printable(text))
