"""What every log promises. Each test runs on Redis and on SQLite."""

import asyncio

import pytest

from cosweep.store.errors import Diverged, Missing, Unavailable
from cosweep.store.limits import PAGE_BYTES, PAGE_ENTRIES
from cosweep.store.log import Entry, Position
from tests.support.logs import FIRST, RecordingListener, extend, read_all
from tests.support.waiting import eventually

OPENING = Entry(FIRST, b"opening")


async def is_missing(store, game):
    try:
        await store.log.read(game, None)
    except Missing:
        return True
    return False


CALLS = {
    "append": lambda store, game, position: store.log.append(game, position, "new", b"x"),
    "read": lambda store, game, position: store.log.read(game, position),
    "save_checkpoint": lambda store, game, position: store.log.save_checkpoint(
        game, position, b"x", 2
    ),
    "read_range": lambda store, game, _: store.log.read_range(game, 1, 9),
    "load_checkpoint": lambda store, game, _: store.log.load_checkpoint(game),
}


async def test_a_new_log_holds_its_first_entry(store, game):
    assert await store.log.read(game, None) == [OPENING]
    assert await store.log.read(game, FIRST) == []


async def test_creating_again_lands_once(store, game):
    await store.log.create(game, FIRST.stamp, OPENING.data)
    assert await store.log.read(game, None) == [OPENING]


async def test_creating_never_replaces_another_game(store, game):
    with pytest.raises(Diverged):
        await store.log.create(game, "other", b"other")
    assert await store.log.read(game, None) == [OPENING]


@pytest.mark.parametrize("call", CALLS)
async def test_only_creation_brings_a_game_into_being(store, call):
    with pytest.raises(Missing):
        await CALLS[call](store, "absent", FIRST)
    assert await is_missing(store, "absent")


@pytest.mark.parametrize("call", ["append", "read", "save_checkpoint"])
@pytest.mark.parametrize(
    "position", [Position(2, "lost"), Position(3, "lost")], ids=["another", "none"]
)
async def test_a_caller_whose_entry_the_log_lacks_changes_nothing(store, game, call, position):
    log = [OPENING, *await extend(store, game, FIRST, 1)]
    with pytest.raises(Diverged):
        await CALLS[call](store, game, position)
    assert await store.log.read(game, None) == log
    assert await store.log.load_checkpoint(game) is None


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"\r\n$-1\r\n", b"missing"], ids=len)
async def test_any_bytes_come_back_unchanged(store, game, data):
    assert await store.log.append(game, FIRST, "a", data) == [Entry(Position(2, "a"), data)]
    assert await store.log.read(game, FIRST) == [Entry(Position(2, "a"), data)]


async def test_an_append_returns_what_its_writer_missed(store, game):
    missed = await extend(store, game, FIRST, 3)
    assert await store.log.append(game, FIRST, "a", b"x") == [
        *missed,
        Entry(Position(5, "a"), b"x"),
    ]


async def test_a_repeated_append_lands_once_though_others_wrote_around_it(store, game):
    await extend(store, game, FIRST, 2)
    first_try = await store.log.append(game, FIRST, "a/1", b"x")
    await extend(store, game, first_try[-1].position, 2)
    assert await store.log.append(game, FIRST, "a/2", b"x") == first_try
    assert len(await store.log.read(game, None)) == 6


async def test_concurrent_appends_get_numbers_without_gaps(store, game):
    pages = await asyncio.gather(
        *(store.log.append(game, FIRST, f"w{n}", b"x") for n in range(100))
    )
    log = await store.log.read(game, FIRST)
    assert [entry.position.number for entry in log] == list(range(2, 102))
    assert sorted(page[-1] for page in pages) == log


async def test_a_writer_over_a_page_behind_must_catch_up_before_it_lands(store, game):
    missed = await extend(store, game, FIRST, PAGE_ENTRIES + 1)
    page = await store.log.append(game, FIRST, "a", b"x")
    assert page == missed[:PAGE_ENTRIES]
    rest = await store.log.append(game, page[-1].position, "a", b"x")
    assert rest == [missed[-1], Entry(Position(PAGE_ENTRIES + 3, "a"), b"x")]
    assert await read_all(store, game) == [OPENING, *page, *rest]


