"""The daily boards and their tables of results."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

Crew = Literal["solo", "team"]
CREWS: tuple[Crew, ...] = ("solo", "team")


class Day(NamedTuple):
    """Names one board."""

    date: str  # YYYY-MM-DD
    difficulty: str


class Result(NamedTuple):
    id: str  # one word, which names the result within its day
    crew: Crew
    score: int  # lower is better; below 2**53
    data: bytes


class Daily(Protocol):
    async def board(self, day: Day) -> bytes | None: ...

    async def deal(self, day: Day, board: bytes, lifetime_ms: int) -> bytes:
        """Keep `board` unless the day has one, and return the day's. Its tables expire with it."""

    async def add(self, day: Day, result: Result) -> None:
        """Enter a result in its crew's table, which keeps the best `DAILY_RESULTS`.

        One whose id is in a table, or was struck from one, is not added again. Raises `Missing`
        if the day has no board.
        """

    async def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        """The best first; equal scores go by id."""

    async def strike(self, day: Day, results: Sequence[Result]) -> None:
        """Take results out of their tables for good."""
