"""What is remembered of finished rounds, and the standings that they add up to."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from cosweep.game.entries import Stored

MAX_KEPT_FACTOR = 5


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
    racers: dict[int, int]  # each player's team, in a race
    places: dict[int, int]  # by team, in a race that has ended


def winning_teams(places: Mapping[int, int]) -> list[int]:
    """Those in first place, whether or not they cleared the board, unless all teams share it."""
    first = [team for team, place in places.items() if place == 1]
    return first if len(first) < len(places) else []


def rounds_to_keep(rounds: Sequence[PastRound], wanted: int) -> int:
    """How many of the latest rounds it takes to keep `wanted` in which a cell was opened."""
    played = [age for age, past in enumerate(reversed(rounds), 1) if past.started_at is not None]
    unplayed = len(rounds) - len(played)
    needed = played[wanted - 1] if 0 < wanted <= len(played) else wanted + unplayed
    return min(needed, MAX_KEPT_FACTOR * wanted)


def standings(rounds: Iterable[PastRound], seats: Collection[int]) -> list[tuple[int, int, int]]:
    """Each seated player who took part, with their points and races won, best first."""
    points: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for past in rounds:
        points.update(past.points)
        winners = winning_teams(past.places)
        wins.update(player for player, team in past.racers.items() if team in winners)
    rows = [(player, total, wins[player]) for player, total in points.items() if player in seats]
    return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))
