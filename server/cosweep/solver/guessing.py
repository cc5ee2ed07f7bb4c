"""Choosing a guess. The safest cell is often not the one most likely to win the game."""

from contextlib import suppress
from math import log

import numpy as np

from cosweep.core.geometry import Cell
from cosweep.core.minefield import Mask, sum_around
from cosweep.solver import endgame
from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.lookahead import Lookahead
from cosweep.solver.risk_map import Frontier, RiskMap
from cosweep.solver.tossups import find_tossup

_ENDGAME_STEPS = 150_000
_LOOKAHEAD_STEPS = 300_000
_FRONTIER_CANDIDATES = 16
_INLAND_CANDIDATES = 6


def best_guess(risk_map: RiskMap, near: Cell | None = None) -> int | None:
    """The cell to try when none is proved safe, or None if only mines are hidden."""
    if not risk_map.doubtful.any():
        return None
    frontier = risk_map.frontier
    if frontier is None or not risk_map.position.open.any():
        return safest(risk_map, risk_map.doubtful, near)[0]
    cell = _search(risk_map, frontier)
    if cell is None:
        cell = find_tossup(risk_map, frontier)
    if cell is None:
        lookahead = Lookahead(risk_map, frontier, Budget(_LOOKAHEAD_STEPS))
        cell = lookahead.choose(_candidates(risk_map, near))
    return cell


def safest(risk_map: RiskMap, among: Mask, near: Cell | None, limit: int = 1) -> list[int]:
    """The least risky cells. Of equals, one with few unknown neighbours tells the most."""
    cells = np.array(
        risk_map.position.nearest(among, near, 10_000 if near else among.size), np.intp
    )
    coast = sum_around(risk_map.position.open) > 0
    unknowns = 2 * sum_around(risk_map.doubtful) - sum_around(risk_map.doubtful & coast)
    order = np.lexsort((unknowns.take(cells), risk_map.risk.take(cells).round(12)))
    ranked: list[int] = cells[order[:limit]].tolist()
    return ranked


def _candidates(risk_map: RiskMap, near: Cell | None) -> list[int]:
    coast = sum_around(risk_map.position.open) > 0
    cells = safest(risk_map, risk_map.doubtful & coast, near, _FRONTIER_CANDIDATES)
    cells += safest(risk_map, risk_map.doubtful & ~coast, near, _INLAND_CANDIDATES)
    return sorted(cells, key=risk_map.risk.item)


def _search(risk_map: RiskMap, frontier: Frontier) -> int | None:
    """Play perfectly where few layouts remain: on the whole board, or in a walled-off pocket."""
    size, budget = risk_map.position.size, Budget(_ENDGAME_STEPS)
    with suppress(OutOfBudget):
        if frontier.odds.log_layouts <= log(endgame.MAX_LAYOUTS):
            cells = [
                cell for counts in frontier.group_counts for box in counts.boxes for cell in box
            ]
            cells += sorted(set(np.flatnonzero(risk_map.unsettled).tolist()).difference(cells))
            clues = [clue for counts in frontier.group_counts for clue in counts.clues]
            return endgame.best_cell(size, cells, clues, frontier.mines, budget)
    budget = Budget(_ENDGAME_STEPS)
    for counts in frontier.group_counts:
        if len(counts.layouts) == 1 and counts.layouts[0] <= endgame.MAX_LAYOUTS:
            cells = [cell for box in counts.boxes for cell in box]
            rim = {other for cell in cells for other in size.neighbours(cell)}.difference(cells)
            if not any(map(risk_map.doubtful.item, rim)):
                with suppress(OutOfBudget):
                    return endgame.best_cell(size, cells, counts.clues, counts.fewest, budget)
    return None
