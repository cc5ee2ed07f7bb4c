"""Small positions, and every layout of mines that fits one, found by plain enumeration."""

from itertools import combinations, product

from hypothesis import strategies as st

MOST_HIDDEN = 12


def around(rows, cell):
    row, col = cell
    near = product(range(row - 1, row + 2), range(col - 1, col + 2))
    return {(r, c) for r, c in near if 0 <= r < len(rows) and 0 <= c < len(rows[0])} - {cell}


def cells_showing(rows, faces):
    return [(r, c) for r, row in enumerate(rows) for c, face in enumerate(row) if face in faces]


def layouts(rows, mines=None, numbers=None):
    """Each set of hidden mines that fits the `numbers` (all by default) and the total, if given."""
    hidden, exploded = cells_showing(rows, "#F"), set(cells_showing(rows, "X"))
    numbers = cells_showing(rows, "012345678") if numbers is None else numbers
    clues = [(around(rows, (r, c)), int(rows[r][c])) for r, c in numbers]
    clues = [(cells, number - len(cells & exploded)) for cells, number in clues]
    counts = [n for n in range(len(hidden) + 1) if mines in (None, n + len(exploded))]
    return [
        set(layout)
        for count in counts
        for layout in combinations(hidden, count)
        if all(len(cells.intersection(layout)) == need for cells, need in clues)
    ]


def risks(rows, mines):
    fitting = layouts(rows, mines)
    return {
        cell: sum(cell in layout for layout in fitting) / len(fitting)
        for cell in cells_showing(rows, "#F")
    }


def grade_by_counting(rows, mines, aimed):
    """A dig's grade, its risk and the lowest risk on the board."""
    risk = risks(rows, mines)
    worst, best = max(risk[cell] for cell in aimed), min(risk.values())
    if not cells_showing(rows, "012345678X"):
        return "first", worst, best
    guess = "needless" if best == 0 else "forced"
    return {0: "sure", 1: "blunder"}.get(worst, guess), worst, best


@st.composite
def positions(draw, most_hidden=MOST_HIDDEN):
    """A possible board and its mine count, with flags that may be wrong and exploded mines."""
    chance = draw(st.randoms(use_true_random=True))
    blank = ["#" * chance.randint(2, 6)] * chance.randint(1, 4)
    cells = cells_showing(blank, "#")
    hidden = chance.sample(cells, min(chance.randint(len(cells) // 2, len(cells)), most_hidden))
    mines = set(chance.sample(hidden, chance.randint(0, (len(hidden) + 1) // 2)))

    def face(cell):
        if cell not in hidden:
            return str(len(around(blank, cell) & mines))
        return chance.choice("######FX" if cell in mines else "#######F")

    rows = ["".join(face((r, c)) for c in range(len(row))) for r, row in enumerate(blank)]
    return rows, len(mines)
