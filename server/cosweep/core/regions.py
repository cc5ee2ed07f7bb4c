"""The connected regions of a mask, such as a minefield's zeros."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_EIGHT_WAYS = np.ones((3, 3), dtype=np.bool_)


def label_zeros(zeros: NDArray[np.bool_]) -> tuple[np.ndarray, int]:
    """Number the connected regions of a mask from 1, and count them."""
    # scipy takes longer to import than a small game takes to start.
    from scipy import ndimage

    labels, count = ndimage.label(zeros, _EIGHT_WAYS)
    return labels, int(count)


class Region(NamedTuple):
    """Runs of cells, in index order."""

    starts: NDArray[np.int32]
    stops: NDArray[np.int32]
    board_cells: int

    @property
    def size(self) -> int:
        return int((self.stops - self.starts).sum())

    def indexes(self) -> NDArray[np.intp]:
        lengths = self.stops - self.starts
        listed = np.cumsum(lengths)
        return np.arange(listed[-1]) + np.repeat(self.stops - listed, lengths)

    def mask(self) -> NDArray[np.bool_]:
        """Of the whole board, flat."""
        edges = np.column_stack((self.starts, self.stops)).ravel()
        lengths = np.diff(edges, prepend=0, append=self.board_cells)
        return np.repeat(np.arange(len(lengths)) & 1 == 1, lengths)


class Regions:
    """Kept as runs, which take far less memory than a label for each cell."""

    def __init__(self, zeros: NDArray[np.bool_]) -> None:
        labels = label_zeros(zeros)[0].ravel()
        changes = np.flatnonzero(labels[1:] != labels[:-1]) + 1
        edges = np.concatenate(([0], changes, [labels.size]), dtype=np.int32)
        of_runs = labels[edges[:-1]]
        kept = np.flatnonzero(of_runs)
        self._starts, self._stops, self._labels = edges[kept], edges[kept + 1], of_runs[kept]
        self._cells = labels.size

    def at(self, index: int) -> Region:
        """The region that holds this cell, which must be in one."""
        run = self._starts.searchsorted(np.int32(index), side="right") - 1
        runs = np.flatnonzero(self._labels == self._labels[run])
        return Region(self._starts[runs], self._stops[runs], self._cells)
