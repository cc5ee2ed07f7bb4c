import contextlib

import pytest

from cosweep.web.config import Config
from tests.support.inprocess import serve_configured
from tests.support.peers import Visit
from tests.support.processes import Cosweep

TRANSPORTS = {"direct": {}, "plain": {"COSWEEP_PLAIN_ASGI": "1"}}


@pytest.fixture(scope="module", params=TRANSPORTS)
def transport(request):
    """The variables that choose each of the two transports in turn."""
    return TRANSPORTS[request.param]


def variables(settings):
    return {f"COSWEEP_{name.upper()}": str(value) for name, value in settings.items()}


@pytest.fixture
async def limited(tmp_path, caplog):
    """Starts a server of the test's own, with its limits on, and visits it."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(**settings):
            config = Config.read(
                variables(settings), redis_url=None, data=tmp_path, root_path="", rate_limits=True
            )
            url = await stack.enter_async_context(serve_configured(config))
            return await stack.enter_async_context(Visit(url))

        yield start
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
async def limited_process(tmp_path):
    """`limited` as a process, which is slow to start but has its own log, metrics and signals."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(*options, env=None, **limits):
            env = variables(limits) | (env or {})
            server = Cosweep(tmp_path, *options, rate_limits=True, env=env)
            stack.enter_context(server)
            stack.callback(check_log, server)
            visit = await stack.enter_async_context(Visit(server.url))
            visit.server = server
            return visit

        yield start


def check_log(server):
    assert "Traceback" not in server.log
