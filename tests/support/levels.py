"""The three levels of logic, written plainly and apart from the solver, to check it against."""

from itertools import combinations

from tests.support.layouts import around, cells_showing

LEVELS = ("easy", "medium", "hard")


def clues_of(rows, mines):
    """Each number as its undecided cells, and how many of them are mines."""
    hidden = set(cells_showing(rows, "#F")) - mines
    numbers = [(around(rows, (r, c)), int(rows[r][c])) for r, c in cells_showing(rows, "012345678")]
    return [(near & hidden, count - len(near & mines)) for near, count in numbers if near & hidden]


def by_one_number(clues):
    for cells, need in clues:
        if need in (0, len(cells)):
            yield from ((cell, need > 0) for cell in cells)


def by_two_numbers(clues):
    """Tries each count of mines in the shared cells."""
    for (first, first_need), (second, second_need) in combinations(clues, 2):
        if shared := first & second:
            parts = (shared, first - shared, second - shared)
            splits = [(n, first_need - n, second_need - n) for n in range(len(shared) + 1)]
            fitting = [
                split
                for split in splits
                if all(0 <= n <= len(part) for n, part in zip(split, parts, strict=True))
            ]
            for part, counts in zip(parts, zip(*fitting, strict=True), strict=True):
                if set(counts) in ({0}, {len(part)}):
                    yield from ((cell, counts[0] > 0) for cell in part)


def by_any_reasoning(clues, undecided, left):
    """Lists every way to fill the cells beside numbers, one number after another."""
    ways, filled, waiting = [frozenset()], set(), list(clues)
    while waiting:
        cells, need = min(waiting, key=lambda clue: len(clue[0] - filled))
        waiting.remove((cells, need))
        ways = [
            way.union(more)
            for way in ways
            if len(way & cells) <= need
            for more in combinations(cells - filled, need - len(way & cells))
        ]
        filled |= cells
    beyond = undecided - filled
    ways = [way for way in ways if 0 <= left - len(way) <= len(beyond)]
    safe = filled.difference(*ways)
    return safe | beyond if all(len(way) == left for way in ways) else safe


def safe_cells(rows, total, level):
    """Some safe cells that this level finds, if it finds any."""
    mines = set(cells_showing(rows, "X"))
    while True:
        clues, undecided = clues_of(rows, mines), set(cells_showing(rows, "#F")) - mines
        if len(mines) == total:
            return undecided
        found = dict(by_one_number(clues))
        if not found and level != "easy":
            found = dict(by_two_numbers(clues))
        if not found:
            left = total - len(mines)
            return by_any_reasoning(clues, undecided, left) if level == "hard" else set()
        if not all(found.values()):
            return {cell for cell, mine in found.items() if not mine}
        mines.update(found)


def level_of_position(rows, total):
    return next((level for level in LEVELS if safe_cells(rows, total, level)), None)


def level_of_board(game, first):
    """Plays the game to its end, and gives the highest level that it took."""
    game.reveal(*first)
    highest = 0
    while (view := game.view()).status == "ongoing":
        for rank, level in enumerate(LEVELS):
            if safe := safe_cells(view.rows, view.mines, level):
                highest = max(highest, rank)
                break
        else:
            return None
        for cell in safe:
            if game.view().status == "ongoing":
                game.reveal(*cell)
    return LEVELS[highest] if view.status == "won" else None
