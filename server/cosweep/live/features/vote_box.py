"""The votes cast on one process, with running totals: one vote costs O(1), however many stand."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterable, KeysView, Mapping, Sequence
from typing import NamedTuple, TypeVar

from cosweep.core.geometry import Span

K = TypeVar("K")


class Choice(NamedTuple):
    """Choices sort as ties are broken: by cell, and a flag before a dig."""

    cell: int
    dig: bool


class Vote(NamedTuple):
    choice: Choice
    symbol: int  # what the cell showed
    at: float
    sender: object
    shared: bool = False  # other processes may hold this same vote


class VoteBox:
    """Each voter has one vote, which counts against a `source`, such as an address."""

    def __init__(self) -> None:
        self.counts: Counter[Choice] = Counter()
        self.shared: Counter[Choice] = Counter()  # the part of `counts` that is shared
        self._votes: OrderedDict[Hashable, tuple[Vote, bytes]] = OrderedDict()  # oldest first
        self._by_cell: dict[int, tuple[int, set[Hashable]]] = {}  # its symbol, and its voters
        self._by_source: Counter[bytes] = Counter()

    def __len__(self) -> int:
        return len(self._votes)

    @property
    def cells(self) -> KeysView[int]:
        return self._by_cell.keys()

    @property
    def sources(self) -> Mapping[bytes, int]:
        """How many voters each has."""
        return self._by_source

    def cast(self, voter: Hashable, vote: Vote, source: bytes, most: float) -> bool:
        """Replace the voter's vote. False for a new voter whose source has `most` already."""
        if voter not in self._votes and self._by_source[source] >= most:
            return False
        self.withdraw(voter)
        self._votes[voter] = (vote, source)
        self.counts[vote.choice] += 1
        if vote.shared:
            self.shared[vote.choice] += 1
        self._by_cell.setdefault(vote.choice.cell, (vote.symbol, set()))[1].add(voter)
        self._by_source[source] += 1
        return True

    def withdraw(self, voter: Hashable) -> None:
        if voter not in self._votes:
            return
        vote, source = self._votes.pop(voter)
        _decrement(self.counts, vote.choice)
        if vote.shared:
            _decrement(self.shared, vote.choice)
        _decrement(self._by_source, source)
        _, voters = self._by_cell[vote.choice.cell]
        voters.remove(voter)
        if not voters:
            del self._by_cell[vote.choice.cell]

    def withdraw_sent_by(self, sender: object) -> None:
        for voter in [voter for voter, (vote, _) in self._votes.items() if vote.sender is sender]:
            self.withdraw(voter)

    def withdraw_beyond(self, most: Mapping[bytes, float]) -> None:
        """End the newest votes of these sources, until each has no more than its number."""
        for voter, (_, source) in reversed(list(self._votes.items())):
            if source in most and self._by_source[source] > most[source]:
                self.withdraw(voter)

    def withdraw_before(self, time: float) -> None:
        while self._votes:
            voter, (vote, _) = next(iter(self._votes.items()))
            if vote.at >= time:
                return
            self.withdraw(voter)

    def withdraw_changed(self, cells: Iterable[int], face: Sequence[int]) -> bool:
        """End the votes on those of these cells that look different now. Tells if any did."""
        before = len(self._votes)
        for cell in cells:
            if (voted := self._by_cell.get(cell)) and voted[0] != face[cell]:
                for voter in list(voted[1]):
                    self.withdraw(voter)
        return len(self._votes) != before

    def cells_within(self, spans: Iterable[Span]) -> list[int]:
        """The cells in these spans that have votes. It walks whichever of the two is smaller."""
        cells: list[int] = []
        for start, stop in spans:
            if stop - start <= len(self._by_cell):
                cells += (cell for cell in range(start, stop) if cell in self._by_cell)
            else:
                cells += (cell for cell in self._by_cell if start <= cell < stop)
        return cells


def _decrement(counter: Counter[K], key: K) -> None:
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
