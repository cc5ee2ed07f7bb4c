"""The daily board: one for all, published once, and secret while its table is open."""

import asyncio

import pytest

from cosweep.live import daily_wins
from cosweep.live.daily import Score, deal, read_score, strike_names
from cosweep.runtime import clock as real_clock
from cosweep.store.daily import Day, Result
from tests.support.boards import minefield
from tests.support.daily import StoppedClock, cells, start, table, visit_with_store, win
from tests.support.processes import Redis
from tests.support.redises import ask

DATE = "2031-03-31"
DAY = Day(DATE, "beginner")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(real_clock, "now", clock := StoppedClock(f"{DATE}T12:00"))
    return clock


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def redis_url(own_redis):
    ask(own_redis, "FLUSHALL")
    return own_redis.url


@pytest.fixture
async def visit(redis_url):
    """Today's beginner's board is dealt already, which spares most tests the solver."""
    async with visit_with_store(redis_url) as visit:
        await visit.store.daily.deal(DAY, board().pack(), 10**10)
        yield visit


def board():
    return minefield([*["........."] * 7, "*********", "*........"])


async def started(visit, clock, name="Ada", **hello):
    game = await visit.create(daily=True, difficulty="beginner")
    host = await game.host(name=name, **hello)
    await start(host, clock)
    return game, host


async def won(visit, clock, name="Ada", *, seconds=10, mines=0, **hello):
    game, host = await started(visit, clock, name, **hello)
    ends = clock.now + 1000 * seconds
    for cell in (await cells(visit, host, mines=True))[:mines]:
        assert await host.reveal(*cell) is None
        clock.now += 5000
    clock.now = ends
    await win(visit, host)
    return game, host


async def test_two_processes_asked_at_once_deal_one_board(redis_url, clock):
    async with visit_with_store(redis_url) as here, visit_with_store(redis_url) as there:
        (_, ada), (_, bob) = await asyncio.gather(started(here, clock), started(there, clock))
        await win(here, ada)
        await win(here, bob)
        assert ada["board"] == bob["board"]
        assert (ada["status"], ada["settings"]["date"]) == ("won", DATE)


async def test_a_board_that_the_start_would_clear_is_drawn_again(visit):
    async def draw():
        return draws.pop(0)

    draws = [
        minefield(["*....", *["....."] * 4]),
        second := minefield([*["....."] * 3, "*****", "....."]),
    ]
    assert await deal(visit.store, Day(DATE, "expert"), draw) == second.pack()


async def test_a_win_on_sqlite_is_published_and_outlasts_the_server(tmp_path, clock):
    async with visit_with_store(data=tmp_path) as visit:
        game, host = await won(visit, clock, seconds=12, mines=1)
        assert await host.ask("publish", round=1) is None
    async with visit_with_store(data=tmp_path) as visit:
        result = {"rank": 1, "names": ["Ada"], "mines": 1, "milliseconds": 12_000}
        assert await table(visit) == {"date": DATE, "results": [result]}
        assert game.id.encode() not in repr(await visit.store.archive.dump_day(DAY)).encode()


async def test_fewest_mines_come_first_and_then_the_shortest_time(visit, clock):
    for name, seconds, mines in [("Slow", 90, 0), ("Rash", 6, 1), ("Best", 20, 0)]:
        _, host = await won(visit, clock, name, seconds=seconds, mines=mines)
        await host.ask("publish", round=1)
    rows = [(row["rank"], *row["names"]) for row in (await table(visit, DATE))["results"]]
    assert rows == [(1, "Best"), (2, "Slow"), (3, "Rash")]


async def test_publishing_twice_is_harmless(visit, clock):
    _, host = await won(visit, clock)
    assert await host.ask("publish", round=1) is None
    await host.ask("rename", name="Ada again")
    assert await host.ask("publish", round=1) is None
    assert [row["names"] for row in (await table(visit))["results"]] == [["Ada"]]


@pytest.mark.parametrize(
    ("flags", "crew", "names"),
    [([], "solo", ["Ada"]), ([True], "team", ["Ada", "Bob"]), ([True, False], "team", ["Ada"])],
    ids=["looked on", "left a flag", "took a flag back"],
)
async def test_a_second_player_who_changes_the_board_makes_it_a_team(
    visit, clock, flags, crew, names
):
    game, host = await started(visit, clock)
    bob = await game.player(name="Bob")
    for on in flags:
        assert await bob.flag(7, 0, on) is None
    await win(visit, host)
    assert await bob.ask("publish", round=1) == "forbidden"
    await host.ask("publish", round=1)
    assert [row["names"] for row in (await table(visit, crew=crew))["results"]] == [names]


async def test_an_erased_name_is_not_published(visit, clock):
    game, host = await started(visit, clock)
    rude = await game.player(name="Rude")
    await rude.reveal(8, 8)
    await win(visit, await host.catches_up(rude))
    await host.ask("remove", player=rude.id, erase=True)
    await host.ask("publish", round=1)
    assert [row["names"] for row in (await table(visit, crew="team"))["results"]] == [["Ada"]]


