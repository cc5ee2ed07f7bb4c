"""Counting the layouts of mines along one stretch of the frontier, without listing them.

Cells that touch the same numbers are interchangeable, and form a box. Boxes are filled one after
another, and partial layouts merge when they agree on every half-filled clue. The work grows with
the width of a stretch, and hardly with its length.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.deduction import Clue
from cosweep.solver.position import Contradiction

# A state is an integer with a slot for each half-filled clue: the mines that it has so far.
_SLOT_BITS = 4
_SLOT_MASK = 15
_MAX_STATES = 20_000
# Multiplying two integers this long takes about a step.
_BITS_A_STEP = 700

Box = tuple[int, ...]
_Move = tuple[int, int, int]
"""A state, the mines put in the next box, and the state that follows."""


class LayoutCounts(NamedTuple):
    """The layouts that fit some connected clues, by their number of mines.

    `layouts[n]` of them have `fewest + n` mines, and these put `box_mines[b][n]` mines in
    `boxes[b]` between them.
    """

    clues: Sequence[Clue]
    boxes: list[Box]
    fewest: int
    layouts: list[int]
    box_mines: list[list[int]]


def split(clues: Sequence[Clue]) -> list[list[Clue]]:
    """Group clues that are joined by shared cells. Each group ends with an outlying clue."""
    unplaced = {clue.cells: clue for clue in clues}
    clues_at: dict[int, list[Clue]] = {}
    for clue in clues:
        if unplaced[clue.cells].need != clue.need:
            raise Contradiction(clue.at)
        for cell in clue.cells:
            clues_at.setdefault(cell, []).append(clue)
    groups = []
    while unplaced:
        group = [unplaced.popitem()[1]]
        for clue in group:
            for cell in clue.cells:
                for other in clues_at.pop(cell, ()):
                    if unplaced.pop(other.cells, None):
                        group.append(other)
        groups.append(group)
    return groups


def count(clues: Sequence[Clue], budget: Budget) -> LayoutCounts:
    """Count the layouts of one group from `split`."""
    boxes = _boxes_in_order(clues, budget)
    layers, total = _moves(clues, boxes, budget)

    # A list of counts by number of mines is packed into one integer, `width` bits to a count.
    # Adding such integers adds the lists, and multiplying them convolves the lists.
    width = total.bit_length() + _SLOT_BITS
    most = min(sum(clue.need for clue in clues), sum(map(len, boxes.values())))
    budget.spend(int(sum(map(len, layers)) * (1 + (width * most / _BITS_A_STEP / 4) ** 1.6)))

    endings = [{0: 1}]
    for box, moves in zip(reversed(boxes.values()), reversed(layers), strict=True):
        later, size = endings[-1], len(box)
        earlier: dict[int, int] = {}
        for state, mines, after in moves:
            if after in later:
                ways = later[after] * comb(size, mines) << mines * width
                earlier[state] = earlier.get(state, 0) + ways
        endings.append(earlier)
    packed = endings.pop()[0]

    packed_boxes = []
    beginnings = {0: 1}
    for box, moves in zip(boxes.values(), layers, strict=True):
        later, size, in_box = endings.pop(), len(box), 0
        reached: dict[int, int] = {}
        for state, mines, after in moves:
            if after in later:
                ways = beginnings[state] * comb(size, mines) << mines * width
                reached[after] = reached.get(after, 0) + ways
                if mines:
                    in_box += ways * mines * later[after]
        packed_boxes.append(in_box)
        beginnings = reached

    fewest = ((packed & -packed).bit_length() - 1) // width
    shifts, mask = range(fewest * width, packed.bit_length(), width), (1 << width) - 1
    layouts, *box_mines = [[n >> shift & mask for shift in shifts] for n in (packed, *packed_boxes)]
    return LayoutCounts(clues, list(boxes.values()), fewest, layouts, box_mines)


def _boxes_in_order(clues: Sequence[Clue], budget: Budget) -> dict[tuple[int, ...], Box]:
    """Each box, under its clues' places in the list, ordered to keep few clues half filled."""
    clues_at: dict[int, tuple[int, ...]] = {}
    for place, clue in enumerate(clues):
        for cell in clue.cells:
            clues_at[cell] = (*clues_at.get(cell, ()), place)
    budget.spend(8 * len(clues_at))
    boxes: dict[tuple[int, ...], Box] = {}
    room = [len(clue.cells) for clue in clues]
    begun = {len(clues) - 1}
    while begun:
        budget.spend(len(begun) // 8)
        fullest = min(begun, key=room.__getitem__)
        for cell in clues[fullest].cells:
            if places := clues_at.pop(cell, ()):
                boxes[places] = (*boxes.get(places, ()), cell)
                begun.update(places)
                for place in places:
                    room[place] -= 1
        begun.remove(fullest)
    return boxes


def _moves(
    clues: Sequence[Clue], boxes: dict[tuple[int, ...], Box], budget: Budget
) -> tuple[list[list[_Move]], int]:
    """For each box, the ways to fill it that break no clue so far; and the number of layouts."""
    room = [len(clue.cells) for clue in clues]
    slots: dict[int, int] = {}
    spare_slots: list[int] = []
    layers = []
    states = {0: 1}
    for places, box in boxes.items():
        if len(states) > _MAX_STATES:
            raise OutOfBudget
        budget.spend(len(states) * (1 + len(box)))
        size, one_mine, finished, limits = len(box), 0, 0, []
        for place in places:
            if place not in slots:
                slots[place] = spare_slots.pop() if spare_slots else len(slots) * _SLOT_BITS
        for place in places:
            slot, need = slots[place], clues[place].need
            room[place] -= size
            one_mine += 1 << slot
            limits.append((slot, need, room[place]))
            if not room[place]:
                finished += need << slot
                spare_slots.append(slots.pop(place))

        moves = []
        reached: dict[int, int] = {}
        for state, ways in states.items():
            least, most = 0, size
            for slot, need, elsewhere in limits:
                missing = need - (state >> slot & _SLOT_MASK)
                if missing < most:
                    most = missing
                if missing - elsewhere > least:
                    least = missing - elsewhere
            for mines in range(least, most + 1):
                after = state + mines * one_mine - finished
                reached[after] = reached.get(after, 0) + ways * comb(size, mines)
                moves.append((state, mines, after))
        if not reached:
            raise Contradiction(clues[places[0]].at)
        layers.append(moves)
        states = reached
    return layers, states[0]
