"""One thread owns the file. Writes that arrive during a commit share the next one."""

import asyncio
import contextlib
import sqlite3
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from cosweep.store.errors import OutOfSpace, StoreError, Unavailable
from cosweep.store.sqlite.file import open_file

T = TypeVar("T")

PATIENCE_SECONDS = 4.0
_MAX_WAITING = 50_000


class _Job(NamedTuple):
    work: Callable[[], Any]
    writes: bool
    done: asyncio.Future[Any]


class Worker:
    def __init__(self, thread: ThreadPoolExecutor, db: sqlite3.Connection) -> None:
        self.db = db
        self._thread = thread
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        try:
            return cls(thread, await asyncio.wrap_future(thread.submit(open_file, path)))
        except BaseException:
            thread.shutdown(wait=False)
            raise

    async def read(self, work: Callable[[], T]) -> T:
        return await self._run(work, writes=False)

    async def write(self, work: Callable[[], T]) -> T:
        """Returns once the work is on the disk."""
        return await self._run(work, writes=True)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._draining:
            await self._draining
        await self._loop.run_in_executor(self._thread, self.db.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T], *, writes: bool) -> T:
        if self._closed:
            raise Unavailable("The store is closed.")
        if len(self._waiting) >= _MAX_WAITING:
            raise Unavailable("Too many calls are waiting for the disk.")
        done: asyncio.Future[T] = self._loop.create_future()
        self._waiting.append(_Job(work, writes, done))
        if self._draining is None:
            self._draining = self._loop.create_task(self._drain())
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await done
        except TimeoutError:
            raise Unavailable("The disk does not answer.") from None

    async def _drain(self) -> None:
        while jobs := [job for job in self._waiting if not job.done.cancelled()]:
            self._waiting = []
            for job, outcome in await self._loop.run_in_executor(self._thread, self._work, jobs):
                if job.done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    job.done.set_exception(outcome)
                else:
                    job.done.set_result(outcome)
        self._waiting = []
        self._draining = None

    def _work(self, jobs: list[_Job]) -> list[tuple[_Job, Any]]:
        # Reads come after the commit, so they never see what a full disk then takes back.
        writes = [job for job in jobs if job.writes]
        outcomes = list(zip(writes, self._commit(writes), strict=True)) if writes else []
        return outcomes + [(job, self._read(job)) for job in jobs if not job.writes]

    def _read(self, job: _Job) -> Any:
        """In a transaction of its own, so that another process cannot change what it half read."""
        try:
            with self.db:
                self.db.execute("BEGIN")
                return job.work()
        except Exception as error:
            return _explained(error)

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        outcomes = []
        try:
            self.db.execute("BEGIN IMMEDIATE")
            for job in jobs:
                try:
                    outcomes.append(job.work())
                except StoreError as refusal:
                    outcomes.append(refusal)
            self.db.execute("COMMIT")
        except Exception as error:
            with contextlib.suppress(sqlite3.Error):
                self.db.rollback()
            return [_explained(error) for _ in jobs]
        return outcomes


def _explained(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.Error):
        return error
    full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return (OutOfSpace if full else Unavailable)(f"SQLite failed: {error}.")


class Tables:
    """Base of a class whose methods are SQL, marked `@reads` or `@writes` to make them async."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.db = worker.db


S = TypeVar("S", bound=Tables)
P = ParamSpec("P")


def reads(
    method: Callable[Concatenate[S, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    async def call(tables: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await tables.worker.read(lambda: method(tables, *args, **kwargs))

    return call


def writes(
    method: Callable[Concatenate[S, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """The method must check before it writes: a `StoreError` rolls nothing back."""

    async def call(tables: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await tables.worker.write(lambda: method(tables, *args, **kwargs))

    return call
