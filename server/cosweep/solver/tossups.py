"""Guesses that no later number can resolve. Taken now, they cost the same and tell more."""

from collections import Counter

from cosweep.solver.risk_map import Frontier, RiskMap


def find_tossup(risk_map: RiskMap, frontier: Frontier) -> int | None:
    """A cell whose risk must be run sooner or later, if there is one."""
    clues = [clue for counts in frontier.group_counts for clue in counts.clues if clue.need == 1]
    partners: dict[int, list[int]] = {}
    for clue in clues:
        if len(clue.cells) == 2:
            first, second = clue.cells
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)

    # Along a chain of such pairs, every other cell is a mine.
    while partners:
        chain = [next(iter(partners))]
        sides = {chain[0]: 1}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = -sides[cell]
                    chain.append(partner)
        if _look_alike(risk_map, sides):
            return chain[0]

    # Twins with at most one mine between them are both safe, or else a toss-up.
    crowded = {cell for clue in clues for cell in clue.cells}
    for _, box in frontier.odds.boxes:
        if len(box) == 2 and box[0] in crowded and _look_alike(risk_map, {box[0]: 1, box[1]: -1}):
            return box[0]
    return None


def _look_alike(risk_map: RiskMap, sides: dict[int, int]) -> bool:
    """Whether moving the mines from one side to the other changes no number that could be seen."""
    change: Counter[int] = Counter()
    for cell, side in sides.items():
        for other in risk_map.position.size.neighbours(cell):
            change[other] += side
    return sum(sides.values()) == 0 and all(
        not difference or cell in sides or risk_map.risk.item(cell) == 1
        for cell, difference in change.items()
    )
