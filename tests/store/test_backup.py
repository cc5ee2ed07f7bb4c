"""Export and import, as functions. Each test runs from and into Redis and SQLite."""

import asyncio
import io

import pytest

from cosweep.store.backup.file import BadFile
from cosweep.store.backup.importing import verify
from cosweep.store.backup.progress import Progress
from cosweep.store.daily import Day, Result
from cosweep.store.errors import Missing, Unavailable
from cosweep.store.limits import PAGE_BYTES
from tests.support.backups import copy_store, exported
from tests.support.logs import FIRST, extend, read_all
from tests.support.processes import Redis
from tests.support.redises import ask
from tests.support.relay import Relay

DAY = Day("2030-01-31", "expert")
RESTRICTED = ("~cosweep:*", "&cosweep:*", "+@all", "-@dangerous")


@pytest.fixture(scope="module")
def other_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("other")) as redis:
        ask(redis, "ACL", "SETUSER", "ann", "on", ">secret", *RESTRICTED)
        yield redis


@pytest.fixture(params=["redis", "sqlite"])
async def target(request, connect, tmp_path):
    """An empty store. On Redis, it has the documented restricted user."""
    if request.param == "sqlite":
        return await connect(folder=tmp_path / "target")
    redis = request.getfixturevalue("other_redis")
    ask(redis, "FLUSHALL")
    return await connect(f"redis://ann:secret@127.0.0.1:{redis.port}")


async def fill(store, game):
    """A game of several pages that has dropped its start, with all that can hang on it."""
    log = await extend(store, game, FIRST, 5, bytes(PAGE_BYTES // 2))
    await store.log.save_checkpoint(game, log[2].position, b"state", 2)
    for player in (1, 2, 1, 2):
        await store.chat.append(game, f"s{len(await store.chat.read(game))}", player, b"a\nline")
    await store.chat.erase(game, 2)
    await store.lobby.put(game, b"listing", 1, 1_800_000_000_000)
    await store.daily.deal(DAY, b"board", 10**9)
    for name, crew in [("a", "solo"), ("b", "team"), ("struck", "solo")]:
        await store.daily.add(DAY, result := Result(name, crew, 2**47, b"data"))
    await store.daily.strike(DAY, [result])


async def test_all_of_a_store_comes_through_and_goes_out_again(store, target, game):
    await fill(store, game)
    assert await copy_store(store, target) == Progress(games=1, entries=5, days=1)
    assert await read_all(target, game) == await read_all(store, game)
    assert await target.archive.dump_game(game) == await store.archive.dump_game(game)
    days = [(await each.archive.dump_day(DAY))._replace(lifetime_ms=0) for each in (store, target)]
    assert days[0] == days[1]
    assert (len(days[0].results), days[0].struck) == (2, ["struck"])
    assert await target.chat.append(game, "next", 1, b"x") == 5
    assert verify(await exported(target)) == 1


async def test_a_game_keeps_the_time_that_it_had_left(reopen, target, game):
    store = await reopen(expiry_seconds=1000)
    await store.log.create(game, FIRST.stamp, b"x")
    await copy_store(store, target)
    assert 900_000 < (await target.archive.dump_game(game)).lifetime_ms <= 1_000_000


async def test_what_the_store_has_is_never_overwritten(store, target, game):
    await fill(store, game)
    await store.log.create("small", FIRST.stamp, b"x")
    await target.log.create(game, "mine", b"mine")
    await target.daily.deal(DAY, b"mine", 10**9)
    done = await copy_store(store, target)
    assert done == Progress(games=1, entries=1, games_kept=1, days_kept=1)
    assert [entry.data for entry in await read_all(target, game)] == [b"mine"]
    assert await target.lobby.games() == await target.daily.results(DAY, "solo", 9) == []


async def test_an_interrupted_import_shows_no_part_of_a_game_and_can_be_run_again(
    store, target, game
):
    def cut_short():
        yield first_page
        raise Unavailable("The store went away.")

    await fill(store, game)
    first_page = await store.log.read(game, None)
    with pytest.raises(Unavailable):
        await target.archive.restore_game(await store.archive.dump_game(game), cut_short())
    with pytest.raises(Missing):
        await target.log.read(game, None)
    assert (await copy_store(store, target)).games == 1
    assert await read_all(target, game) == await read_all(store, game)


@pytest.mark.parametrize("drops_entries", [False, True])
async def test_a_game_that_changes_during_an_export_is_as_at_one_moment(
    store, target, game, drops_entries
):
    async def read_after_a_change(*arguments):
        del store.log.read
        log = await extend(store, game, before.last, 2)
        keep_from = log[0].position.number if drops_entries else 1
        await store.log.save_checkpoint(game, log[1].position, b"later", keep_from)
        return await store.log.read(*arguments)

    await fill(store, game)
    before = await store.archive.dump_game(game)
    store.log.read = read_after_a_change
    await copy_store(store, target)
    moment = await store.archive.dump_game(game) if drops_entries else before
    assert await target.archive.dump_game(game) == moment


async def test_many_games_come_through_with_the_lobby_in_order(store, target):
    games = [f"g{number}" for number in range(450)]
    await asyncio.gather(*(store.log.create(game, "a", b"x") for game in games))
    await asyncio.gather(*(store.lobby.put(game, b"listing", 1, 1) for game in games))
    assert (await copy_store(store, target)).games == 451
    assert await target.lobby.games() == games[::-1]


async def test_a_deleted_game_leaves_nothing(store, game):
    await fill(store, game)
    await store.archive.delete_game(game)
    assert await store.lobby.games() == [game async for game in store.archive.games()] == []
    with pytest.raises(Missing):
        await store.archive.delete_game(game)


async def test_a_file_that_is_cut_or_altered_anywhere_is_refused(connect, tmp_path, game):
    store = await connect(folder=tmp_path)
    await store.log.create(game, FIRST.stamp, b"x")
    await store.daily.deal(DAY, b"board", 10**9)
    whole = (await exported(store)).getvalue()
    spoiled = [whole + b"x", *(whole[:end] for end in range(len(whole)))]
    for index, byte in enumerate(whole):
        spoiled += [whole[:index] + bytes([byte ^ bit]) + whole[index + 1 :] for bit in (1, 128)]
    for data in spoiled:
        with pytest.raises(BadFile):
            verify(io.BytesIO(data))


async def test_the_time_that_an_upload_takes_is_not_counted_as_silence(
    connect, tmp_path, redis, game
):
    source = await connect(folder=tmp_path)
    await source.log.create(game, FIRST.stamp, opening := bytes(400_000))
    async with Relay(redis) as slow_link:
        slow_link.upload_bytes_per_second = 250_000
        target = await connect(f"{slow_link.url}?socket_timeout=1")
        await copy_store(source, target)
        assert await target.log.read(game, None) == [(FIRST, opening)]
