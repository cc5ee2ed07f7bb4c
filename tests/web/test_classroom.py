"""Forty people behind one address do everything at the same moment, under the default limits."""

import asyncio
import re

import pytest

from cosweep.runtime import clock, quotas
from cosweep.runtime.pools import Slots
from tests.support import daily
from tests.support.audience import settle, vote
from tests.support.waiting import PATIENCE

PUPILS = range(40)
BOARD_FILE = "\n".join(["*." * 20] * 40)


@pytest.fixture
async def school(tmp_path, monkeypatch):
    # How long the last pupil waits for a slot depends on the machine. The shares do not.
    monkeypatch.setattr(quotas, "Slots", lambda *bounds: Slots(*bounds[:3], patience=PATIENCE))
    async with daily.visit_with_store(data=tmp_path, rate_limits=True) as visit:
        yield visit


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(clock, "now", stopped := daily.StoppedClock("2030-01-01T09:00"))
    return stopped


def everyone(step, people=PUPILS):
    return asyncio.gather(*map(step, people))


async def all_may(step, people):
    assert await everyone(step, people) == [None] * len(people)


async def all_get(school, path):
    replies = await everyone(lambda _: school.http.get(path))
    assert {reply.status_code for reply in replies} == {200}
    return replies[0]


async def test_they_open_a_game_play_it_talk_and_watch_its_replay(school):
    game = await school.create(layout=BOARD_FILE, public=True)
    for path in ("/", "/api/games"):
        await all_get(school, path)
    page = await all_get(school, f"/g/{game.id}")
    for path in re.findall(r"static/v/[\w./]+\.(?:js|css)", page.text):
        await all_get(school, path)
    pupils = await everyone(lambda _: game.player(recap=True))

    async def play(pupil):
        for col in range(1, 21, 2):
            await pupil.say("cursor", row=pupil.id - 1, col=col)
            await pupil.reveal(pupil.id - 1, col)
        await pupil.say("react", emoji="cheer")
        await pupil.ask("rename", name=f"Pupil {pupil.id}")
        await pupil.ask("say", text="Hello")
        await pupil.ask("hint")
        assert (await pupil.hears("advice"))["kind"] != "none"

    await everyone(play, pupils)
    first = pupils[0]
    await first.until(lambda: sum(len(told["players"]) for told in first.heard("reactions")) == 40)
    await first.until(lambda: sum(len(told["lines"]) for told in first.heard("chat")) == 40)
    await first.reveal(0, 0)
    await everyone(lambda pupil: pupil.hears("recap", round=1), pupils)
    assert len((await all_get(school, f"/api/games/{game.id}/rounds/1")).json()["moves"]) == 401
    await all_get(school, f"/api/games/{game.id}/rounds/1/board.txt")
    assert [error for pupil in pupils for error in pupil.heard("error")] == []


async def test_they_pick_teams_and_race(school, time):
    game = await school.create(difficulty="expert", teams=8)
    host, pupils = await game.host(), await everyone(lambda _: game.player())
    await all_may(lambda pupil: pupil.ask("team", team=pupil.id % 8 + 1), pupils)
    await daily.start(host, time)
    await all_may(lambda pupil: pupil.reveal(8, 15), pupils)


async def test_they_watch_every_board_of_a_race(school, time):
    game = await school.create(difficulty="expert", teams=8, show_boards=True)
    await daily.start((await everyone(lambda _: game.host(), range(8)))[0], time)
    await everyone(lambda _: game.watcher())
    boards = await everyone(lambda n: game.join(team=n % 8 + 1, extra=True), range(8 * len(PUPILS)))
    assert [board["race"]["team"] for board in boards] == [*range(1, 9)] * len(PUPILS)


async def test_they_watch_react_and_vote_as_the_32_voters_that_an_address_is(school):
    game = await school.create(audience="advise")
    pupils = await everyone(lambda _: game.watcher())
    await everyone(lambda pupil: pupil.say("react", emoji="wow"), pupils)
    await everyone(lambda pupil: vote(pupil, 0, 0), pupils)
    await everyone(settle, pupils)
    first = pupils[0]
    await first.hears("votes", voters=32)
    await first.until(lambda: sum(t["watchers"]["wow"] for t in first.heard("reactions")) == 40)


async def test_each_wins_the_daily_board_and_enters_its_table(school, time):
    games = await everyone(lambda _: school.create(daily=True))
    hosts = await everyone(lambda game: game.host(recap=True), games)
    await all_may(lambda host: host.ask("start", deal=host["deal"]), hosts)
    time.now += daily.COUNTDOWN_MILLISECONDS
    await everyone(lambda host: daily.win(school, host), hosts)
    await everyone(lambda host: host.hears("recap", round=1), hosts)
    await all_may(lambda host: host.ask("publish", round=1), hosts)
    assert len((await all_get(school, "/api/daily/today/beginner")).json()["results"]) == 40


async def test_each_sets_up_games_of_their_own(school):
    async def host_games(_):
        assert (await school.http.post("/api/boards", content=BOARD_FILE)).is_success
        for settings in ({"no_guess": True}, {"layout": BOARD_FILE}):
            game = await school.create(**settings)
            host = await game.host()
            assert [await host.reveal(0, 1), await host.new_round()] == [None, None]
            assert (await school.http.get(f"/api/games/{game.id}/rounds/1")).is_success
        invite = await school.http.post("/api/qr", json={"text": game.created["play_url"]})
        assert invite.is_success

    await everyone(host_games)


async def test_they_all_open_the_largest_board(school):
    game = await school.create(rows=1000, cols=1000, mines=200_000)
    await game.host()
    assert len({pupil.id for pupil in await everyone(lambda _: game.player())}) == 40
