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


class Share(NamedTuple):
    """How many results one publisher may add to a table."""

    publisher: str  # one word
    most: int


class Standing(NamedTuple):
    """How a result stands with its table."""

    ahead: int  # the number of better results
    listed: Result | None  # as the table holds it
    struck: bool


class Daily(Protocol):
    async def board(self, day: Day) -> bytes | None: ...

    async def deal(self, day: Day, board: bytes, lifetime_ms: int) -> bytes:
        """Keep `board` unless the day has one, and return the day's. Its tables expire with it."""

    async def add(self, day: Day, result: Result, share: Share | None = None) -> bool:
        """Enter a result in its crew's table, which keeps the best `DAILY_RESULTS`.

        One whose id is in a table, or was struck from one, is not added again. Returns False,
        and adds nothing, if the share is spent. Raises `Missing` if the day has no board.
        """

    async def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        """The best first; equal scores go by id."""

    async def standing(self, day: Day, result: Result) -> Standing:
        """Goes by the result's id, crew and score."""

    async def rewrite(self, day: Day, result: Result, data: bytes) -> None:
        """Replace a result's data, unless the table no longer holds it as given."""

    async def strike(self, day: Day, results: Sequence[Result]) -> None:
        """Take results out of their tables for good."""
