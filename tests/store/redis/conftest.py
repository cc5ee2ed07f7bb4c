"""A Redis for each test, which it may harm."""

import pytest

from tests.support.logs import FIRST, RecordingListener
from tests.support.processes import Redis


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as process:
        yield process


@pytest.fixture
async def store(connect, redis, game):
    store = await connect(redis.url)
    await store.log.create(game, FIRST.stamp, b"opening")
    return store


@pytest.fixture
async def listener(connect, redis, game):
    """A listener in another process."""
    await (await connect(redis.url)).bus.subscribe(game, listener := RecordingListener())
    return listener
