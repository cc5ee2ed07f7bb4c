"""Opening the region around a zero, without recursion, in time that follows the region's size.

Small regions are walked cell by cell. The first large one has all the minefield's regions
labelled, once, and from then on any but the smallest is looked up and opened with arrays.
"""

import numpy as np
from numpy.typing import NDArray

from cosweep.core.geometry import Size, Span, merge_spans
from cosweep.core.minefield import Mask, Minefield, as_grid, blend, sum_around
from cosweep.core.regions import Regions
from cosweep.core.symbols import HIDDEN, ZERO

WALK_LIMIT = 600
"""No preset board has this many cells, so none of them is ever labelled."""
_WALK_LIMIT_ONCE_LABELLED = 50
_CELLS_PER_LISTED_ZERO = 64  # A mask of the whole board costs as much as listing one in this many.
_STEPS = np.array([-1, 0, 1])


def cascade(field: Minefield, visible: bytearray, start: int) -> tuple[int, list[Span]]:
    """Open the hidden zero at `start`, the zeros joined to it, and their neighbours.

    Returns how many cells opened, and spans that cover them.
    """
    limit = WALK_LIMIT if field.regions is None else _WALK_LIMIT_ONCE_LABELLED
    if (walked := _walk(field, visible, start, limit)) is not None:
        for index in walked:
            visible[index] = field.cells[index]
        return len(walked), merge_spans((index, index + 1) for index in walked)
    if field.regions is None:
        field.regions = Regions(as_grid(field.size, field.cells) == ZERO)
    region = field.regions.at(start)
    if region.size * _CELLS_PER_LISTED_ZERO < field.size.cells:
        return _open_listed(field, visible, region.indexes())
    return _open_masked(field, visible, region.mask().reshape(field.size.rows, field.size.cols))


def _walk(field: Minefield, visible: bytearray, start: int, limit: int) -> set[int] | None:
    """The hidden cells that the cascade opens, or None if they are more than `limit`."""
    cells, neighbours = field.cells, field.size.neighbours
    region, zeros = {start}, [start]
    while zeros:
        if len(region) > limit:
            return None
        for index in neighbours(zeros.pop()):
            if index not in region and visible[index] == HIDDEN:
                region.add(index)
                if cells[index] == ZERO:
                    zeros.append(index)
    return region


def _open_listed(
    field: Minefield, visible: bytearray, zeros: NDArray[np.intp]
) -> tuple[int, list[Span]]:
    shown = np.frombuffer(visible, dtype=np.uint8)
    near = np.sort(_with_neighbours(field.size, zeros))
    fresh = near[(np.diff(near, prepend=-1) > 0) & (shown[near] == HIDDEN)]
    shown[fresh] = np.frombuffer(field.cells, dtype=np.uint8)[fresh]
    gaps = np.diff(fresh) > 1
    starts, stops = fresh[np.append(True, gaps)], fresh[np.append(gaps, True)] + 1
    return len(fresh), list(zip(starts.tolist(), stops.tolist(), strict=True))


def _with_neighbours(size: Size, cells: NDArray[np.intp]) -> NDArray[np.intp]:
    """With repeats: at an edge, a cell stands in for its missing neighbours."""
    rows = np.clip(cells // size.cols + _STEPS[:, None, None], 0, size.rows - 1)
    cols = np.clip(cells % size.cols + _STEPS[:, None], 0, size.cols - 1)
    near: NDArray[np.intp] = (rows * size.cols + cols).ravel()
    return near


def _open_masked(field: Minefield, visible: bytearray, zeros: Mask) -> tuple[int, list[Span]]:
    size = field.size
    shown = as_grid(size, visible)
    fresh = (sum_around(zeros) > 0) & (shown == HIDDEN)
    shown[:] = blend(shown, as_grid(size, field.cells), fresh)

    touched = np.flatnonzero(fresh.any(axis=1))
    starts = touched * size.cols + fresh.argmax(axis=1)[touched]
    stops = (touched + 1) * size.cols - fresh[:, ::-1].argmax(axis=1)[touched]
    spans = zip(starts.tolist(), stops.tolist(), strict=True)
    return int(np.count_nonzero(fresh)), merge_spans(spans)
