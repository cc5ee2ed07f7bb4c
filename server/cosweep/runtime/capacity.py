"""The bound on the cells that one process keeps in memory."""

from collections.abc import Callable

from cosweep.core.errors import RateLimited

# A game's fixed costs are about those of this many cells.
MIN_CELLS = 2000


class Full(RateLimited):
    """This process has no room, though another may."""


class Capacity:
    """`evict` stops one game that nobody is in, and returns whether there was one."""

    def __init__(self, cells: int, evict: Callable[[], bool]) -> None:
        self._free = cells
        self._evict = evict
        self._held: dict[str, int] = {}

    def check(self, game: str, cells: int) -> None:
        """Make room for the game to have this many cells, or raise `Full`."""
        while max(cells, MIN_CELLS) > max(self._free, 0) + self._held.get(game, 0):
            if not self._evict():
                raise Full(
                    "The server has no room for this board now. Try a smaller one, or later."
                )

    def claim(self, game: str, cells: int) -> None:
        self.check(game, cells)
        self.hold(game, cells)

    def hold(self, game: str, cells: int) -> None:
        """Count a board that is in memory already, as when another process opened its round."""
        self.release(game)
        self._held[game] = max(cells, MIN_CELLS)
        self._free -= self._held[game]

    def release(self, game: str) -> None:
        self._free += self._held.pop(game, 0)
