import secrets
from functools import partial

import pytest

from cosweep.store.opening import open_store
from tests.support.logs import FIRST
from tests.support.processes import Redis
from tests.support.redises import ask


@pytest.fixture
def game():
    return secrets.token_hex(8)


@pytest.fixture
async def connect():
    """Opens stores that are closed when the test ends."""
    opened = []

    async def connect(url=None, folder=None, expiry_seconds=0):
        opened.append(await open_store(url, folder, expiry_seconds=expiry_seconds))
        return opened[-1]

    yield connect
    for store in opened:
        await store.close()


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture(params=["redis", "sqlite"])
def reopen(request, connect, tmp_path):
    """Opens one store, of each kind in turn."""
    if request.param == "sqlite":
        return partial(connect, folder=tmp_path)
    redis = request.getfixturevalue("own_redis")
    ask(redis, "FLUSHALL")
    return partial(connect, redis.url)


@pytest.fixture
async def store(reopen, game):
    store = await reopen()
    await store.log.create(game, FIRST.stamp, b"opening")
    return store
