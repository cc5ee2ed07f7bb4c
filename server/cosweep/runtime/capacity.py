"""The bound on the cells that one process keeps in memory, and each address's share of them."""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from cosweep.runtime.limits import Limits
from cosweep.runtime.pools import Full

# A game's fixed costs are about those of this many cells.
MIN_CELLS = 2000


@dataclass(slots=True)
class _Game:
    cells: int
    connections: dict[str, int] = field(default_factory=dict)  # by address


class Capacity:
    """A game counts once for the process, and once for each address that is in it.

    An empty game counts for the address that loaded it or left it last, until it makes room.
    `evict` stops a game if it is idle, which must `release` it, and returns whether it did.
    """

    def __init__(self, limits: Limits, evict: Callable[[str], bool]) -> None:
        self._free = limits.live_cells
        self._share = limits.address_live_cells
        if self._share < math.inf:
            self._share = min(self._share, limits.live_cells / 2)
        self._evict = evict
        self._games: dict[str, _Game] = {}
        self._games_of: dict[str, dict[str, None]] = {}  # by address, the oldest first

    def check(self, game: str, cells: int, address: str | None) -> None:
        """Make room for the game to have this many cells, or raise `Full`."""
        cells = max(cells, MIN_CELLS)
        if address is not None and not self._fits_share(game, cells, address):
            raise _over_share()
        while cells > max(self._free, 0) + self._cells(game):
            if not any(self._evict(other) for other in list(self._games) if other != game):
                raise Full(
                    "The server has no room for this board now. Try a smaller one, or later."
                )

    def claim(self, game: str, cells: int, address: str | None) -> None:
        """Count a game that was just loaded for this address, or raise `Full`."""
        self.check(game, cells, address)
        self.resize(game, cells)
        if address is not None:
            self._count(game, address, 0)

    @contextlib.contextmanager
    def reserve(
        self, game: str, cells: int, address: str, actual: Callable[[], int]
    ) -> Iterator[None]:
        """Keep room for a new round while it is stored; the game then has its `actual` cells."""
        if cells > self._cells(game):
            self.check(game, cells, address)
            self.resize(game, cells)
        try:
            yield
        finally:
            if game in self._games:
                self.resize(game, actual())

    def resize(self, game: str, cells: int) -> None:
        """Count a board that is in memory already, as when another process opened its round."""
        held = self._games.setdefault(game, _Game(0))
        self._free += held.cells
        held.cells = max(cells, MIN_CELLS)
        self._free -= held.cells

    def enter(self, game: str, address: str) -> None:
        """Count a connection to a game that is in memory, or raise `Full`."""
        held = self._games[game]
        if address not in held.connections and not self._fits_share(game, held.cells, address):
            raise _over_share()
        self._count(game, address, 1)

    def leave(self, game: str, address: str) -> None:
        held = self._games.get(game)
        if held and held.connections.get(address):
            self._count(game, address, -1)
            if not held.connections[address] and len(held.connections) > 1:
                self._forget(game, address)

    def outgrown(self, game: str) -> dict[str, Full]:
        """The addresses in a game whose share its new board exceeds, with what to tell them."""
        held = self._games[game]
        return {
            address: _over_share()
            for address in list(held.connections)
            if not self._fits_share(game, held.cells, address)
        }

    def release(self, game: str) -> None:
        if game in self._games:
            for address in list(self._games[game].connections):
                self._forget(game, address)
            self._free += self._games.pop(game).cells

    def _cells(self, game: str) -> int:
        return self._games[game].cells if game in self._games else 0

    def _fits_share(self, game: str, cells: int, address: str) -> bool:
        """An address's only game always fits. Those that it has left make room."""
        if self._share == math.inf:
            return True
        others = [other for other in self._games_of.get(address, ()) if other != game]
        used = sum(map(self._cells, others))
        for other in others:
            if used + cells <= self._share:
                break
            held = self._games[other]
            if held.connections[address]:
                continue
            if any(held.connections.values()):
                self._forget(other, address)
            elif not self._evict(other):
                continue
            used -= held.cells
        return not used or used + cells <= self._share

    def _count(self, game: str, address: str, change: int) -> None:
        connections = self._games[game].connections
        connections[address] = connections.get(address, 0) + change
        self._games_of.setdefault(address, {})[game] = None

    def _forget(self, game: str, address: str) -> None:
        del self._games[game].connections[address]
        del self._games_of[address][game]
        if not self._games_of[address]:
            del self._games_of[address]


def _over_share() -> Full:
    return Full("This address has too many large boards open. Leave one, or try a smaller one.")
