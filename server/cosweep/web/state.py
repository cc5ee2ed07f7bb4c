"""What every route of one process shares."""

import functools
from collections.abc import Awaitable, Callable

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from cosweep.live.registry import Registry
from cosweep.live.room import Room
from cosweep.runtime import metrics
from cosweep.store import Store
from cosweep.web.config import Config

Endpoint = Callable[[Request], Awaitable[Response]]


class AppState:
    """Made at start-up; a route gets it from `app_state`."""

    def __init__(self, config: Config, store: Store) -> None:
        self.metrics = metrics.start()
        self.config = config
        self.store = store
        self.registry = Registry(store, config.limits)
        self.quotas = self.registry.services.quotas


def app_state(connection: HTTPConnection) -> AppState:
    shared: AppState = connection.scope["state"]["cosweep"]
    return shared


def address_of(connection: HTTPConnection) -> str:
    """The address whose shares this request draws on."""
    address: str = connection.state.address
    return address


async def room_of(connection: HTTPConnection) -> Room:
    """The game that the route's path names, as the store has it now."""
    game = connection.path_params["game"]
    return await app_state(connection).registry.room(game, address_of(connection))


async def spend(connection: HTTPConnection, seconds: float) -> None:
    """Wait for the caller's turn at work of this cost, or raise `Full`: see `runtime.costs`."""
    await app_state(connection).quotas.spend(address_of(connection), seconds)


def costing(seconds: float | Callable[[Request], float]) -> Callable[[Endpoint], Endpoint]:
    """Says what a route costs, and has its caller wait for that turn before it runs.

    A cost that only the route's own work reveals, such as a body's size, is for `spend`.
    """

    def wrap(endpoint: Endpoint) -> Endpoint:
        @functools.wraps(endpoint)
        async def paid(request: Request) -> Response:
            await spend(request, seconds(request) if callable(seconds) else seconds)
            return await endpoint(request)

        return paid

    return wrap
