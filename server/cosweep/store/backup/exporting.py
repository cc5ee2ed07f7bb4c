"""Writing a store to a backup file, while servers may be changing it."""

import asyncio
import contextlib
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from cosweep.store import Store
from cosweep.store.archive import GameDump
from cosweep.store.backup.file import DayRecord, GameRecord, PageRecord, Writer, pack
from cosweep.store.backup.progress import Progress
from cosweep.store.errors import Diverged, Missing, Unavailable
from cosweep.store.limits import PAGE_BYTES
from cosweep.store.log import WORLD_LOG, Position
from cosweep.store.retry import with_retry

_GAMES_AT_ONCE = 16
_TRIES = 20


async def export_store(store: Store, file: IO[bytes], progress: Progress) -> None:
    # The world comes first, since the file's first line depends on whether there is one.
    with SpooledTemporaryFile(PAGE_BYTES) as spool:
        with contextlib.suppress(Missing):
            await _copy_game(store, WORLD_LOG, spool)
            progress.world = True
        writer = Writer(file, has_world=progress.world)
        if progress.world:
            _unspool(spool, writer)
    batch: list[str] = []
    async for game in store.archive.games():
        batch.append(game)
        if len(batch) == _GAMES_AT_ONCE:
            await _export_games(store, batch, writer, progress)
            batch = []
    await _export_games(store, batch, writer, progress)
    async for day in store.archive.days():
        with contextlib.suppress(Missing):
            writer.write(pack(DayRecord(await with_retry(partial(store.archive.dump_day, day)))))
            progress.days += 1
    writer.finish()


async def _export_games(store: Store, games: list[str], writer: Writer, progress: Progress) -> None:
    """Each game waits in a spool until it is whole, since a pipe can take nothing back."""
    with contextlib.ExitStack() as stack:
        spools = [stack.enter_context(SpooledTemporaryFile(PAGE_BYTES)) for _ in games]
        copies = map(partial(_copy_game, store), games, spools)
        counts = await asyncio.gather(*copies, return_exceptions=True)
        for spool, count in zip(spools, counts, strict=True):
            if isinstance(count, Missing):
                continue
            if isinstance(count, BaseException):
                raise count
            _unspool(spool, writer)
            progress.games += 1
            progress.entries += count


def _unspool(spool: IO[bytes], writer: Writer) -> None:
    spool.seek(0)
    while packed := spool.read(PAGE_BYTES):
        writer.write(packed)


async def _copy_game(store: Store, game: str, spool: IO[bytes]) -> int:
    """Returns how many entries it has."""
    for _ in range(_TRIES):
        dump = await with_retry(partial(store.archive.dump_game, game))
        spool.seek(0)
        spool.truncate()
        spool.write(pack(GameRecord(dump)))
        with contextlib.suppress(Diverged):
            await _copy_entries(store, dump, spool)
            return dump.last.number - dump.first + 1
    raise Unavailable(f"Game {game[:6]} drops its old rounds faster than they can be read.")


async def _copy_entries(store: Store, dump: GameDump, spool: IO[bytes]) -> None:
    """Raises `Diverged` if the log has dropped or lost any of them since the dump."""
    after: Position | None = None
    while after != dump.last:
        due = after.number + 1 if after else dump.first
        page = await with_retry(partial(store.log.read, dump.id, after))
        del page[dump.last.number - due + 1 :]
        if not page or page[0].position.number != due:
            raise Diverged(dump.id)
        spool.write(pack(PageRecord(page)))
        after = page[-1].position