async def test_a_win_can_be_published_from_a_later_round(visit, clock):
    _, host = await won(visit, clock)
    await host.new_round(settings={"difficulty": "expert"})
    assert await host.ask("publish", round=1) is None
    assert len((await table(visit))["results"]) == 1


async def test_a_round_in_which_a_bot_moved_is_refused(visit, clock):
    _, host = await won(visit, clock, bot=True)
    assert await host.ask("publish", round=1) == "forbidden"


async def test_a_second_try_at_the_board_is_refused(visit, clock):
    _, host = await started(visit, clock)
    await host.new_round(settings={"difficulty": "expert"})
    await host.new_round(settings={"daily": True, "difficulty": "beginner"})
    await start(host, clock)
    await win(visit, host)
    assert await host.ask("publish", round=3) == "forbidden"


async def test_only_a_daily_round_that_was_won_is_taken(visit, clock):
    _, host = await started(visit, clock)
    assert await host.ask("publish", round=1) == "forbidden"
    assert await host.ask("publish", round=2) == "not_found"
    await host.new_round(settings={"layout": "*.."})
    await host.reveal(0, 2)
    assert (host["status"], await host.ask("publish", round=2)) == ("won", "forbidden")


async def test_a_round_on_another_stores_board_is_refused(visit, clock, own_redis):
    _, host = await won(visit, clock)
    ask(own_redis, "DEL", *ask(own_redis, "KEYS", "*daily*"))
    await visit.store.daily.deal(DAY, b"another", 10**10)
    assert await host.ask("publish", round=1) == "forbidden"


async def test_midnight_brings_a_new_date_to_the_next_round(visit, clock):
    clock.set(f"{DATE}T23:59:59.999")
    host = await (await visit.create(daily=True, difficulty="beginner")).host()
    assert host["settings"]["date"] == (await table(visit))["date"] == DATE
    clock.now += 1
    await host.new_round()
    assert host["settings"]["date"] == (await table(visit))["date"] == "2031-04-01"


async def test_a_board_started_before_midnight_and_won_after_it_counts_for_its_date(visit, clock):
    clock.set(f"{DATE}T23:59:30")
    _, host = await won(visit, clock, seconds=60)
    await host.ask("publish", round=1)
    assert [row["milliseconds"] for row in (await table(visit, DATE))["results"]] == [60_000]
    assert await table(visit) == {"date": "2031-04-01", "results": []}


@pytest.mark.parametrize(
    ("moment", "outcome"), [("2031-04-01T23:59:59.999", None), ("2031-04-02T00:00", "forbidden")]
)
async def test_a_table_closes_as_the_next_day_ends(visit, clock, moment, outcome):
    _, host = await won(visit, clock)
    clock.set(moment)
    assert await host.ask("publish", round=1) == outcome


async def test_a_table_lasts_thirty_days(visit, clock):
    _, host = await won(visit, clock)
    await host.ask("publish", round=1)
    clock.set("2031-04-30T23:59")
    assert (await table(visit, DATE))["results"]
    clock.set("2031-05-01T00:00")
    assert not (await table(visit, DATE))["results"]


async def test_an_abandoned_boards_mines_are_secret_until_its_table_closes(visit, clock):
    async def shown():
        record = (await visit.http.get(f"/api/games/{game.id}/rounds/1")).json()
        file = await visit.http.get(f"/api/games/{game.id}/rounds/1/board.txt")
        return record["layout"] is not None, record["bbbv"] is not None, file.status_code

    game, host = await started(visit, clock)
    await host.new_round(settings={"difficulty": "expert"})
    clock.set("2031-04-01T23:59:59.999")
    assert await shown() == (False, False, 409)
    clock.now += 1
    assert await shown() == (True, True, 200)


@pytest.mark.parametrize(
    "path", ["2031-02-30/expert", "20310331/expert", "today/hard", "today/expert?crew=duo"]
)
async def test_a_table_that_cannot_exist_is_explained(visit, path):
    reply = await visit.http.get(f"/api/daily/{path}")
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_message")


async def test_a_round_too_long_to_check_is_refused(visit, clock, monkeypatch):
    monkeypatch.setattr(daily_wins, "MAX_LOG_BYTES", 100)
    _, host = await won(visit, clock)
    assert await host.ask("publish", round=1) == "forbidden"


async def told(peer, **expected):
    """The latest win that the peer is told of, once it is as expected."""

    def latest():
        wins = [message["wins"] for message in peer.heard("daily")]
        return wins and wins[-1] and expected.items() <= wins[-1][-1].items() and wins[-1][-1]

    await peer.until(latest)
    return latest()


async def won_with_rude(visit, clock):
    game, host = await started(visit, clock)
    rude = await game.player(name="Rude")
    await rude.reveal(8, 8)
    await win(visit, await host.catches_up(rude))
    return host, rude


