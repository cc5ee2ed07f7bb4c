"""`cosweep export`."""

import contextlib
import os
import signal
import stat
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated

import typer

from cosweep.cli.options import Misuse
from cosweep.cli.progress import showing
from cosweep.cli.stores import Data, RedisUrl, count, with_store
from cosweep.store.backup.exporting import export_store
from cosweep.store.backup.file import BadFile, GameRecord, read_records
from cosweep.store.backup.progress import Progress
from cosweep.store.log import WORLD_LOG

_SQLITE_HEAD = b"SQLite format 3\0"


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to write; - for a pipe.")],
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that holds games, even by one of none.")
    ] = False,
    redis_url: RedisUrl = None,
    data: Data = None,
) -> None:
    """Write all games, chats, daily boards and tables, and the world, to one file.

    It holds keys and mines, so only its owner may read it.
    """
    done = Progress()
    with (
        _standard_output() if file == "-" else _private_file(Path(file)) as output,
        showing(lambda: f"Exporting: {count(done.games, 'game')} so far."),
    ):
        with_store(redis_url, data, lambda store: export_store(store, output, done))
        if not (done.games or force or file == "-") and _would_lose(Path(file), done):
            raise typer.TyperException(
                f"The store has no games, so {file}, which holds some, was kept. "
                "Check --redis-url and --data, or add --force to replace it."
            )
    summary = f"Exported {count(done.games, 'game')} and {count(done.days, 'daily board')}."
    if done.world:
        summary += " The world was exported too."
    print(summary, file=sys.stderr)


@contextlib.contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise Misuse("An export is not text. Name a file, or send it down a pipe.")
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode) and hasattr(os, "fchmod"):
        with contextlib.suppress(PermissionError):  # The shell made it, with its own umask.
            os.fchmod(sys.stdout.fileno(), 0o600)
    yield sys.stdout.buffer


@contextlib.contextmanager
def _private_file(path: Path) -> Iterator[IO[bytes]]:
    """An earlier export at `path` is replaced only by a whole one."""
    if path.is_dir():
        raise Misuse(f"{path} is a folder. Name a file, such as {path / 'games.export'}.")
    if path.exists() and not path.is_file():  # such as a named pipe
        with path.open("wb") as output:
            yield output
        return
    if _is_database(path):
        raise Misuse(f"{path} is a database, which the export would replace. Name another file.")
    path = path.resolve()
    try:
        descriptor, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    except OSError as error:
        raise typer.TyperException(f"Cannot write in {path.parent}: {error.strerror}.") from None
    try:
        with _exiting_on_sigterm(), os.fdopen(descriptor, "wb") as output:
            yield output
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _would_lose(path: Path, done: Progress) -> bool:
    """Whether the file holds a game, or a world where this export has none."""
    if not path.is_file():
        return False
    with contextlib.suppress(BadFile), path.open("rb") as file:
        ids = (each.dump.id for each in read_records(file) if isinstance(each, GameRecord))
        return any(id != WORLD_LOG or not done.world for id in ids)
    return False


def _is_database(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(len(_SQLITE_HEAD)) == _SQLITE_HEAD
    return False


@contextlib.contextmanager
def _exiting_on_sigterm() -> Iterator[None]:
    """A scheduler ends a slow job this way, and by default nothing would be tidied up."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, before)
        yield
