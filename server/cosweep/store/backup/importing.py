"""Adding a backup file's games and days to a store."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import IO

from cosweep.store import Store
from cosweep.store.archive import GameDump
from cosweep.store.backup.file import DayRecord, GameRecord, PageRecord, Record, read_records
from cosweep.store.backup.progress import Progress
from cosweep.store.log import WORLD_LOG, Entry, Position

# Games that go in together share a round trip or a commit.
_GAMES_AT_ONCE = 200
_BYTES_AT_ONCE = 1 << 20
_TRIES = 5

UnusedWorld = Callable[[Store], Awaitable[Position | None]]
"""The last entry of the store's world, if that world may be replaced."""


def verify(file: IO[bytes]) -> int:
    """Read the whole file, and return how many games it holds. Raises `BadFile`."""
    file.seek(0)
    records = read_records(file)
    return sum(isinstance(each, GameRecord) and each.dump.id != WORLD_LOG for each in records)


async def import_store(
    store: Store, file: IO[bytes], progress: Progress, unused_world: UnusedWorld | None = None
) -> None:
    """For a file that has passed `verify`. Each game and day goes in whole or not at all."""

    async def restore(dump: GameDump, pages: Iterable[list[Entry]]) -> None:
        if await store.archive.restore_game(dump, pages):
            progress.games += 1
            progress.entries += dump.last.number - dump.first + 1
        else:
            progress.games_kept += 1

    async def restore_world(dump: GameDump, pages: list[list[Entry]]) -> None:
        for _ in range(_TRIES):  # someone may sit down in the unused world meanwhile
            over = await unused_world(store) if unused_world else None
            progress.world = await store.archive.restore_game(dump, pages, over)
            if progress.world or over is None:
                break
        progress.world_kept = not progress.world

    async def flush() -> None:
        outcomes = await asyncio.gather(
            *(restore(*game) for game in batch.values()), return_exceptions=True
        )
        batch.clear()
        if failure := next(filter(None, outcomes), None):
            raise failure

    file.seek(0)
    records = read_records(file)
    batch: dict[str, tuple[GameDump, list[list[Entry]]]] = {}
    flushed_at = 0
    for record in records:
        if isinstance(record, DayRecord):
            added = await store.archive.restore_day(record.dump)
            progress.days += added
            progress.days_kept += not added
        elif isinstance(record, GameRecord) and record.dump.id == WORLD_LOG:
            await restore_world(record.dump, list(_pages(record.dump, records)))
        elif isinstance(record, GameRecord):  # Any page that comes by is a skipped game's.
            dump, pages = record.dump, _pages(record.dump, records)
            first = next(pages)
            if first[-1].position.number == dump.last.number:
                batch.setdefault(dump.id, (dump, [first]))
            else:
                await restore(dump, itertools.chain([first], pages))
        if len(batch) == _GAMES_AT_ONCE or file.tell() - flushed_at > _BYTES_AT_ONCE:
            await flush()
            flushed_at = file.tell()
    await flush()


def _pages(dump: GameDump, records: Iterator[Record]) -> Iterator[list[Entry]]:
    for record in records:
        assert isinstance(record, PageRecord)
        yield record.entries
        if record.entries[-1].position.number == dump.last.number:
            return
