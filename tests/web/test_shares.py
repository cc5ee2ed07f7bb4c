"""One address meets its share, with a clear refusal, while another goes on as before."""

import asyncio
import contextlib

import pytest

from cosweep.runtime import costs
from cosweep.runtime.quotas import Quotas
from tests.support.audience import settle, vote
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit
from tests.support.raw import RawSocket, frame
from tests.support.waiting import PATIENCE, eventually

BIG = {"rows": 100, "cols": 100, "mines": 2000, "lives": 10_000}
HUGE = {"rows": 1000, "cols": 1000, "mines": 200_000}


class Forwarded(Visit):
    """A visitor with an address of its own, behind the proxy that the test stands in for."""

    def __init__(self, url, address):
        super().__init__(url)
        self.headers = {"X-Forwarded-For": address}
        self.http.headers.update(self.headers)

    async def connect(self, game, **options):
        return await super().connect(game, additional_headers=self.headers, **options)


@pytest.fixture
async def two(tmp_path):
    """Starts a server with these limits, and gives a greedy visitor and another."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(**limits):
            server = serve(data=tmp_path, rate_limits=True, behind_any_proxy=True, **limits)
            url = await stack.enter_async_context(server)
            visits = (Visit(url), Forwarded(url, "192.0.2.1"))
            return [await stack.enter_async_context(visit) for visit in visits]

        yield start


@contextlib.asynccontextmanager
async def request(visit, head, body=b""):
    """Sends a request whose reply the test may leave unread."""
    reader, writer = await asyncio.open_connection("127.0.0.1", int(visit.url.rpartition(":")[2]))
    with contextlib.closing(writer):
        writer.write(f"{head}\r\nHost: a\r\n\r\n".encode() + body)
        yield reader


async def status_of(reader):
    return int((await asyncio.wait_for(reader.readline(), PATIENCE)).split()[1])


async def plays(visit, **settings):
    host = await (await visit.create(**settings)).host()
    return await host.reveal(0, 0) is None


async def test_a_reconnect_does_not_reset_an_addresss_rates(two):
    greedy, other = await two(hints_per_minute=1, address_clients=2)
    game = await greedy.create(**BIG)
    players = [await game.player() for _ in range(3)]
    assert [await each.ask("hint") for each in players] == [None, None, "rate_limited"]
    assert "from this address. Try again in" in players[2].errors[1]["message"]
    assert await (await Game(other, game.created).player()).ask("hint") is None


async def test_a_hint_on_a_large_board_counts_for_more(two):
    greedy, _ = await two(address_clients=1)
    host = await (await greedy.create(**HUGE)).host()
    assert [await host.ask("hint") for _ in range(2)] == [None, "rate_limited"]


async def test_following_hints_through_a_beginner_board_meets_no_limit(two):
    greedy, _ = await two()
    host = await (await greedy.create()).host()
    assert [await host.ask("hint") for _ in range(81)] == [None] * 81


async def test_more_seats_win_an_address_no_more_chat(two):
    greedy, other = await two(chat_lines_per_second=0.001, address_clients=2)
    game = await greedy.create()
    players = [await each.player() for each in (game, game, game, Game(other, game.created))]
    codes = [await each.ask("say", text="Hello") for each in players]
    assert codes == [None, None, "rate_limited", None]
    assert "chat lines from this address" in players[2].errors[1]["message"]
    assert [line["player"] for told in players[3].heard("chat") for line in told["lines"]] == [
        players[number].id for number in (0, 1, 3)
    ]


@pytest.mark.parametrize(
    ("kind", "fields"), [("configure", {"settings": {"title": "x"}}), ("team", {"team": 2})]
)
async def test_a_command_that_brings_snapshots_is_work_and_holds_up_no_teammate(two, kind, fields):
    greedy, other = await two(address_work_percent=0.001, controls_per_second=100)
    game = await other.create(rows=700, cols=700, mines=1000, teams=2)
    host, teammate = await Game(greedy, game.created).host(), await game.player()
    numbers = [await host.send(kind, **fields) for _ in range(20)]
    codes = [await host.outcome(number) for number in numbers]
    assert (codes[0], codes[-1]) == (None, "rate_limited")
    assert "too much work" in host.errors[20]["message"]
    assert await teammate.ask("rename", name="Bob") is None


async def test_an_address_holds_only_its_share_of_the_live_cells(two):
    greedy, other = await two(live_cells=50_000)
    games = [await greedy.create(**BIG) for _ in range(3)]
    first, _ = await games[0].watcher(), await games[1].watcher()
    await games[0].watcher()
    assert await (await games[2].knock()).closed() == (1013, "rate_limited")
    assert (await greedy.http.get(f"/api/games/{games[2].id}")).status_code == 429
    await Game(other, games[2].created).watcher()
    assert await (await games[2].knock()).closed() == (1013, "rate_limited")
    assert await plays(other, **BIG)
    assert first.socket.close_code is None


async def test_games_that_an_address_has_left_make_room_for_its_next(two):
    greedy, _ = await two(address_live_cells=20_000)
    for _ in range(5):
        assert (await (await greedy.create(**BIG)).snapshot())["round"] == 1


@pytest.mark.parametrize("limit", ["address_live_cells", "live_cells"])
async def test_new_rounds_that_are_asked_for_together_cannot_exceed_the_cells(two, limit):
    share = {"address_live_cells": float("inf")} | {limit: 45_000}
    greedy, _ = await two(**share)
    hosts = [await (await greedy.create()).host() for _ in range(10)]
    codes = await asyncio.gather(*(host.new_round(settings=BIG) for host in hosts))
    assert (codes.count(None), codes.count("rate_limited")) == (3, 7)


async def test_a_race_counts_each_teams_board(two):
    greedy, _ = await two(address_live_cells=25_000)
    await (await greedy.create()).host()
    host = await (await greedy.create()).host()
    assert await host.new_round(settings=BIG | {"teams": 2}) == "rate_limited"
    assert await host.new_round(settings=BIG) is None


async def test_an_address_cannot_outgrow_its_share_through_anothers_new_rounds(two):
    greedy, other = await two(address_live_cells=15_000)
    watchers = []
    for _ in range(2):
        game = await other.create()
        watchers.append(await Game(greedy, game.created).watcher())
        host = await game.host()
        assert await host.new_round(settings=BIG) is None
        await host.leave()
    assert await watchers[1].closed() == (1013, "rate_limited")


async def test_an_address_adds_only_its_share_to_the_store(two):
    greedy, other = await two(address_stored_bytes_per_hour=300_000)
    host = await (await greedy.create(**HUGE)).host()
    assert await host.reveal(0, 0) is None
    codes = [await host.new_round(same_board=True), await host.reveal(0, 0)]
    assert [*codes, await host.new_round(same_board=True)] == [None, None, "rate_limited"]
    assert await host.flag(999, 999) is None
    layout = "\n".join(["*" + "." * 999] * 1000)
    assert (await greedy.http.post("/api/games", json={"layout": layout})).status_code == 429
    assert await plays(other, layout=layout)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("flag", {"row": 0, "col": 0, "on": True}), ("configure", {"settings": {"title": "x"}})],
)
async def test_small_commands_count_against_the_store_too(two, kind, fields):
    greedy, _ = await two(address_stored_bytes_per_hour=3500)
    game = await greedy.create()
    host = await game.host()
    codes = [await host.ask(kind, **fields) for _ in range(20)]
    assert (codes[0], codes[-1]) == (None, "rate_limited")
    assert "bytes to store" in host.errors[20]["message"]
    assert (await game.host(token=host.welcome["token"])).id == host.id


async def test_a_long_board_file_is_read_by_the_solvers_processes_within_their_share(two):
    greedy, other = await two(address_solver_jobs=1)
    layout = "\n".join(["*" + "." * 999] * 200)
    asked = [greedy.http.post("/api/boards", content=layout) for _ in range(3)]
    asked += [other.http.post("/api/games", json={"layout": f"{layout}\n*"})]
    *replies, ragged = await asyncio.gather(*asked)
    assert {reply.status_code for reply in replies} == {200, 429}
    assert ragged.json()["error"]["message"].startswith("layout: Line 201")


async def test_unfinished_uploads_take_only_an_addresss_share_of_memory(two):
    greedy, other = await two(address_buffer_bytes=1_500_000)
    head = "POST /api/boards HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1000000"
    board = b"*" + b"." * 999 + (b"\n" + b"." * 1000) * 600

    async def upload(visit):
        return (await visit.http.post("/api/boards", content=board)).status_code

    async def there_is_room():
        return await upload(greedy) == 200

    async with request(greedy, head) as unfinished:
        assert await status_of(unfinished) == 100
        assert (await upload(greedy), await upload(other)) == (429, 200)
        assert await plays(greedy)
    await eventually(there_is_room)


@pytest.mark.parametrize("path", ["", "/rounds/1"], ids=["a snapshot", "a replay"])
async def test_unread_replies_take_only_an_addresss_share_until_they_are_dropped(two, path):
    greedy, other = await two(address_buffer_bytes=2_000_000, stall_seconds=3)
    game = await greedy.create(**HUGE | {"mines": 1})
    await (await game.host()).reveal(0, 0)
    path = f"/api/games/{game.id}{path}"

    async def there_is_room():
        return (await greedy.http.get(path)).is_success

    assert await there_is_room()
    async with request(greedy, f"GET {path} HTTP/1.1") as unread:
        assert await status_of(unread) == 200
        assert not await there_is_room()
        assert (await other.http.get(path)).is_success
        await eventually(there_is_room)


async def test_unread_replays_hold_no_replay_slot(two):
    greedy, other = await two(replays=1, stall_seconds=1000)
    game = await greedy.create(**HUGE)
    host = await game.host()
    for _ in range(2):
        await host.reveal(0, 0)
        await host.new_round()
    async with request(greedy, f"GET /api/games/{game.id}/rounds/1 HTTP/1.1") as unread:
        assert await status_of(unread) == 200
        assert (await other.http.get(f"/api/games/{game.id}/rounds/2")).json()["round"] == 2


async def test_work_beyond_an_addresss_share_is_refused_before_it_is_done(two):
    greedy, other = await two(address_work_percent=0.01)
    path = f"/api/games/{(await other.create(**HUGE)).id}"
    replies = [await greedy.http.get(path) for _ in range(8)]
    assert (replies[0].status_code, replies[-1].status_code) == (200, 429)
    assert "too much work" in replies[-1].json()["error"]["message"]
    assert await plays(other)


async def test_half_sent_messages_take_only_an_addresss_share_of_memory(two):
    greedy, _ = await two(address_buffer_bytes=100_000)
    game = await greedy.create()
    with await RawSocket.open(game) as raw:
        await raw.write(frame(b" " * 200_000, fin=False))
        assert (await raw.next("error"))["code"] == "rate_limited"
        assert await raw.close_code() == 1013


async def test_a_socket_whose_backlog_exceeds_its_addresss_share_is_dropped(two):
    greedy, other = await two(address_buffer_bytes=500_000, stall_seconds=1000)
    game = await other.create()
    host = await game.host()
    with await RawSocket.open(game):
        await host.hears("presence", watchers=1)
        for _ in range(6):  # The kernel's buffer may take 4 MB.
            assert await host.new_round(settings=HUGE) is None
        await host.hears("presence", watchers=0)
    assert await plays(greedy)


async def test_an_address_over_its_message_rate_is_read_later_and_others_at_once(two):
    greedy, other = await two(address_messages_per_second=40)
    game = await greedy.create()
    ada = await game.player()
    await ada.say("clock", padding=" " * 4_000_000)  # 25 seconds' worth
    await ada.hears("time")
    await ada.send("flag", row=0, col=0, on=True)
    assert await plays(other)
    assert (await Game(other, game.created).snapshot())["owners"] == []
    ada.socket.transport.abort()


@pytest.mark.parametrize("field", ['"settings":{"a":[%s0]}', '"settings":{"layout":[%s0]}'])
async def test_json_with_a_great_many_values_is_refused_undecoded(two, field):
    greedy, _ = await two()
    junk = field % ("[]," * 100_000)
    game = await greedy.create()
    for peer in (await game.watcher(), await game.host()):
        await peer.socket.send(f'{{"type":"new_round","id":1,"deal":"x",{junk},"settings":{{}}}}')
        assert await peer.outcome(1) == "bad_message"
        assert "apart from a layout" in peer.errors[1]["message"]
    reply = await greedy.http.post("/api/games", content=f"{{{junk}}}")
    assert "apart from a layout" in reply.json()["error"]["message"]


async def test_a_layout_full_of_commas_is_still_read(two):
    greedy, _ = await two()
    layout = "\n".join(["x" + ",." * 199] * 200)
    host = await (await greedy.create(layout=layout)).host()
    assert await host.new_round(settings={"layout": layout}) is None


@pytest.fixture
def quotas(monkeypatch):
    """Those of the servers that the test starts, so that it can use up a share in no time."""
    made, make = [], Quotas.__init__
    monkeypatch.setattr(
        Quotas, "__init__", lambda self, limits: made.append(self) or make(self, limits)
    )
    return made


@pytest.mark.parametrize("kind", ["reveal", "new_round"])
async def test_a_board_that_waits_for_its_turn_holds_up_no_teammate(two, quotas, kind):
    greedy, other = await two()
    game = await greedy.create(rows=200, cols=200, mines=8000)
    host, teammate = await game.host(), await Game(other, game.created).player()
    quotas[0].work.charge("127.0.0.1", 0.3)
    fields = {"row": 100, "col": 100} if kind == "reveal" else {"deal": host["deal"]}
    command = await host.send(kind, **fields)
    await settle(teammate)
    assert (await teammate.flag(0, 0), teammate["seq"]) == (None, 4)
    assert await host.outcome(command) is None


async def test_a_load_that_waits_for_its_turn_holds_up_no_teammate(two, quotas):
    greedy, other = await two()
    game = await greedy.create()
    first = await greedy.connect(game.id)
    quotas[0].work.charge("127.0.0.1", 1.5)
    await first.say("hello", v=1)
    await Game(other, game.created).player()
    assert quotas[0].work.delay("127.0.0.1")


async def test_an_address_that_owes_too_much_work_loads_no_game(two, quotas):
    greedy, other = await two()
    game = await greedy.create()
    first = await greedy.connect(game.id)
    quotas[0].work.charge("127.0.0.1", 60)
    await first.say("hello", v=1)
    assert await first.closed() == (1013, "rate_limited")
    await Game(other, game.created).player()


@pytest.mark.parametrize("kind", ["rejoin", "new_round"])
async def test_listing_a_races_seats_anew_is_charged_by_their_number(two, quotas, kind):
    greedy, _ = await two()
    game = await greedy.create(teams=8)
    host, *_ = [await game.host() for _ in range(10)]
    charged = []
    quotas[0].work.charge = lambda _, seconds: charged.append(seconds)
    quotas[0].try_spend = lambda _, seconds: not charged.append(seconds)
    if kind == "rejoin":
        await game.host(token=host.welcome["token"], name="Another")
    else:
        await host.new_round()
    assert max(charged) >= 9 * 10 * 5e-6 > costs.REQUEST


async def test_a_ballot_keeps_its_votes_until_someone_here_can_pay_for_its_move(two, quotas):
    greedy, other = await two()
    game = await other.create("*.*.*.", audience="play", vote_seconds=2)
    first = await Game(greedy, game.created).watcher()
    quotas[0].store("127.0.0.1", 2**26)
    await vote(first, 0, 1)
    closes_at = (await first.hears("votes", voters=1))["closes_at"]
    await first.until(lambda: first.heard("votes")[-1]["closes_at"] != closes_at)
    assert (first.heard("votes")[-1]["voters"], first.rows) == (1, ["######"])
    await game.watcher()
    await first.until(lambda: first.rows == ["#2####"])


async def test_thin_cascades_are_charged_by_the_cells_that_they_open(two, quotas):
    greedy, _ = await two()
    host = await (await greedy.create(*["...*" * 50] * 200)).host()
    await host.reveal(0, 1)
    charged = []
    quotas[0].work.charge = lambda _, seconds: charged.append(seconds)
    for col in range(5, 45, 4):
        await host.reveal(0, col)
    assert sum(charged) == pytest.approx(10 * costs.cascades([(0, 3)] * 200))
