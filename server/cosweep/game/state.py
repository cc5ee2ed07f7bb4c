"""A game's state, as a pure function of its log."""

import copy
from dataclasses import dataclass, field
from typing import Literal

from cosweep.core.errors import Forbidden, GameOver, Refusal, Stale
from cosweep.core.geometry import Size, Span
from cosweep.core.minefield import Minefield
from cosweep.core.symbols import EXPLODED
from cosweep.game import roster
from cosweep.game.entries import (
    Batch,
    Chord,
    Event,
    FirstReveal,
    Flag,
    Hinted,
    Move,
    Open,
    Remove,
    Reveal,
    Seat,
    Stored,
    Unreadable,
)
from cosweep.game.round import Round


class PastRound(Stored):
    """A finished round, and the numbers of its first and last entries."""

    round: int
    first: int
    last: int
    status: Literal["won", "lost", "abandoned"]
    rows: int
    cols: int
    mines: int
    started_at: int | None
    ended_at: int | None


@dataclass(slots=True)
class Effect:
    """What one entry did."""

    refusals: dict[int, Refusal] = field(default_factory=dict)  # by the event's position
    spans: list[Span] = field(default_factory=list)
    owned: list[int] = field(default_factory=list)  # cells that were flagged or blown up
    movers: set[int] = field(default_factory=set)
    roster_changed: bool = False
    removed: int | None = None
    replaced: bool = False  # the whole board is new
    fault: Exception | None = None  # what halted the round


class RosterChanged(Stale):
    """Someone came or went while a round was being opened, so the opening must be made again."""


class GameState:
    """Invariant: `seq` is the number of the last entry that changed anything a client can see."""

    def __init__(self, number: int, opening: Open) -> None:
        self.number = self.seq = number
        self.past: list[PastRound] = []
        self._begin(opening)

    @classmethod
    def start(cls, number: int, batch: Batch, size: int) -> "GameState":
        """The state after a round's opening entry, which is `size` bytes long."""
        if len(batch.events) != 1 or not isinstance(opening := batch.events[0], Open):
            raise Unreadable("the log does not start with a round's opening")
        state = cls(number, opening)
        state.log_bytes = size
        return state

    def _begin(self, opening: Open) -> None:
        self.round = _fresh_round(opening)
        self.opening = opening
        self.first = self.number
        self.roster = copy.deepcopy(opening.roster)
        self.deal = opening.deal
        self.hints = 0
        self.bots = False  # whether a bot has changed the board
        self.halted = False
        self.log_bytes = 0

    @property
    def fixed_mines(self) -> bytes | None:
        return self.opening.rematch or self.opening.settings.layout

    @property
    def server_bots(self) -> list[int]:
        """The seats that the server plays."""
        return [seat.id for seat in self.roster.seats.values() if seat.token is None]

    @property
    def over(self) -> bool:
        return self.halted or self.round.board.over

    def summary(self) -> PastRound:
        """The current round, as it would be remembered if another began now."""
        round, board, settings = self.round, self.round.board, self.opening.settings
        return PastRound(
            self.opening.round,
            self.first,
            self.number,
            "abandoned" if not board.over else "won" if board.lives else "lost",
            settings.rows,
            settings.cols,
            settings.mines,
            round.started_at,
            round.ended_at,
        )

    def apply(self, number: int, batch: Batch, size: int) -> Effect:
        """Take the next entry, which is `size` bytes long. This never raises."""
        effect = Effect()
        for position, event in enumerate(batch.events):
            try:
                self._take(event, number, batch.at, effect)
            except Refusal as refusal:
                effect.refusals[position] = refusal.with_traceback(None)
            except Exception as fault:
                # The board may be half changed, so nothing more is shown of it or done to it.
                self.round, self.halted = _fresh_round(self.opening), True
                effect.fault, effect.replaced = fault, True
                effect.refusals[position] = _halted()
        self.number = number
        self.log_bytes += size
        if effect.spans or effect.roster_changed or effect.replaced:
            self.seq = number
        return effect

    def check_deal(self, deal: str | None) -> None:
        if deal is not None and deal != self.deal:
            raise Stale("The board has changed since you aimed. Look again.")

    def _take(self, event: Event, number: int, at: int, effect: Effect) -> None:
        if isinstance(event, (Reveal, Flag, Chord, FirstReveal)):
            self._move(event, at, effect)
        elif isinstance(event, Hinted):
            self._hint(event)
        elif isinstance(event, Open):
            self._open(event, number)
            effect.replaced = True
        else:
            roster.change(self.roster, event)
            effect.roster_changed = True
            if isinstance(event, Remove):
                effect.removed = event.player

    def _check_turn(self, player: int, deal: str | None) -> Seat:
        self.check_deal(deal)
        seat = self.roster.seats.get(player)
        if seat is None:
            raise Forbidden("You no longer have a seat in this game.")
        if self.halted:
            raise _halted()
        return seat

    def _move(self, move: Move, at: int, effect: Effect) -> None:
        player, row, col = move.player, move.row, move.col
        seat = self._check_turn(player, move.deal)
        round = self.round
        lives = round.board.lives
        if isinstance(move, Flag):
            spans = round.flag(row, col, move.on, player)
            if spans and move.on:
                effect.owned.append(spans[0][0])
        elif isinstance(move, Chord):
            spans = round.chord(row, col, player, at, move.marks)
        else:
            if round.started_at is None and round.needs_mines(row, col):
                self._lay(move, at)
            spans = round.reveal(row, col, player, at)
        if spans:
            effect.spans += spans
            effect.movers.add(player)
            self.bots |= seat.bot
        if round.board.lives != lives:
            index = round.size.index(row, col)
            near = (index, *round.size.neighbours(index))
            effect.owned += [cell for cell in near if round.face[cell] == EXPLODED]

    def _lay(self, move: Reveal | FirstReveal, at: int) -> None:
        if not isinstance(move, FirstReveal) or move.aim != self.deal:
            raise Stale("A new round began before that reveal arrived. Look again.")
        mines = self.fixed_mines or move.mines or b""
        self.round.start(Minefield.unpack(self.round.size, mines), at)
        self.deal = move.next_deal

    def _hint(self, hinted: Hinted) -> None:
        self._check_turn(hinted.player, hinted.deal)
        if not self.opening.settings.hints:
            raise Forbidden("Hints are off in this round.")
        self.round.board.check_ongoing()
        self.hints += 1

    def check_opening(self, opening: Open) -> None:
        """An opening counts only if it names the round, deal and roster that it follows."""
        if opening.round != self.opening.round + 1:
            raise Stale("A teammate has started the next round already.")
        if not self.halted:
            self.check_deal(opening.follows)
        if opening.roster.revision != self.roster.revision:
            raise RosterChanged("Players kept coming and going. Try again.")

    def _open(self, opening: Open, number: int) -> None:
        self.check_opening(opening)
        past = [*self.past, self.summary()]
        self._begin(opening)
        self.first = number
        self.past = past[max(len(past) - opening.keep, 0) :]


def _fresh_round(opening: Open) -> Round:
    settings = opening.settings
    return Round(Size(settings.rows, settings.cols), settings.mines, settings.lives, settings.flags)


def _halted() -> GameOver:
    return GameOver("The server could not go on with this round. Start a new one.")
