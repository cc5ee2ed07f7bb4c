"""`cosweep play`."""

from contextlib import nullcontext
from typing import Annotated

import typer

from cosweep.cli.options import (
    Board,
    Level,
    LogicLevel,
    Misuse,
    Name,
    Seed,
    blaming,
    online,
    read_layout,
)
from cosweep.game.presets import PRESETS, Difficulty
from cosweep.terminal import help_text, start
from cosweep.terminal.commands import parse_difficulty
from cosweep.terminal.offline import OfflineBackend


def play(
    url: Annotated[
        str | None, typer.Argument(metavar="URL", help="A live game's link, to join it.")
    ] = None,
    difficulty: Level = None,
    beginner: Annotated[bool, typer.Option("-b", help="Beginner: 9x9, 10 mines.")] = False,
    intermediate: Annotated[
        bool, typer.Option("-i", help="Intermediate: 16x16, 40 mines.")
    ] = False,
    expert: Annotated[bool, typer.Option("-e", help="Expert: 30x16, 99 mines.")] = False,
    keys: Annotated[
        bool, typer.Option("-k", "--keys", help="Play with the arrow keys, not typed commands.")
    ] = False,
    seed: Seed = None,
    board: Board = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Deal boards that logic alone can clear.")
    ] = False,
    logic: LogicLevel = None,
    name: Name = None,
) -> None:
    preset = _preset(difficulty, (beginner, intermediate, expert))
    if url is not None:
        if preset or board or no_guess or logic or seed is not None:
            raise Misuse(
                "A live game has its own board: drop the URL, or the difficulty, --seed,"
                " --board, --no-guess and --logic."
            )
        from cosweep.terminal.online import connect

        with online():
            won = start.play(connect(url, name, play=True), keys=keys)
    else:
        if board and (preset or no_guess or logic):
            other = "a difficulty" if preset else "--no-guess" if no_guess else "--logic"
            raise Misuse(f"--board fixes the size and the mines, so it cannot go with {other}.")
        first = read_layout(board) if board else preset or "beginner"
        won = start.play(
            nullcontext(OfflineBackend(first, seed=seed, no_guess=no_guess, logic=logic)), keys=keys
        )
    raise typer.Exit(0 if won else 1)


# A paragraph that starts with \b keeps its line breaks.
play.__doc__ = "\n\n\b\n".join(
    (
        "Play Minesweeper in the terminal: alone and offline, or in the live game at URL."
        " The exit code is 0 if the last board was won, and 1 otherwise.",
        help_text.COMMANDS,
        help_text.KEYS,
        help_text.LIVE_COMMANDS,
        help_text.LEGEND,
    )
)


def _preset(name: str | None, shorthands: tuple[bool, ...]) -> Difficulty | None:
    chosen = [preset for preset, given in zip(PRESETS, shorthands, strict=True) if given]
    if name is not None:
        with blaming("--difficulty"):
            chosen.append(parse_difficulty(name))
    if len(set(chosen)) > 1:
        raise Misuse(f"Choose one difficulty, not {' and '.join(dict.fromkeys(chosen))}.")
    return chosen[0] if chosen else None
