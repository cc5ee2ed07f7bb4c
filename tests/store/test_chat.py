"""What every chat promises. Each test runs on Redis and on SQLite."""

import asyncio

import pytest

from cosweep.store.chat import Line
from cosweep.store.errors import Missing
from cosweep.store.limits import CHAT_LINES
from tests.support.logs import FIRST
from tests.support.waiting import eventually


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"1\n2\n3\n"], ids=len)
async def test_a_line_comes_back_with_its_id_and_author(store, game, data):
    assert await store.chat.append(game, "a", 7, data) == 1
    assert await store.chat.read(game) == [Line(1, 7, data)]


async def test_a_retried_line_lands_once(store, game):
    ids = [await store.chat.append(game, stamp, 1, b"x") for stamp in "aba"]
    assert (ids, len(await store.chat.read(game))) == ([1, 2, 1], 2)


async def test_only_the_last_lines_are_kept(store, game):
    count = CHAT_LINES + 30
    await asyncio.gather(*(store.chat.append(game, f"s{n}", 1, b"x") for n in range(count)))
    assert [line.id for line in await store.chat.read(game)] == list(range(31, count + 1))


async def test_a_reader_can_ask_for_what_is_new(store, game):
    for stamp in "abc":
        await store.chat.append(game, stamp, 1, stamp.encode())
    assert await store.chat.read(game, after=2) == [Line(3, 1, b"c")]
    assert await store.chat.read(game, after=9) == []


async def test_erased_lines_stay_away_and_keep_their_ids(store, game):
    await store.chat.append(game, "a", 1, b"kept")
    await store.chat.append(game, "b", 2, b"rude")
    await store.chat.erase(game, 2)
    await store.chat.append(game, "b", 2, b"rude")
    await store.chat.append(game, "c", 1, b"next")
    assert await store.chat.read(game) == [Line(1, 1, b"kept"), Line(3, 1, b"next")]


async def test_a_checkpoint_leaves_the_chat_alone(store, game):
    await store.chat.append(game, "a", 1, b"x")
    await store.log.save_checkpoint(game, FIRST, b"state", 1)
    assert await store.chat.read(game) == [Line(1, 1, b"x")]


async def test_a_chat_needs_its_game(store):
    chat = store.chat
    for call in (chat.append("absent", "a", 1, b"x"), chat.erase("absent", 1), chat.read("absent")):
        with pytest.raises(Missing):
            await call


async def test_a_chat_expires_with_its_game(reopen, game):
    async def expired():
        (outcome,) = await asyncio.gather(store.chat.read(game), return_exceptions=True)
        return isinstance(outcome, Missing)

    store = await reopen(expiry_seconds=1)
    await store.log.create(game, FIRST.stamp, b"x")
    await store.chat.append(game, "a", 1, b"x")
    await eventually(expired)
    await store.log.create(game, FIRST.stamp, b"x")
    assert await store.chat.read(game) == []
