"""The settings for which a no-guess board can be promised."""

import math

from cosweep.core.errors import InvalidSettings
from cosweep.core.geometry import Size
from cosweep.core.sentences import sentence
from cosweep.game.presets import Logic

MIN_SIDE = 3
# Three mines can wall off so narrow a board, and on a long one the repairs never settle.
MAX_NARROW_CELLS = 500
DENSITY_LIMITS = ((500, 40), (2_500, 30), (10_000, 25), (40_000, 21))
"""Up to this many cells, up to this percentage may be mines."""

MAX_GRADED_CELLS = 2_500
# On narrower or emptier boards than these, too few layouts need more than single numbers.
MIN_GRADED_SIDE = 5
MIN_GRADED_MINES = 4
MIN_GRADED_PERCENT = 8

_OPENING_CELLS = 9


def check_limits(size: Size, mines: int, logic: Logic | None = None) -> None:
    """Raises InvalidSettings, which names the setting that cannot be met."""
    size.check_mines(mines)
    if logic is not None:
        _check_cells("logic", size, MAX_GRADED_CELLS)
    _check_cells("no_guess", size, DENSITY_LIMITS[-1][0])
    if logic in ("medium", "hard"):
        _check_sides("logic", size, MIN_GRADED_SIDE)
        _check_enough_mines(size, mines)
    if mines:
        _check_sides("no_guess", size, MIN_SIDE)
        _check_narrow(size)
        _check_density(size, mines)


def _check_cells(setting: str, size: Size, most: int) -> None:
    if size.cells > most:
        raise InvalidSettings(
            sentence(
                "{setting} boards have at most {most:,} cells, but {rows}×{cols} has {cells:,}.",
                setting=setting,
                most=most,
                rows=size.rows,
                cols=size.cols,
                cells=size.cells,
            )
        )


def _check_sides(setting: str, size: Size, least: int) -> None:
    if min(size.rows, size.cols) < least:
        raise InvalidSettings(
            sentence(
                "{setting} needs at least {least} rows and columns, not {rows}×{cols}.",
                setting=setting,
                least=least,
                rows=size.rows,
                cols=size.cols,
            )
        )


def _check_narrow(size: Size) -> None:
    if min(size.rows, size.cols) == MIN_SIDE and size.cells > MAX_NARROW_CELLS:
        raise InvalidSettings(
            sentence(
                "{setting} boards with a side of {side} have at most {most} cells,"
                " but {rows}×{cols} has {cells:,}.",
                setting="no_guess",
                side=MIN_SIDE,
                most=MAX_NARROW_CELLS,
                rows=size.rows,
                cols=size.cols,
                cells=size.cells,
            )
        )


def _check_density(size: Size, mines: int) -> None:
    percent = next(percent for cells, percent in DENSITY_LIMITS if size.cells <= cells)
    most = min(size.cells * percent // 100, size.cells - _OPENING_CELLS)
    if mines > most:
        raise InvalidSettings(
            sentence(
                "{setting} allows at most {most:,} mines on a {rows}×{cols} board, not {mines:,}.",
                setting="no_guess",
                most=most,
                rows=size.rows,
                cols=size.cols,
                mines=int(mines),
            )
        )


def _check_enough_mines(size: Size, mines: int) -> None:
    least = max(MIN_GRADED_MINES, math.ceil(size.cells * MIN_GRADED_PERCENT / 100))
    if mines < least:
        raise InvalidSettings(
            sentence(
                "{setting} at this level needs at least {least} mines on a {rows}×{cols} board.",
                setting="logic",
                least=least,
                rows=size.rows,
                cols=size.cols,
            )
        )
