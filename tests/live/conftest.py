import pytest

from cosweep.live.features import bots
from cosweep.runtime import clock
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit


@pytest.fixture
def skip_time(monkeypatch):
    """Moves the wall clock of in-process servers on, by so many seconds."""

    def skip(seconds):
        now = clock.now
        monkeypatch.setattr(clock, "now", lambda: now() + int(seconds * 1000))

    return skip


@pytest.fixture
async def with_quick_bots(redis, monkeypatch):
    """A visit to a server whose bots hardly pause between moves."""
    monkeypatch.setattr(bots, "PACE_SECONDS", 0.05)
    async with serve(redis.url) as url, Visit(url) as visit:
        yield visit


@pytest.fixture(params=["redis", "sqlite"])
async def create(request, redis, tmp_path):
    """Makes a game, as two servers on Redis show it, or as one server on SQLite does twice."""
    store = {"redis_url": redis.url} if request.param == "redis" else {"data": tmp_path}
    async with (
        serve(**store) as one,
        serve(redis.url) as two,
        Visit(one) as here,
        Visit(two if request.param == "redis" else one) as there,
    ):

        async def create(*picture, **settings):
            game = await here.create(*picture, **settings)
            return game, Game(there, game.created)

        yield create
