"""Ways to lay mines. Each gets its randomness from its caller."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np

from cosweep.core.errors import InvalidSettings
from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Minefield
from cosweep.core.sentences import sentence

FirstClick = Literal["opening", "safe", "any"]
MAX_SEED = 2**53 - 1
_TICKET_BYTES = 8


class Placement(Protocol):
    """Lays a round's mines when its first cell is revealed."""

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield: ...


@dataclass(frozen=True)
class RandomPlacement:
    """Draws on `entropy(n)`, which returns n random bytes, as `os.urandom` does."""

    entropy: Callable[[int], bytes]

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield:
        """Every cell draws a ticket; the lowest among the unprotected cells get the mines."""
        tickets = np.frombuffer(self.entropy(_TICKET_BYTES * size.cells), dtype=">u8")
        protected = protected_cells(size, mines, first, first_click)
        drawn = np.delete(tickets.astype(np.uint64), protected)
        chosen = np.zeros(len(drawn), dtype=np.bool_)
        if mines:
            highest = np.partition(drawn, mines - 1)[mines - 1]
            chosen = drawn < highest
            ties = np.flatnonzero(drawn == highest)
            chosen[ties[: mines - np.count_nonzero(chosen)]] = True
        gaps = [index - before for before, index in enumerate(protected)]
        return Minefield(np.insert(chosen, gaps, False).reshape(size.rows, size.cols))


@dataclass(frozen=True)
class SeededPlacement:
    """Gives the same board for the same arguments, in every release."""

    seed: int = field(repr=False)
    round: int = 1

    def __post_init__(self) -> None:
        check_seed(self.seed)

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield:
        label = (
            f"cosweep:{self.seed}:{size.rows}:{size.cols}:{mines}:{first_click}"
            f":{self.round}:{first.row}:{first.col}"
        )
        stream = hashlib.shake_256(label.encode())
        return RandomPlacement(stream.digest).lay(size, mines, first, first_click)


@dataclass(frozen=True)
class FixedPlacement:
    """Lays the given mines, wherever the first click lands."""

    minefield: Minefield

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield:
        return self.minefield


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise InvalidSettings(
            sentence("{setting} must be 0 to {most}.", setting="seed", most=str(MAX_SEED))
        )


def protected_cells(size: Size, mines: int, first: Cell, first_click: FirstClick) -> list[int]:
    """The cells that may hold no mine, in rising order."""
    if first_click == "any":
        return []
    index = size.index(*first)
    ring = sorted([index, *size.neighbours(index)])
    return ring if first_click == "opening" and size.cells - len(ring) >= mines else [index]
