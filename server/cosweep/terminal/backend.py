"""What the terminal needs of a game, so that one session serves a local and a live one."""

from dataclasses import dataclass, field
from typing import Protocol

from cosweep.core.board import Status
from cosweep.core.geometry import Cell, Size
from cosweep.game.entries import VoteKind
from cosweep.game.presets import Difficulty
from cosweep.terminal.commands import LiveCommand


class Declined(Exception):
    """The game did not do as asked. The message says why."""


@dataclass(frozen=True)
class ShownHint:
    """A hint. `because` holds the numbers that prove it; with no cell, `reason` says why."""

    cell: Cell | None
    because: tuple[Cell, ...]
    reason: str
    guess: bool = False


@dataclass(frozen=True)
class PanelLine:
    """A line beside or under the board."""

    text: str
    chat: bool = False  # where room is short, the oldest of these give way
    brief: str = ""  # a shorter form, for when room is short


@dataclass(frozen=True)
class Scene:
    """A game at one moment. `cells` is the board in the protocol's characters."""

    size: Size
    cells: bytes
    deal: str  # another one means another board, or one just opened
    status: Status
    mines: int
    mines_left: int
    seconds: int
    lives: int | None = None  # None where one mine ends the round
    alert: str | None = None  # something that outranks any other message
    roster: str | None = None
    cursors: frozenset[Cell] = field(default_factory=frozenset)  # teammates'
    endless: bool = False  # more lives than mines
    title: str | None = None
    watching: bool = False
    hosts_others: bool = False  # this is the host, and other people are in a round under way
    panel: tuple[PanelLine, ...] = ()
    votes: tuple[Cell, ...] = ()  # the most voted first
    opening: Cell | None = None  # the cell that a race or a daily round was started from

    def __getitem__(self, cell: Cell) -> str:
        return chr(self.cells[self.size.index(*cell)])


class Backend(Protocol):
    """A coroutine returns once `scene` shows its effect, or raises `Declined` or a `Refusal`."""

    def scene(self) -> Scene: ...

    def situation(self, *, keys: bool) -> str | None:
        """How things stand, if this is no plain round. With `keys` it names keys, not commands."""

    def point(self, cell: Cell) -> None:
        """Let any teammates know where the cursor is."""

    async def reveal(self, cell: Cell) -> None: ...

    async def flag(self, cell: Cell, on: bool) -> None: ...

    async def chord(self, cell: Cell) -> None: ...

    async def vote(self, cell: Cell, kind: VoteKind) -> None: ...

    async def perform(self, command: LiveCommand) -> str | None:
        """May return what came of it, where the scene does not show that."""

    async def hint(self, near: Cell) -> ShownHint: ...

    async def new_board(self, difficulty: Difficulty | None) -> None: ...

    async def changed(self) -> None:
        """Wait until the scene may have changed by itself. Raises if the game is gone for good."""
