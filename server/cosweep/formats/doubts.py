"""The places where a grid that was read could have meant something else."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from cosweep.core.minefield import Minefield
from cosweep.core.sentences import Sentence, sentence
from cosweep.core.symbols import ZERO
from cosweep.formats.errors import on_line
from cosweep.formats.rows import EMPTY, Row
from cosweep.formats.title import size_header


def find_doubts(rows: list[Row], minefield: Minefield, title: str | None) -> list[Sentence]:
    """`rows` are those that became the minefield."""
    return [
        *_odd_size(minefield, title),
        *_empty_edges(rows),
        *_gaps(rows),
        *_wrong_count(rows, minefield),
    ]


def _odd_size(minefield: Minefield, title: str | None) -> Iterator[Sentence]:
    size, numbers = minefield.size, size_header(title or "")
    if numbers and sorted(numbers[:2]) != sorted((size.rows, size.cols)):
        yield sentence(
            "The first line looks like a size, but the board is {rows}×{cols}.",
            rows=size.rows,
            cols=size.cols,
        )


def _empty_edges(rows: list[Row]) -> Iterator[Sentence]:
    """A sheet that leaves its safe cells empty cannot show where its board ends."""
    for number, row in dict((rows[0], rows[-1])).items():
        if not row.strip(EMPTY):
            yield on_line(number, sentence("This empty row was read as safe cells."))
    if all(row[0] == EMPTY for _, row in rows):
        yield sentence("The empty first column was read as safe cells.")
    if all(row[-1] == EMPTY for _, row in rows):
        yield sentence("The empty last column was read as safe cells.")


def _gaps(rows: list[Row]) -> Iterator[Sentence]:
    """Only the first is told, and none if every row has one."""
    after_gap = [below for (above, _), (below, _) in pairwise(rows) if below > above + 1]
    if 0 < len(after_gap) < len(rows) - 1:
        joined = sentence("This row comes after a gap, and was joined to the board above it.")
        yield on_line(after_gap[0], joined)


def _wrong_count(rows: list[Row], minefield: Minefield) -> Iterator[Sentence]:
    """Only the first is told. Many files write 0 for every safe cell, so that is never wrong."""
    written = np.frombuffer("".join(row for _, row in rows).encode(), np.uint8)
    true = np.frombuffer(minefield.cells, np.uint8)
    counts = (written > ZERO) & (written <= ZERO + 9) & ~minefield.mask.ravel()
    for index in np.flatnonzero(counts & (written != true))[:1].tolist():
        row, col = divmod(index, minefield.size.cols)
        wrong = sentence(
            "Cell {cell} says {written}, but the mines around it make it {count}.",
            cell=col + 1,
            written=int(written[index]) - ZERO,
            count=int(true[index]) - ZERO,
        )
        yield on_line(rows[row][0], wrong)
