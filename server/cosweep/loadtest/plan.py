"""What a load test is asked to do, and how its clients are shared among processes."""

import math

from msgspec import Struct

from cosweep.core.errors import InvalidSettings
from cosweep.core.geometry import Size

MAX_CLIENTS = 100_000
MAX_PROCESSES = 64
MIN_SECONDS = 0.1
MAX_SECONDS = 86_400
MAX_RATE = 1_000_000
MAX_MIRRORED_CELLS = 4 * 10**9  # every client keeps its own board, at a byte a cell


class LoadError(Exception):
    """The test could not be run. The text is one line, for a person."""


class Assignment(Struct, frozen=True):
    """The clients of one game that one process drives. Each kind is numbered from 0."""

    game: int
    players: list[int]
    watchers: list[int]


class Plan(Struct, frozen=True, kw_only=True):
    """`players` and `watchers` are for each game; `rate` is for all, and None is a closed loop."""

    games: int
    players: int
    watchers: int
    rows: int
    cols: int
    mines: int
    duration: float
    rate: float | None
    fight: bool
    processes: int
    timeout: float
    reconnect: bool = False
    mix: bool = False
    warmup: float = 0
    world: bool = False  # then it is the one "game", and the board is the server's

    def __post_init__(self) -> None:
        check_range("games", self.games, 1, MAX_CLIENTS)
        check_range("players", self.players, 1, MAX_CLIENTS)
        check_range("watchers", self.watchers, 0, MAX_CLIENTS)
        check_range("duration", self.duration, MIN_SECONDS, MAX_SECONDS)
        check_range("warmup", self.warmup, 0, MAX_SECONDS)
        check_range("processes", self.processes, 1, MAX_PROCESSES)
        check_range("timeout", self.timeout, MIN_SECONDS, MAX_SECONDS)
        if self.rate is not None:
            check_range("rate", self.rate, 0.1, MAX_RATE)
        try:
            Size(self.rows, self.cols).check_mines(self.mines)
        except InvalidSettings as error:
            raise LoadError(f"--{error}") from None
        if self.clients > MAX_CLIENTS:
            raise LoadError(f"That is {self.clients:,} clients; the most is {MAX_CLIENTS:,}.")
        if self.world and (self.fight or self.reconnect):
            raise LoadError("--world goes with neither --fight nor --reconnect.")
        if not self.world and (cells := self.clients * self.rows * self.cols) > MAX_MIRRORED_CELLS:
            raise LoadError(
                f"{self.clients:,} clients would need {cells / 1e9:.1f} GB for their boards."
                " Use fewer clients or a smaller board."
            )

    @property
    def clients(self) -> int:
        return self.games * (self.players + self.watchers)

    @property
    def tick_seconds(self) -> float:
        """The step of the timeline, which has at most 600 points."""
        return 0.5 if self.duration <= 60 else math.ceil(self.duration / 600)

    def shares(self) -> list[list[Assignment]]:
        """The assignments of each process. A game is split only when processes outnumber games.

        Every assignment has a player, as its watchers are timed against that process's reveals.
        """
        parts = min(self.players, math.ceil(self.processes / self.games))
        assignments = [
            Assignment(
                game,
                players=list(range(part, self.players, parts)),
                watchers=list(range(part, self.watchers, parts)),
            )
            for game in range(self.games)
            for part in range(parts)
        ]
        return [assignments[first :: self.processes] for first in range(self.processes)][
            : len(assignments)
        ]


def server_of(game: int, client: int, servers: int) -> int:
    """Which server a client joins. A game's clients, players first, take the servers in turn."""
    return (game + client) % servers


def check_range(option: str, value: float, low: float, high: int) -> None:
    if not low <= value <= high:
        raise LoadError(f"--{option} must be {low} to {high:,}, not {value}.")
