"""Games with an audience, on one server or several."""

import contextlib
import json

from tests.support.inprocess import serve
from tests.support.peers import Game, Visit

LAYOUT = ("....*.", "......", "....*.", "......", "*....*")
"""A dig at (0, 0) opens all but columns 4 and 5 and the corner at (4, 0)."""


@contextlib.asynccontextmanager
async def on_servers(*urls, picture=LAYOUT, **settings):
    """One new game, as each of these servers shows it."""
    async with contextlib.AsyncExitStack() as stack:
        visits = [await stack.enter_async_context(Visit(url)) for url in urls]
        created = (await visits[0].create(*picture, **settings)).created
        yield [Game(visit, created) for visit in visits]


@contextlib.asynccontextmanager
async def two_sides(where, **settings):
    """A game through two doors: on a `Redis` two servers, and in a folder one on SQLite."""
    async with contextlib.AsyncExitStack() as stack:
        if hasattr(where, "url"):
            urls = [await stack.enter_async_context(serve(where.url)) for _ in range(2)]
        else:
            urls = [await stack.enter_async_context(serve(data=where))] * 2
        yield await stack.enter_async_context(on_servers(*urls, **settings))


async def vote(peer, row, col, kind="dig", **more):
    signal = {"type": "vote", "deal": peer["deal"], "row": row, "col": col, "kind": kind}
    await peer.socket.send(json.dumps(signal | more))


async def settle(peer):
    """Returns once the server has handled all the signals that this peer sent."""
    asked = len(peer.heard("time"))
    await peer.say("clock")
    await peer.until(lambda: len(peer.heard("time")) > asked)


def top(*choices):
    return [dict(zip(("row", "col", "kind", "count"), each, strict=True)) for each in choices]
