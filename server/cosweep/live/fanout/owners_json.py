"""A snapshot's `owners` as JSON. A board can have a million, and a tuple for each is too slow."""

from typing import cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from cosweep.game.owners import Indexes, Owners
from cosweep.protocol import Owner

_FEW = 2000


def encodable(owners: Owners) -> list[Owner]:
    cells = owners.cells()
    players = owners.players(cells)
    if len(cells) <= _FEW:
        return list(zip(cells.tolist(), players.tolist(), strict=True))
    opening, comma, closing = (np.full(len(cells), ord(mark), np.uint8) for mark in "[,]")
    columns = [opening, *_digits(cells), comma, *_digits(players), closing, comma]
    text = np.stack(columns, axis=1).tobytes().translate(None, b"\0")
    return cast(list[Owner], msgspec.Raw(b"[%b]" % text[:-1]))


def _digits(numbers: Indexes) -> list[NDArray[np.uint8]]:
    """A column for each decimal place, the highest first, with NUL for a leading zero."""
    rest = numbers.astype(np.uint32)
    columns: list[NDArray[np.uint8]] = []
    while not columns or rest.any():
        higher = rest // 10
        digits = (rest - higher * 10 + ord("0")).astype(np.uint8)
        columns.append(digits * (rest > 0) if columns else digits)
        rest = higher
    return columns[::-1]
