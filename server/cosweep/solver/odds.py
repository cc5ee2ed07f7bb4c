"""Joining the stretches of the frontier, which depend on each other only through the mine count.

The sums are exact integers, so a risk is 0 or 1 only when that is proved.
"""

from collections.abc import Sequence
from math import exp, lgamma, log, nextafter, prod
from operator import mul
from typing import NamedTuple

from cosweep.solver.budget import Budget
from cosweep.solver.counting import Box, LayoutCounts

_ALMOST_NEVER = nextafter(0, 1)
_ALMOST_ALWAYS = nextafter(1, 0)


class Odds(NamedTuple):
    """The chance of a mine in each cell of a box, and in each cell that touches no number."""

    boxes: list[tuple[float, Box]]
    interior: float
    log_layouts: float


def weigh(
    group_counts: Sequence[LayoutCounts], interior: int, mines: int, budget: Budget
) -> Odds | None:
    """Share `mines` between the groups and `interior` other cells. None if they cannot be."""
    spare = mines - sum(counts.fewest for counts in group_counts)
    elastic = [counts for counts in group_counts if len(counts.layouts) > 1]
    stretch = sum(len(counts.layouts) - 1 for counts in elastic)
    least, most = max(spare - stretch, 0), min(spare, interior)
    if least > most:
        return None
    box_count = sum(len(counts.boxes) for counts in group_counts)
    budget.spend(box_count + stretch**2 * (1 + stretch**2 // 20_000))

    # ways[n] is in proportion to the ways to finish a layout whose frontier has n extra mines.
    # The binomials themselves would have hundreds of thousands of digits on a large board.
    ways = [0] * (stretch + 1)
    unit = term = prod(range(least + 1, most + 1))
    for interior_mines in range(least, most + 1):
        ways[spare - interior_mines] = term
        term = term * (interior - interior_mines) // (interior_mines + 1)

    before = [[1]]
    for counts in elastic:
        before.append(_convolve(before[-1], counts.layouts))
    by_extra = list(map(mul, before.pop(), ways))
    total = sum(by_extra)
    if not total:
        return None
    interior_total = sum(layouts * (spare - extra) for extra, layouts in enumerate(by_extra))

    boxes = []
    log_layouts = log(total) - log(unit) + _log_comb(interior, least)
    for counts in reversed(group_counts):
        if len(counts.layouts) == 1:
            boxes += _risks(counts, [1])
            log_layouts += log(counts.layouts[0])
        else:
            boxes += _risks(counts, _correlate(ways, before.pop()))
            ways = _correlate(ways, counts.layouts)
    return Odds(boxes, _share(interior_total, total * interior) if interior else 1.0, log_layouts)


def weigh_alone(counts: LayoutCounts, density: float) -> list[tuple[float, Box]]:
    """Estimate risks as if every other cell were a mine by independent chance.

    Each possible layout keeps some weight, so a risk of 0 or 1 is still a proof.
    """
    tilt = log(density / (1 - density))
    logs = [extra * tilt for extra in range(len(counts.layouts))]
    peak = max(logs)
    return _risks(counts, [1 + int(exp(value - peak) * 2.0**500) for value in logs])


def _risks(counts: LayoutCounts, weights: list[int]) -> list[tuple[float, Box]]:
    total = sum(map(mul, counts.layouts, weights))
    return [
        (_share(sum(map(mul, mines, weights)), total * len(box)), box)
        for box, mines in zip(counts.boxes, counts.box_mines, strict=True)
    ]


def _share(part: int, whole: int) -> float:
    share = part / whole
    if 0 < share < 1 or part in (0, whole):
        return share
    return _ALMOST_ALWAYS if share else _ALMOST_NEVER


def _convolve(first: list[int], second: list[int]) -> list[int]:
    result = [0] * (len(first) + len(second) - 1)
    for shift, factor in enumerate(second):
        for place, value in enumerate(first, shift):
            result[place] += value * factor
    return result


def _correlate(long: list[int], short: list[int]) -> list[int]:
    return [sum(map(mul, short, long[shift:])) for shift in range(len(long) - len(short) + 1)]


def _log_comb(cells: int, mines: int) -> float:
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)
