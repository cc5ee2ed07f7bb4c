import contextlib

import pytest

from tests.support.peers import Visit
from tests.support.processes import Cosweep

TRANSPORTS = {"direct": {}, "plain": {"COSWEEP_PLAIN_ASGI": "1"}}


@pytest.fixture(scope="module", params=TRANSPORTS)
def transport(request):
    """The variables that choose each of the two transports in turn."""
    return TRANSPORTS[request.param]


@pytest.fixture
async def limited(tmp_path):
    """Starts a server of the test's own, with its limits on, and visits it."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(*options, env=None, **limits):
            variables = {f"COSWEEP_{name.upper()}": str(value) for name, value in limits.items()}
            server = Cosweep(tmp_path, *options, rate_limits=True, env=variables | (env or {}))
            stack.enter_context(server)
            stack.callback(check_log, server)
            visit = await stack.enter_async_context(Visit(server.url))
            visit.server = server
            return visit

        yield start


def check_log(server):
    assert "Traceback" not in server.log
