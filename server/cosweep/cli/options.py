"""Options and arguments that several subcommands share."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cosweep.core.minefield import Minefield
from cosweep.core.placement import MAX_SEED
from cosweep.game.presets import Logic
from cosweep.terminal.coordinates import BadInput

Url = Annotated[str, typer.Argument(metavar="URL", help="The game's link.")]
Name = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="The name that teammates see.")
]
Level = Annotated[
    str | None,
    typer.Option(
        "-d", "--difficulty", metavar="NAME", help="beginner (the default), intermediate or expert."
    ),
]
LogicLevel = Annotated[
    Logic | None,
    typer.Option(help="No guessing, with this much reasoning: one number, two, or any."),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", min=0, max=MAX_SEED, help="Make the mines repeatable.")
]
Board = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Use this layout: a text grid, CSV, MBF or RAWVF."),
]


class Misuse(typer.TyperException):
    """Options that make no sense together."""

    exit_code = 2


@contextlib.contextmanager
def blaming(option: str) -> Iterator[None]:
    try:
        yield
    except BadInput as fault:
        raise Misuse(f"{option}: {fault}") from None


@contextlib.contextmanager
def online() -> Iterator[None]:
    """A game that cannot be joined, or is gone for good, ends the command with one line."""
    from cosweep.client import ClientError  # offline games load no network code

    try:
        yield
    except ClientError as error:
        raise typer.TyperException(str(error)) from None


def read_layout(path: Path) -> Minefield:
    from cosweep.formats import load_board

    board = load_board(path)
    if board.title is not None:
        print(f'cosweep: skipped the first line as a title: "{board.title}"', file=sys.stderr)
    for warning in board.warnings:
        print(f"cosweep: {warning}", file=sys.stderr)
    return board.minefield