async def team_names(visit):
    return [row["names"] for row in (await table(visit, crew="team"))["results"]]


async def test_everyone_is_told_the_result_and_the_place_that_it_would_take(visit, clock):
    _, rival = await won(visit, clock, "Best", seconds=5)
    await rival.ask("publish", round=1)
    game, host = await won(visit, clock, seconds=12, mines=1)
    expected = {
        **{"round": 1, "date": DATE, "difficulty": "beginner", "crew": "solo", "mines": 1},
        **{"milliseconds": 12_000, "players": [host.id], "names": ["Ada"], "place": 2},
        **{"published": False, "practice": False, "obstacle": None},
    }
    assert await told(host) == await told(await game.watcher()) == expected
    assert (await visit.http.get(f"/api/games/{game.id}/daily")).json() == {"wins": [expected]}


async def test_a_guest_who_flagged_unflagged_and_left_is_told_of_a_team_win(visit, clock):
    game, host = await started(visit, clock)
    bob = await game.player(name="Bob")
    await bob.flag(7, 0)
    await bob.flag(7, 0, False)
    await bob.leave()
    await win(visit, host)
    await host.new_round(settings={"difficulty": "expert"})
    back = await game.player(token=bob.welcome["token"])
    await told(back, crew="team", players=[host.id, bob.id])


async def test_publishing_is_told_on_every_process_and_outlasts_a_rename(visit, redis_url, clock):
    game, host = await won(visit, clock)
    async with visit_with_store(redis_url) as there:
        game.visit = there
        guest = await game.player()
        await told(guest, published=False)
        await host.ask("rename", name="Grace")
        await told(guest, names=["Grace"])
        await host.ask("publish", round=1)
        await told(guest, published=True, place=1)
        acked = next(n for n, each in enumerate(host.messages) if each.get("ack") == host.acked)
        before = [each for each in host.messages[:acked] if each["type"] == "daily"]
        assert before[-1]["wins"][0]["published"]
        await host.ask("rename", name="Ada")
        (stated,) = (await there.http.get(f"/api/games/{game.id}/daily")).json()["wins"]
        assert (stated["published"], stated["names"]) == (True, ["Grace"])


async def test_a_practice_win_says_why_it_has_no_place_and_leaves_the_first_win(visit, clock):
    _, host = await won(visit, clock)
    await host.new_round()
    await start(host, clock)
    await win(visit, host)
    practice = await told(host, round=2, practice=True, place=None)
    assert "first try" in practice["obstacle"]["text"]
    assert host.heard("daily")[-1]["wins"][0]["obstacle"] is None
    assert await host.ask("publish", round=1) is None


async def test_a_struck_result_is_said_to_be(visit, clock):
    game, host = await won(visit, clock)
    await host.ask("publish", round=1)
    await strike_names(visit.store, DAY, ["Ada"])
    assert "operator" in (await told(await game.watcher(), published=False))["obstacle"]["text"]
    assert await host.ask("publish", round=1) is None
    assert (await told(await game.watcher(), published=False))["place"] is None


async def test_a_name_that_is_erased_leaves_the_table_though_its_round_is_gone(redis_url, clock):
    async with visit_with_store(redis_url, rounds_kept=0) as visit:
        await visit.store.daily.deal(DAY, board().pack(), 10**10)
        host, rude = await won_with_rude(visit, clock)
        await host.ask("publish", round=1)
        await rude.ask("rename", name="Angel")
        await host.new_round(settings={"difficulty": "expert"})
        assert await team_names(visit) == [["Ada", "Rude"]]
        assert await host.ask("remove", player=rude.id, erase=True) is None
        assert await team_names(visit) == [["Ada"]]


async def test_a_name_that_an_earlier_release_published_is_erased_too(visit, clock):
    host, rude = await won_with_rude(visit, clock)
    await host.ask("publish", round=1)
    (result,) = await visit.store.daily.results(DAY, "team", 1)
    await visit.store.daily.rewrite(DAY, result, b"\x93\x92\xa3Ada\xa4Rude\x00\x00")
    await host.ask("remove", player=rude.id, erase=True)
    assert await team_names(visit) == [["Ada"]]


def test_a_stored_result_keeps_its_meaning():
    frozen = Result("a", "team", 0, b"\x94\x92\xa3Ada\xa3Bob\x01\xcd\x2e\xe0\x92\x01\x03")
    assert read_score(frozen) == Score(["Ada", "Bob"], 1, 12_000, [1, 3])


async def test_an_address_publishes_only_its_share_of_a_table(redis_url, clock):
    async with visit_with_store(redis_url, rate_limits=True, address_daily_results=2) as visit:
        await visit.store.daily.deal(DAY, board().pack(), 10**10)
        hosts = [(await won(visit, clock))[1] for _ in range(3)]
        outcomes = [await host.ask("publish", round=1) for host in (*hosts, hosts[0])]
        assert outcomes == [None, None, "rate_limited", None]
