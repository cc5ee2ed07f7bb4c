import hashlib
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep import Cell, FixedPlacement, InvalidSettings, RandomPlacement, SeededPlacement, Size
from tests.support.boards import minefield, picture_of


def documented_shuffle(seed, rows, cols, mines, first_click, round, row, col):
    """The steps in docs/protocol.md, with nothing from the engine."""
    label = f"cosweep:{seed}:{rows}:{cols}:{mines}:{first_click}:{round}:{row}:{col}"
    stream = hashlib.shake_256(label.encode("ascii")).digest(8 * rows * cols)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    tickets = {
        cell: int.from_bytes(stream[8 * i : 8 * i + 8], "big") for i, cell in enumerate(cells)
    }
    away = [(r, c) for r, c in cells if abs(r - row) > 1 or abs(c - col) > 1]
    if first_click == "opening" and len(away) >= mines:
        cells = away
    elif first_click != "any":
        cells.remove((row, col))
    chosen = set(sorted(cells, key=tickets.get)[:mines])
    return ["".join("*" if (r, c) in chosen else "." for c in range(cols)) for r in range(rows)]


def seeded(seed, rows, cols, mines, first_click, round, row, col):
    return SeededPlacement(seed, round).lay(Size(rows, cols), mines, Cell(row, col), first_click)


@st.composite
def deals(draw):
    rows, cols = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    return (
        draw(st.integers(0, 2**53 - 1)),
        rows,
        cols,
        draw(st.integers(0, rows * cols - 1)),
        draw(st.sampled_from(["opening", "safe", "any"])),
        draw(st.integers(1, 1000)),
        draw(st.integers(0, rows - 1)),
        draw(st.integers(0, cols - 1)),
    )


@given(deals())
def test_a_seed_gives_the_board_that_the_docs_describe(deal):
    assert picture_of(seeded(*deal)) == documented_shuffle(*deal)


# Players keep seeds, so these boards may never change.
GOLDEN_BOARDS = {
    (42, 5, 5, 5, "opening", 1, 2, 2): "..... ....* *...* ..... ..*.*",
    (42, 5, 5, 5, "opening", 2, 2, 2): "*.**. ....* *.... ..... .....",
    (42, 5, 5, 5, "safe", 1, 2, 2): "..... *..** .*..* ..... .....",
    (42, 5, 5, 5, "any", 1, 2, 2): "....* ..... ....* ...*. .**..",
    (0, 3, 7, 6, "opening", 1, 0, 6): "...**.. *..**.. .....*.",
    (9007199254740991, 3, 3, 6, "opening", 1, 1, 1): "**. *.* .**",
}
GOLDEN_DIGESTS = {
    (1, 9, 9, 10, "opening", 1, 4, 4): "fc91b7bb3eb10e3b",
    (1, 16, 30, 99, "opening", 1, 0, 0): "b17f4e6bc9959613",
    (7, 1000, 1000, 200000, "safe", 3, 999, 0): "7b613c9d124dd58f",
}


@pytest.mark.parametrize(("deal", "board"), GOLDEN_BOARDS.items(), ids=str)
def test_a_seed_gives_the_same_board_in_every_release(deal, board):
    assert picture_of(seeded(*deal)) == board.split()


@pytest.mark.parametrize(("deal", "digest"), GOLDEN_DIGESTS.items(), ids=str)
def test_a_seed_gives_the_same_large_board_in_every_release(deal, digest):
    text = "".join(picture_of(seeded(*deal)))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("seed", [-1, 2**53])
def test_a_seed_out_of_range_is_refused_without_being_repeated(seed):
    with pytest.raises(InvalidSettings, match=r"^seed must be 0 to 9007199254740991\.$"):
        SeededPlacement(seed)


def test_a_logged_placement_hides_its_seed():
    assert "31337" not in repr(SeededPlacement(31337))


@pytest.mark.parametrize("mines", range(70, 81))
@pytest.mark.parametrize(("first", "block"), [((0, 0), 4), ((0, 4), 6), ((4, 4), 9)])
def test_a_crowded_board_keeps_the_opening_exactly_while_there_is_room(mines, first, block):
    field = seeded(1, 9, 9, mines, "opening", 1, *first)
    shown = chr(field.cells[field.size.index(*first)])
    assert field.mines == mines
    assert shown in ("0" if 81 - block >= mines else "12345678")


def test_tickets_that_tie_go_to_the_earliest_cells():
    field = RandomPlacement(bytes).lay(Size(2, 4), 3, Cell(0, 1), "safe")
    assert picture_of(field) == ["*.**", "...."]


@pytest.mark.parametrize(
    ("first_click", "protected"),
    [("opening", {0, 1, 4, 5}), ("safe", {0}), ("any", set())],
)
def test_every_unprotected_cell_is_as_likely_to_hold_a_mine(first_click, protected):
    placement, boards = RandomPlacement(random.Random(1).randbytes), 1200
    hits = Counter()
    for _ in range(boards):
        hits.update(placement.lay(Size(3, 4), 4, Cell(0, 0), first_click).mask.ravel().nonzero()[0])
    assert set(hits) == set(range(12)) - protected
    assert list(hits.values()) == pytest.approx([boards * 4 / len(hits)] * len(hits), rel=0.15)


def test_a_fixed_placement_does_not_protect_the_first_click():
    field = minefield(["*."])
    assert FixedPlacement(field).lay(field.size, 1, Cell(0, 0), "opening") == field