async def test_a_page_ends_with_the_entry_that_fills_it(store, game):
    large = await extend(store, game, FIRST, 3, bytes(PAGE_BYTES // 2))
    assert await store.log.read(game, FIRST) == large[:2]
    assert await store.log.read(game, large[1].position) == large[2:]


async def test_an_entry_larger_than_a_page_is_still_read(store, game):
    huge = await extend(store, game, FIRST, 1, bytes(3 * PAGE_BYTES))
    assert await store.log.read(game, FIRST) == huge


@pytest.mark.parametrize(
    ("first", "last", "numbers"),
    [(2, 4, [2, 3, 4]), (3, 3, [3]), (0, 1, [1]), (4, 99, [4, 5]), (4, 2, []), (9, 99, [])],
)
async def test_a_range_includes_both_ends(store, game, first, last, numbers):
    await extend(store, game, FIRST, 4)
    assert [
        entry.position.number for entry in await store.log.read_range(game, first, last)
    ] == numbers


async def test_a_checkpoint_comes_back_with_its_mark(store, game):
    log = await extend(store, game, FIRST, 3)
    await store.log.save_checkpoint(game, log[1].position, b"state", 1)
    assert await store.log.load_checkpoint(game) == Entry(log[1].position, b"state")
    assert await store.log.read(game, None) == [OPENING, *log]


async def test_an_earlier_checkpoint_does_not_replace_a_later_one(store, game):
    log = await extend(store, game, FIRST, 2)
    await store.log.save_checkpoint(game, log[1].position, b"later", 1)
    await store.log.save_checkpoint(game, log[0].position, b"earlier", 1)
    assert await store.log.load_checkpoint(game) == Entry(log[1].position, b"later")


@pytest.mark.parametrize(("keep_from", "kept"), [(3, [3, 4, 5]), (99, [4, 5])])
async def test_a_checkpoint_drops_old_entries_but_never_its_own(store, game, keep_from, kept):
    log = await extend(store, game, FIRST, 4)
    await store.log.save_checkpoint(game, log[2].position, b"state", keep_from)
    assert [entry.position.number for entry in await store.log.read(game, None)] == kept
    with pytest.raises(Diverged):
        await store.log.read(game, FIRST)


async def test_everything_outlasts_the_process(store, reopen, game):
    log = await extend(store, game, FIRST, 2)
    await store.log.save_checkpoint(game, log[0].position, b"state", 1)
    await store.lobby.put(game, b"listing", 1, 1)
    await store.close()
    store = await reopen()
    assert await store.log.read(game, FIRST) == log
    assert await store.log.load_checkpoint(game) == Entry(log[0].position, b"state")
    assert await store.lobby.listings([game]) == {game: b"listing"}


async def test_a_closed_store_is_unavailable(store):
    await store.ping()
    await store.close()
    with pytest.raises(Unavailable):
        await store.ping()


async def test_a_cancelled_call_does_not_take_another_calls_answer(store, game):
    abandoned = asyncio.create_task(store.log.load_checkpoint(game))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await store.log.read(game, None) == [OPENING]


async def test_a_new_listener_is_told_to_read_the_log(store, game):
    await store.bus.subscribe(game, listener := RecordingListener())
    assert listener.gaps == 1


async def test_a_game_expires_with_its_checkpoint_and_listing(reopen, game):
    store = await reopen(expiry_seconds=1)
    await asyncio.gather(  # Sent together, so that even a slow machine is in time.
        store.log.create(game, FIRST.stamp, b"x"),
        store.lobby.put(game, b"listing", 1, 1),
        store.log.save_checkpoint(game, FIRST, b"state", 1),
    )
    await eventually(lambda: is_missing(store, game))
    assert await store.lobby.listings([game]) == {}
    with pytest.raises(Missing):
        await store.log.append(game, FIRST, "late", b"x")
    await store.log.create(game, FIRST.stamp, b"x")
    assert await store.log.load_checkpoint(game) is None


async def test_an_append_sets_the_expiry_anew(store, reopen, game):
    await store.log.create("untouched", FIRST.stamp, b"x")
    await store.close()
    store = await reopen(expiry_seconds=1)
    await store.log.append(game, FIRST, "a", b"x")
    await eventually(lambda: is_missing(store, game))
    assert not await is_missing(store, "untouched")
