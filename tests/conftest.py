import pytest
from hypothesis import HealthCheck, settings

from tests.support.peers import Visit
from tests.support.processes import Cosweep, Redis

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SLOW_FOLDERS = ["engines", "faults", "browser", "loadtest", "deploy", "web", "live", "terminal"]


def pytest_collection_modifyitems(config, items):
    """Slow folders go first, so that no worker begins a long file while the others finish."""
    turns = {config.rootpath / "tests" / name: turn for turn, name in enumerate(SLOW_FOLDERS)}
    items.sort(key=lambda item: turns.get(item.path.parent, len(turns)))


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    """A Redis for tests that leave it unharmed."""
    with Redis(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture(scope="session")
def server(tmp_path_factory, redis):
    """A server on Redis, without rate limits, for tests that leave it unharmed."""
    with Cosweep(tmp_path_factory.mktemp("server"), redis_url=redis.url) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
async def visit(server):
    async with Visit(server.url) as visit:
        yield visit
