"""A process pool for the solver, so that no game waits while another's board is worked out."""

import asyncio
import functools
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from cosweep.core.errors import RateLimited

MAX_JOBS = 32
BUDGET_SECONDS = 60.0

P = ParamSpec("P")
T = TypeVar("T")


class SolverPool:
    """Runs solver jobs in child processes, which start on first use."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    def check_room(self) -> None:
        if self._jobs >= MAX_JOBS:
            raise RateLimited("The solver is busy with other games. Try again in a moment.")

    def warm_up(self) -> None:
        if self._pool is None:
            self._started().submit(int)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises what the job raises, or `RateLimited` if it cannot be done in time."""
        self.check_room()
        self._jobs += 1
        pool = self._started()
        try:
            async with asyncio.timeout(BUDGET_SECONDS):
                call = functools.partial(job, *args, **kwargs)
                return await asyncio.get_running_loop().run_in_executor(pool, call)
        except (TimeoutError, BrokenProcessPool):
            if pool is self._pool:
                self.close()
            raise RateLimited("The solver did not finish. Try again in a moment.") from None
        finally:
            self._jobs -= 1

    def close(self) -> None:
        """End the processes, even in the middle of a job."""
        if self._pool is not None:
            # Python offers no public way to do this before 3.14.
            for process in list((self._pool._processes or {}).values()):
                process.kill()
            self._pool.shutdown()
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            size = min(max(os.cpu_count() or 1, 2), 4)
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(size, context, initializer=_set_up_worker)
        return self._pool


def end_with_parent() -> None:
    """In a child process: leave no orphan behind when the parent is killed."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent is not None:
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def _set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(5)
    importlib.import_module("cosweep.solver")
