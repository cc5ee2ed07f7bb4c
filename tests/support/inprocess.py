"""The real server on the test's own event loop: quick to start, and open to `monkeypatch`."""

import asyncio
import contextlib

import uvicorn

from cosweep.runtime.limits import Limits
from cosweep.web import serving
from cosweep.web.app import create_app
from cosweep.web.config import Config
from cosweep.web.transports.uvicorn_setup import uvicorn_config
from tests.support.waiting import eventually


class _Server(uvicorn.Server):
    capture_signals = contextlib.nullcontext

    def __init__(self, config):
        super().__init__(config)
        self.stop = asyncio.Event()

    async def main_loop(self):
        """uvicorn's own looks for a stop only every 0.1 s, which each test would wait out."""
        await self.on_tick(0)
        await self.stop.wait()


def serve(
    redis_url=None,
    data=None,
    open_store=Config.open_store,
    rate_limits=False,
    behind_any_proxy=False,
    **limits,
):
    """Gives the URL of a server on this Redis, or on SQLite in the folder `data`."""
    assert redis_url or data, "the user's own data folder is not for tests"
    limits = Limits(**limits) if rate_limits else Limits(**limits).for_load_tests()
    config = Config(
        redis_url=redis_url, data=data, limits=limits, behind_any_proxy=behind_any_proxy
    )
    return serve_configured(config, open_store)


@contextlib.asynccontextmanager
async def serve_configured(config, open_store=Config.open_store):
    server = _Server(uvicorn_config(create_app(config, open_store), config, log_config=None))
    with serving.listen("127.0.0.1", 0) as listener:
        running = asyncio.create_task(server.serve([listener]))
        try:
            await eventually(lambda: server.started or running.done(), "the server")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            server.stop.set()
            await running
