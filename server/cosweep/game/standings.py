"""What is remembered of finished rounds, and the standings that they add up to."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal

from cosweep.game.entries import Stored


class PastRound(Stored):
    """A finished round, and the numbers of its first and last entries."""

    round: int
    first: int
    last: int
    status: Literal["won", "lost", "abandoned"]  # a race is won if any team cleared its board
    rows: int
    cols: int
    mines: int
    started_at: int | None
    ended_at: int | None
    points: dict[int, int]  # of everyone who scored or raced; empty if it was abandoned
    winners: list[int]  # of a race


def standings(rounds: Iterable[PastRound], seats: Collection[int]) -> list[tuple[int, int, int]]:
    """Each seated player who took part, with their points and races won, best first."""
    points: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for past in rounds:
        points.update(past.points)
        wins.update(past.winners)
    rows = [(player, total, wins[player]) for player, total in points.items() if player in seats]
    return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))
