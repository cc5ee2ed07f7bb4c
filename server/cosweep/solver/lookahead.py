"""Scoring a guess by the chance of surviving both it and the move after."""

from contextlib import suppress
from heapq import nsmallest
from math import exp

from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.counting import count, split
from cosweep.solver.deduction import Clue
from cosweep.solver.odds import Odds, weigh
from cosweep.solver.position import Contradiction
from cosweep.solver.risk_map import Frontier, RiskMap

# The bonus for a number that proves some cell safe.
_PROGRESS = 0.05
# How much the second safest next move counts, since one good cell may lead nowhere.
_RUNNER_UP = 0.2
_ROUNDING = 1e-9


class Lookahead:
    def __init__(self, risk_map: RiskMap, frontier: Frontier, budget: Budget) -> None:
        self._survey = risk_map
        self._frontier = frontier
        self._budget = budget

    def choose(self, candidates: list[int]) -> int:
        """The best of the candidates that the budget reaches. They come safest first."""
        best, best_score = candidates[0], 0.0
        with suppress(OutOfBudget):
            for cell in candidates:
                score = self._score(cell, best_score)
                if score > best_score + _ROUNDING:
                    best, best_score = cell, score
        return best

    def _score(self, cell: int, to_beat: float) -> float:
        """Sum over the numbers that the cell may show, and give up once `to_beat` is too far."""
        risk_map, frontier = self._survey, self._frontier
        around = frozenset(filter(risk_map.unsettled.item, risk_map.position.size.neighbours(cell)))
        expected = sum(map(risk_map.risk.item, around))
        unseen = safety = 1 - risk_map.risk.item(cell)
        score = 0.0
        for need in sorted(range(len(around) + 1), key=lambda need: abs(need - expected)):
            if unseen < _ROUNDING:
                break
            if score + unseen * (1 + _PROGRESS) <= to_beat:
                return 0.0
            if odds := self._suppose(Clue(cell, around, need)):
                chance = exp(odds.log_layouts - frontier.odds.log_layouts)
                if chance > safety - _ROUNDING:
                    return 0.0  # Its number is known already, so it can wait.
                score += chance * _outlook(odds)
                unseen -= chance
        return score

    def _suppose(self, shown: Clue) -> Odds | None:
        """The odds if a cell were opened and gave this clue, or None if it cannot."""
        frontier, cell = self._frontier, shown.at
        touched = shown.cells | {cell}
        group_counts, interior = [], frontier.interior
        clues = [shown]
        self._budget.spend(len(frontier.odds.boxes))
        for counts in frontier.group_counts:
            if all(touched.isdisjoint(clue.cells) for clue in counts.clues):
                group_counts.append(counts)
            else:
                clues += [Clue(at, cells - {cell}, need) for at, cells, need in counts.clues]
                interior += sum(map(len, counts.boxes))
        if any(need > len(cells) for _, cells, need in clues):
            return None
        try:
            groups = split([clue for clue in clues if clue.cells])
            recounted = [count(group, self._budget) for group in groups]
        except Contradiction:
            return None
        interior -= 1 + sum(len(box) for counts in recounted for box in counts.boxes)
        return weigh(group_counts + recounted, interior, frontier.mines, self._budget)


def _outlook(odds: Odds) -> float:
    """How safe the next move would be."""
    risks = [risk for risk, box in odds.boxes for _ in box[:2]]
    lowest, second = nsmallest(2, [*risks, odds.interior, odds.interior])
    if lowest == 1:
        return 1 + _PROGRESS  # Only mines are left: the game is won.
    return 1 - lowest - _RUNNER_UP * (second - lowest) + _PROGRESS * (lowest == 0)
