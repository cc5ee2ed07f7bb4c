"""`cosweep bot`."""

import asyncio
import contextlib
from functools import partial
from typing import Annotated

import typer

from cosweep.bot_loop import PACE_SECONDS
from cosweep.cli.options import Misuse, Name, Url, online
from cosweep.client import join
from cosweep.terminal.bot import Bot

MAX_PACE_SECONDS = 3600


def bot(
    url: Url,
    pace: Annotated[
        float, typer.Option(metavar="S", help="Seconds to rest after each move.")
    ] = PACE_SECONDS,
    guess: Annotated[
        bool, typer.Option("--guess", help="Guess when stuck, even with people in the game.")
    ] = False,
    name: Name = None,
) -> None:
    """Join the live game at URL as a solver teammate, labelled as a bot.

    With people playing it makes only proven moves, and leaves the guesses to them. Alone, it
    guesses too. It stays from round to round, until Ctrl-C.
    """
    if not 0 <= pace <= MAX_PACE_SECONDS:  # an option's own range would let NaN through
        raise Misuse(f"--pace must be 0 to {MAX_PACE_SECONDS} seconds, not {pace:g}.")

    async def play() -> None:
        async with join(url, name=name, bot=True) as client:
            if client.role == "watcher":
                raise typer.TyperException(
                    "That link only watches. Give the bot the invite link, with its #KEY."
                )
            await Bot(client, partial(print, flush=True), pace=pace, guess=guess).run()

    with online(), contextlib.suppress(KeyboardInterrupt):
        asyncio.run(play())
