"""What every route of one process shares."""

import asyncio

from starlette.requests import HTTPConnection

from cosweep.live.registry import Registry
from cosweep.store import Store
from cosweep.web.config import Config
from cosweep.web.quotas import Quotas

# A replay holds a whole board of its own.
MAX_REPLAYS = 8


class AppState:
    """Made at start-up; a route gets it from `app_state`."""

    def __init__(self, config: Config, store: Store) -> None:
        self.config = config
        self.store = store
        self.registry = Registry(store, config.limits)
        self.quotas = Quotas(config.limits)
        self.replays = asyncio.Semaphore(MAX_REPLAYS)


def app_state(connection: HTTPConnection) -> AppState:
    shared: AppState = connection.scope["state"]["cosweep"]
    return shared
