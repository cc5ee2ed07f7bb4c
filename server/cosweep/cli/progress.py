"""Telling how far a long command has come, on standard error."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

_SECONDS_ON_A_TERMINAL = 0.2
_SECONDS_IN_A_LOG = 2.0
_CLEAR_LINE = "\r\x1b[K"


@contextlib.contextmanager
def showing(line: Callable[[], str]) -> Iterator[None]:
    """A terminal has one line that is redrawn. A log gets a line every few seconds."""
    on_terminal, done = sys.stderr.isatty(), threading.Event()

    def show() -> None:
        while not done.wait(_SECONDS_ON_A_TERMINAL if on_terminal else _SECONDS_IN_A_LOG):
            sys.stderr.write(_CLEAR_LINE + line() if on_terminal else line() + "\n")
            sys.stderr.flush()

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        if on_terminal:
            sys.stderr.write(_CLEAR_LINE)
