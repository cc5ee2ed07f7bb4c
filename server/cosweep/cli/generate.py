"""`cosweep generate`."""

import sys
from typing import Annotated

import typer

from cosweep.cli.options import Level, LogicLevel, Misuse, Seed, blaming
from cosweep.core.errors import InvalidSettings
from cosweep.core.geometry import Size
from cosweep.formats import write_grid
from cosweep.game.presets import PRESETS
from cosweep.terminal.commands import parse_difficulty
from cosweep.terminal.coordinates import pair_label, parse_pair
from cosweep.terminal.offline import placement_for


def generate(
    difficulty: Level = None,
    rows: Annotated[int | None, typer.Option(metavar="R", help="A custom board's rows.")] = None,
    cols: Annotated[int | None, typer.Option(metavar="C", help="Its columns.")] = None,
    mines: Annotated[int | None, typer.Option(metavar="M", help="Its mines.")] = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="A board that logic alone clears from the start.")
    ] = False,
    start: Annotated[
        str | None, typer.Option(metavar="ROW,COL", help="The first cell, counted from 1.")
    ] = None,
    seed: Seed = None,
    logic: LogicLevel = None,
) -> None:
    """Print a board as a text grid: * for a mine and . for a safe cell.

    The start is safe, and so are its neighbours where there is room. Without --start any cell may
    be a mine, except that a no-guess board starts in the middle.
    """
    no_guess = no_guess or logic is not None
    protected = no_guess or start is not None
    placement = placement_for(seed, no_guess=no_guess, logic=logic)
    try:
        size, count = _board(difficulty, rows, cols, mines)
        with blaming("--start"):
            first = size.centre if start is None else parse_pair(start, size)
        minefield = placement.lay(size, count, first, "opening" if protected else "any")
    except InvalidSettings as fault:
        raise Misuse(str(fault)) from None
    print(write_grid(minefield), end="", flush=True)
    if no_guess and start is None:
        print(f"cosweep: this board needs no guess from {pair_label(first)}.", file=sys.stderr)


def _board(
    difficulty: str | None, rows: int | None, cols: int | None, mines: int | None
) -> tuple[Size, int]:
    if rows is None and cols is None and mines is None:
        with blaming("--difficulty"):
            preset = PRESETS["beginner" if difficulty is None else parse_difficulty(difficulty)]
        return Size(preset.rows, preset.cols), preset.mines
    if difficulty is not None:
        raise Misuse("Give a difficulty, or --rows, --cols and --mines, but not both.")
    if rows is None or cols is None or mines is None:
        absent = "--rows" if rows is None else "--cols" if cols is None else "--mines"
        raise Misuse(f"{absent} is missing: a custom board has --rows, --cols and --mines.")
    size = Size(rows, cols)
    size.check_mines(mines)
    return size, mines
