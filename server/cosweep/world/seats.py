"""The world's seats: their names, points and ranks."""

import heapq
from bisect import bisect_left, insort
from collections.abc import Container, Iterable

from cosweep.game.entries import Stored

# Pictures need no translation, and a screen reader names them in its listener's language. A name
# is not stored, so a change to this list would rename every seat.
_ANIMALS = "🦊🐻🐼🐨🐯🦁🐮🐸🐵🐧🐦🦆🦉🐺🐴🐝🦋🐌🐞🐢🐙🦀🐠🐬🐳🐘🦒🦔🐰🐹🐱"


def name_of(player: int) -> str:
    """An animal to know a seat by at a glance, and its id to tell it from every other."""
    return f"{_ANIMALS[(player - 1) % len(_ANIMALS)]} {player}"


class Seat(Stored, gc=False):
    id: int
    token: bytes  # a digest
    seen_at: int  # when it last sat down, moved or left
    points: int = 0
    stunned_until: int | None = None
    has_dug: bool = False  # whether it has changed this world's board


class Seats:
    """Invariant: `_ranking` has each seat's negated points and its id, in order."""

    def __init__(self, seats: Iterable[Seat] = (), last_id: int = 0) -> None:
        self.by_id = {seat.id: seat for seat in seats}
        self.by_token = {seat.token: seat for seat in self.by_id.values()}
        self.last_id = last_id
        self._ranking = sorted((-seat.points, seat.id) for seat in self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def add(self, token: bytes, at: int) -> None:
        self.last_id += 1
        self.by_id[self.last_id] = self.by_token[token] = Seat(self.last_id, token, at)
        insort(self._ranking, (0, self.last_id))

    def remove(self, player: int) -> None:
        seat = self.by_id.pop(player)
        del self.by_token[seat.token]
        self._unrank(seat)

    def score(self, seat: Seat, points: int) -> None:
        self._unrank(seat)
        seat.points += points
        insort(self._ranking, (-seat.points, seat.id))

    def start_again(self) -> None:
        for seat in self.by_id.values():
            seat.points, seat.stunned_until, seat.has_dug = 0, None, False
        self._ranking = [(0, player) for player in sorted(self.by_id)]

    def rank(self, seat: Seat) -> int:
        """Seats with equal points share a rank."""
        return bisect_left(self._ranking, (-seat.points,)) + 1

    def leaders(self, count: int) -> list[tuple[int, int]]:
        """Players and their points, the best first."""
        return [(player, -negated) for negated, player in self._ranking[:count]]

    def first_to_go(self, count: int, online: Container[int]) -> list[int]:
        """The absent seats with the fewest points, and of equals the longest absent."""
        absent = (
            (seat.points, seat.seen_at, seat.id)
            for seat in self.by_id.values()
            if seat.id not in online
        )
        return [player for _, _, player in heapq.nsmallest(count, absent)]

    def _unrank(self, seat: Seat) -> None:
        del self._ranking[bisect_left(self._ranking, (-seat.points, seat.id))]
