import contextlib

import pytest
from redis import Redis

from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.worlds import plant

WORLD_DATABASE = 7  # a store has one world, so these tests keep out of the others' database


@pytest.fixture
def on_redis(redis):
    """The arguments that name an empty Redis database."""
    place = {"redis_url": f"{redis.url.removesuffix('/0')}/{WORLD_DATABASE}"}
    with Redis.from_url(place["redis_url"]) as client:
        client.flushdb()
    return place


@pytest.fixture(params=["redis", "sqlite"])
def on_either_store(request, on_redis, tmp_path):
    return on_redis if request.param == "redis" else {"data": tmp_path}


@pytest.fixture
async def start(on_redis):
    """Starts a server, by default on Redis, with a world planted if one is given."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(world=None, store=on_redis, **limits):
            if world:
                await plant(world, **store)
            url = await stack.enter_async_context(serve(**store, **{"world_side": 20} | limits))
            return await stack.enter_async_context(Visit(url))

        yield start
