"""What every store promises of daily boards. Each test runs on Redis and on SQLite."""

import asyncio

import pytest

from cosweep.store.daily import Day, Result, Share
from cosweep.store.errors import Missing
from cosweep.store.limits import DAILY_RESULTS
from tests.support.waiting import eventually

DAY = Day("2030-01-31", "expert")


@pytest.fixture
async def daily(store):
    await store.daily.deal(DAY, b"board", 10**9)
    return store.daily


async def test_the_first_board_of_a_day_stays(daily):
    assert await daily.deal(DAY, b"another", 10**9) == await daily.board(DAY) == b"board"
    assert await daily.board(DAY._replace(difficulty="beginner")) is None


async def test_each_crew_has_its_table_with_the_lowest_score_first(daily):
    slow, fast = Result("a", "solo", 2**52 + 1, b"two\nlines"), Result("b", "solo", 2**52, b"")
    for result in (slow, fast, team := Result("c", "team", 1, b"x")):
        await daily.add(DAY, result)
    assert await daily.results(DAY, "solo", 9) == [fast, slow]
    assert await daily.results(DAY, "solo", 1) == [fast]
    assert await daily.results(DAY, "team", 9) == [team]


async def test_a_result_is_added_once(daily):
    await daily.add(DAY, first := Result("a", "solo", 5, b"Ada"))
    await daily.add(DAY, Result("a", "solo", 5, b"renamed"))
    assert await daily.results(DAY, "solo", 9) == [first]


async def test_a_struck_result_does_not_come_back(daily):
    await daily.add(DAY, rude := Result("a", "solo", 5, b"rude"))
    await daily.strike(DAY, [rude])
    await daily.add(DAY, rude)
    assert await daily.results(DAY, "solo", 9) == []


async def test_a_table_keeps_only_the_best(daily):
    scores = range(DAILY_RESULTS + 5, 0, -1)
    await asyncio.gather(*(daily.add(DAY, Result(f"r{n}", "team", n, b"")) for n in scores))
    kept = await daily.results(DAY, "team", 9999)
    assert [result.score for result in kept] == list(range(1, DAILY_RESULTS + 1))


async def test_a_table_expires_with_its_board(store):
    async def expired():
        return await store.daily.board(DAY) is None

    await store.daily.deal(DAY, b"board", 1000)
    await store.daily.add(DAY, result := Result("a", "solo", 5, b"x"))
    await eventually(expired)
    assert await store.daily.results(DAY, "solo", 9) == []
    with pytest.raises(Missing):
        await store.daily.add(DAY, result)


async def test_a_publisher_has_a_share_of_each_table(daily):
    share = Share("abc", 2)
    added = [await daily.add(DAY, Result(id, "solo", 5, b""), share) for id in "aabca"]
    assert added == [True, True, True, False, True]
    assert await daily.add(DAY, Result("d", "team", 5, b""), share)
    assert await daily.add(DAY, Result("e", "solo", 5, b""), Share("other", 2))
    assert [result.id for result in await daily.results(DAY, "solo", 9)] == ["a", "b", "e"]


async def test_a_results_standing_is_its_place_in_the_tables_order(daily):
    a, b, c, d = (Result(id, "solo", 2**52 + (id > "a"), b"x\ny") for id in "abcd")
    for result in (a, b, d):
        await daily.add(DAY, result)
    assert await daily.standing(DAY, c) == (2, None, False)
    assert await daily.standing(DAY, d._replace(data=b"renamed")) == (2, d, False)
    await daily.strike(DAY, [b])
    assert await daily.standing(DAY, b) == (1, None, True)


async def test_rewriting_changes_a_listed_result_and_revives_no_struck_one(daily):
    kept, struck = Result("a", "solo", 2**52 + 1, b"old"), Result("b", "solo", 6, b"")
    for result in (kept, struck):
        await daily.add(DAY, result)
    await daily.strike(DAY, [struck])
    for result in (kept, struck):
        await daily.rewrite(DAY, result, b"new")
    assert await daily.results(DAY, "solo", 9) == [kept._replace(data=b"new")]
