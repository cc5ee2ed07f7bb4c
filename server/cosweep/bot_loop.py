"""A bot's turns: look at the board, plan, move and rest.

The server's bots and `cosweep bot` run this one loop, each through its own `BotSeat`.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from cosweep.core.geometry import Cell, Size
from cosweep.game.blocked import Blocked
from cosweep.game.solo import Action
from cosweep.protocol import IdleReason, ShownSettings
from cosweep.solver.teammate import is_pending, plan_moves

PACE_SECONDS = 0.8
COURTESY_SECONDS = 3.0  # before a bot opens a board, so that people get the first click

_IDLE_REASONS: dict[Blocked | None, IdleReason] = {
    "game_over": "over",
    "not_started": "countdown",
    "sidelined": "sidelined",
    "stunned": "stunned",
}


class BotView(NamedTuple):
    """What a bot knows of its game at one moment, apart from the cells."""

    deal: str
    revision: object  # changes whenever the bot's own board does
    settings: ShownSettings
    started: bool
    blocked: Blocked | None  # why no move can be made now
    with_people: bool
    may_guess: bool


class TryAgain(Exception):
    """A seat could not plan or move just now, so the turn is taken again."""


class BotSeat(Protocol):
    """How a bot reaches its game."""

    def view(self) -> BotView | None:
        """None while the game is out of reach."""

    def rows(self) -> Sequence[str]: ...

    def face(self, cell: Cell) -> str:
        """The character that a cell shows."""

    def cursor(self) -> Cell | None:
        """The cell around which the bot works first."""

    async def solve(self, job: Callable[[], list[Action]]) -> list[Action]:
        """Run the solver off the event loop. The job can be pickled."""

    async def play(self, move: Action, deal: str) -> None: ...

    def idle(self, reason: IdleReason | None) -> None:
        """Hear why the bot makes no move, or None as it moves again. Calls may repeat."""


class BotLoop:
    """Rests `pace` seconds after a move, and looks for work every `poll` seconds."""

    def __init__(self, seat: BotSeat, *, pace: float, poll: float) -> None:
        self._seat = seat
        self._pace = pace
        self._poll = poll

    async def run(self) -> None:
        """Play round after round, until cancelled."""
        studied = None
        while True:
            await asyncio.sleep(self._poll)
            view = self._seat.view()
            if view is None or view.blocked:
                studied = None
                if view:
                    self._seat.idle(_IDLE_REASONS.get(view.blocked))
            elif view != studied:
                try:
                    await self._take_turn(view)
                    studied = view
                except TryAgain:
                    studied = None

    async def _take_turn(self, view: BotView) -> None:
        seat, deal = self._seat, view.deal
        if not view.started and view.with_people:
            seat.idle("first_click")
            await asyncio.sleep(COURTESY_SECONDS)
        plan = await self._plan(deal, guess=False)
        if guessing := not plan and self._still_on(deal).may_guess:
            plan = await self._plan(deal, guess=True)
        seat.idle(None if plan else "guess")
        for move in plan:
            view, cell = self._still_on(deal), Cell(move.row, move.col)
            if guessing and not view.may_guess:  # someone came in while it was thinking
                raise TryAgain
            if is_pending(move, seat.face(cell)):
                await seat.play(move, deal)
                await asyncio.sleep(self._pace)

    async def _plan(self, deal: str, *, guess: bool) -> list[Action]:
        settings, near = self._still_on(deal).settings, self._seat.cursor()
        job = partial(
            plan_moves,
            self._seat.rows(),
            settings.mines,
            near if near and Size(settings.rows, settings.cols).holds(*near) else None,
            guess=guess,
            flags=settings.flags,
            protected=settings.first_click != "any",
        )
        return await self._seat.solve(job)

    def _still_on(self, deal: str) -> BotView:
        """Ends the turn if its board is gone, or takes no moves now."""
        view = self._seat.view()
        if view is None or view.blocked or view.deal != deal:
            raise TryAgain
        return view
