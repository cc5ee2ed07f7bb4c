"""What every store promises of memos. Each test runs on Redis and on SQLite."""

import pytest

from cosweep.store.errors import Missing


async def test_a_memo_stays_until_it_is_replaced_or_emptied(store, game):
    await store.memos.update(game, {"a": b"1", "b": b"\x00\n", "c": b"3"})
    expected = {"a": b"new", "b": b"\x00\n"}
    assert await store.memos.update(game, {"a": b"new", "c": b""}) == expected
    assert await store.memos.read(game) == expected


async def test_only_a_game_that_exists_has_memos(store):
    with pytest.raises(Missing):
        await store.memos.update("nowhere", {"a": b"1"})
