"""Choosing the screen that suits the terminal, or the lack of one."""

import asyncio
import contextlib
import sys
from contextlib import AbstractAsyncContextManager

from cosweep.terminal import line_mode
from cosweep.terminal.backend import Backend
from cosweep.terminal.session import Session
from cosweep.terminal.styles import on_a_screen


def play(opening: AbstractAsyncContextManager[Backend], *, keys: bool) -> bool:
    """Play until the player leaves, Ctrl-C included. Returns whether the last board was won."""
    session = None
    if keys and not _has_full_screen():
        print("cosweep: --keys needs a terminal, so commands are typed.", file=sys.stderr)
        keys = False

    async def run() -> None:
        nonlocal session
        async with opening as backend:
            again = "Press N to play again." if keys else "Type new to play again."
            session = Session(backend, again=again, keys=keys)
            # Teammates' moves must not run through a half-typed line.
            if keys or (backend.scene().roster and _has_full_screen()):
                from cosweep.terminal.fullscreen import FullScreen  # slow to import

                await FullScreen(session, "keys" if keys else "typed").run()
            else:
                await line_mode.play(session)

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())
    return session is not None and session.won


def watch(opening: AbstractAsyncContextManager[Backend]) -> None:
    async def run() -> None:
        async with opening as backend:
            if _has_full_screen():
                from cosweep.terminal.fullscreen import FullScreen

                await FullScreen(
                    Session(backend, again="Press N to play again.", keys=True), "keys"
                ).run()
            else:
                await line_mode.watch(Session(backend))

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())


def _has_full_screen() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and on_a_screen()
