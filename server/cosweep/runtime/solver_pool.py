"""A process pool for the solver, so that no game waits while another's board is worked out."""

import asyncio
import functools
import importlib
import math
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from typing import ParamSpec, TypeVar

from cosweep.core.errors import RateLimited
from cosweep.runtime.limits import Limits
from cosweep.runtime.pools import Pool, Slots

BUDGET_SECONDS = 60.0

P = ParamSpec("P")
T = TypeVar("T")


class SolverPool:
    """Runs solver jobs in child processes, which start on first use.

    An address's jobs take turns, and always leave one process to everyone else.
    """

    def __init__(self, limits: Limits) -> None:
        self._size = min(max(os.cpu_count() or 1, 2), 4)
        self._pool: ProcessPoolExecutor | None = None
        jobs = Pool(limits.solver_jobs, limits.address_solver_jobs, "jobs waiting for the solver")
        share = self._size - (limits.address_solver_jobs < math.inf)
        self._slots = Slots(self._size, share, jobs, BUDGET_SECONDS)

    def check_room(self, address: str) -> None:
        """Raises `RateLimited` if a job for this address would be refused."""
        self._slots.queue.check(address)

    def warm_up(self) -> None:
        self._started()

    async def run(self, address: str, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises what the job raises, or `RateLimited` if it cannot be done in time.

        Cancelling drops a job that waits. One that runs keeps its address's turn until it ends.
        """
        loop, pool = asyncio.get_running_loop(), None
        try:
            with await self._slots.acquire(address) as turn:
                pool = self._started()
                running = loop.run_in_executor(pool, functools.partial(job, *args, **kwargs))
                turn.callback(loop.call_later(BUDGET_SECONDS, self._end, pool).cancel)
                running.add_done_callback(functools.partial(_finish, turn.pop_all()))
            await asyncio.wait([running])
            return running.result()
        except BrokenProcessPool:
            self._end(pool)
            raise RateLimited("The solver did not finish. Try again in a moment.") from None

    def close(self) -> None:
        """End the processes, even in the middle of a job."""
        if self._pool is not None:
            # Python offers no public way to do this before 3.14.
            for process in list((self._pool._processes or {}).values()):
                process.kill()
            # Before 3.11.5, `shutdown` waits for ever to send a large job that nobody now reads.
            self._pool._call_queue._reader.close()  # type: ignore[attr-defined]
            self._pool.shutdown()
            self._pool = None

    def _end(self, pool: ProcessPoolExecutor | None) -> None:
        if pool is self._pool:
            self.close()

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._size, context, initializer=_set_up_worker)
            # Two, so that a second address does not wait for a process to start.
            for _ in range(2):
                self._pool.submit(int)
        return self._pool


def _finish(turn: ExitStack, running: asyncio.Future[T]) -> None:
    turn.close()
    if not running.cancelled():
        running.exception()  # its asker may have left, and asyncio would log it as overlooked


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
