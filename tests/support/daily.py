"""Playing daily boards on in-process servers, by a clock that the test moves."""

import contextlib
import datetime

from cosweep import Minefield, Size
from cosweep.game.play import COUNTDOWN_MILLISECONDS
from cosweep.store.daily import Day
from tests.support.inprocess import serve
from tests.support.peers import Visit


class StoppedClock:
    """Stands in for `runtime.clock.now`."""

    def __init__(self, utc):
        self.set(utc)

    def __call__(self):
        return self.now

    def set(self, utc):
        self.now = round(datetime.datetime.fromisoformat(f"{utc}Z").timestamp() * 1000)


@contextlib.asynccontextmanager
async def visit_with_store(redis_url=None, data=None, **limits):
    """A visit to a new server. Its `store` is the server's own, where a test can see the mines."""

    async def open_store(config):
        stores.append(await config.open_store())
        return stores[0]

    stores = []
    async with serve(redis_url, data, open_store, **limits) as url, Visit(url) as visit:
        visit.store = stores[0]
        yield visit


async def start(host, clock):
    assert await host.ask("start", deal=host["deal"]) is None
    clock.now += COUNTDOWN_MILLISECONDS


async def cells(visit, peer, *, mines):
    """The hidden cells of the peer's daily board that hold mines, or that don't."""
    settings = peer["settings"]
    packed = await visit.store.daily.board(Day(settings["date"], settings["difficulty"]))
    mask = Minefield.unpack(Size(settings["rows"], settings["cols"]), packed).mask
    faces = enumerate(zip(peer["board"], mask.flat, strict=True))
    return [
        divmod(index, settings["cols"])
        for index, (face, is_mine) in faces
        if face == "#" and is_mine == mines
    ]


async def win(visit, peer):
    while peer["status"] == "ongoing":
        assert await peer.reveal(*(await cells(visit, peer, mines=False))[0]) is None


async def table(visit, date="today", difficulty="beginner", **query):
    reply = await visit.http.get(f"/api/daily/{date}/{difficulty}", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()
