"""Ctrl-C and its kin during a load test, which still owes its reports."""

import contextlib
import signal
from collections.abc import Callable, Iterator

_SIGNALS = [sig for sig in signal.Signals if sig.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Interrupt:
    """Outside `aborting`, a signal is only noted, so cleaning up and reporting are never cut."""

    def __init__(self) -> None:
        self.requested = False
        self._aborting = False
        self._stop_gently: Callable[[], None] | None = None

    @contextlib.contextmanager
    def listening(self) -> Iterator["Interrupt"]:
        # One that is ignored already, as under `nohup`, stays so.
        heeded = [sig for sig in _SIGNALS if signal.getsignal(sig) != signal.SIG_IGN]
        before = {sig: signal.signal(sig, self._on_signal) for sig in heeded}
        try:
            yield self
        finally:
            for sig, handler in before.items():
                signal.signal(sig, handler)

    @contextlib.contextmanager
    def aborting(self) -> Iterator[None]:
        """A signal ends the block at once, and the code after it goes on."""
        self._aborting = True
        try:
            yield
        except KeyboardInterrupt:
            self.requested = True
        finally:
            self._aborting, self._stop_gently = False, None

    def first_call(self, stop_gently: Callable[[], None]) -> None:
        """For the rest of the block, the first signal calls this, and only a second aborts."""
        self._stop_gently = stop_gently

    def _on_signal(self, *_: object) -> None:
        first, self.requested = not self.requested, True
        if first and self._stop_gently:
            self._stop_gently()
        elif self._aborting:
            self._aborting = False
            raise KeyboardInterrupt
