"""`cosweep import`."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, Annotated

import typer

from cosweep.cli.options import Misuse
from cosweep.cli.progress import showing
from cosweep.cli.stores import Data, RedisUrl, count, with_store
from cosweep.live.world.journal import unused_world
from cosweep.store.backup.file import BadFile, read_head
from cosweep.store.backup.importing import import_store, verify
from cosweep.store.backup.progress import Progress


def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="An export; - for a pipe.")],
    redis_url: RedisUrl = None,
    data: Data = None,
) -> None:
    """Add the games, daily boards and world of an export that the store lacks.

    Nothing is overwritten but a world in which nobody has moved, so an import that was interrupted
    can be run again.
    """
    done = Progress()
    try:
        with _seekable(file) as source:
            with showing(lambda: "Checking the file."):
                total = verify(source)
            with showing(
                lambda: f"Importing: {done.games + done.games_kept:,} of {total:,} games."
            ):
                work = partial(import_store, file=source, progress=done, unused_world=unused_world)
                with_store(redis_url, data, work, importing=True)
    except BadFile as fault:
        raise typer.TyperException(f"{fault} Nothing was imported.") from None
    summary = f"Imported {count(done.games, 'game')} and {count(done.days, 'daily board')}."
    if done.games_kept or done.days_kept:
        kept = f"{count(done.games_kept, 'game')} and {count(done.days_kept, 'daily board')}"
        summary += f" The store had {kept} already."
    if done.world:
        summary += " The world was imported too."
    elif done.world_kept:
        summary += (
            " It kept the store's world; `cosweep world reset` would make room for the file's."
        )
    print(summary, file=sys.stderr)


@contextlib.contextmanager
def _seekable(name: str) -> Iterator[IO[bytes]]:
    """The file is read twice, first to check it. So a pipe is copied to a temporary file."""
    with contextlib.ExitStack() as stack:
        if name == "-" and sys.stdin.isatty():
            raise Misuse("Name a file, or send an export down a pipe.")
        try:
            source = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
        except OSError as error:
            raise typer.TyperException(f"Cannot read {name}: {error.strerror}.") from None
        if source.seekable():
            yield source
        else:
            copy = stack.enter_context(tempfile.TemporaryFile())
            copy.write(read_head(source))
            with showing(lambda: f"Reading: {copy.tell() / 1e6:,.0f} MB so far."):
                shutil.copyfileobj(source, copy)
            yield copy
