"""What every request passes before it meets a route: the root path, its origin and its shares."""

import asyncio

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from cosweep.core.errors import Refusal
from cosweep.runtime import costs
from cosweep.web import proxy
from cosweep.web.replies import failure
from cosweep.web.state import address_of, app_state

_REFUSAL_SECONDS = 1  # the longest that one is put off


class AdmissionMiddleware:
    """It also notes the caller's address for `state.address_of`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._alarm = proxy.SharedAddressAlarm()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        try:
            is_api = await _admit(connection, self._alarm)
        except Refusal as refusal:
            # A refusal is work too, and a caller that ignores it would ask again at once.
            refusals = app_state(connection).quotas.refusals
            await refusals.wait(address_of(connection), costs.REQUEST, _REFUSAL_SECONDS)
            response = failure(refusal.code, refusal)
            if scope["type"] == "http":
                await response(scope, receive, send)
            elif "websocket.http.response" in scope.get("extensions", {}):
                await WebSocket(scope, receive, send).send_denial_response(response)
            else:
                await WebSocket(scope, receive, send).close()
            return
        if is_api and scope["type"] == "http":
            await _until_hang_up(self._app, scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _admit(connection: HTTPConnection, alarm: proxy.SharedAddressAlarm) -> bool:
    """Returns whether it is a call of the API or a socket, rather than a page or a probe."""
    shared, scope = app_state(connection), connection.scope
    # Some proxies strip the root path and some pass it on, so both forms are served.
    root, path = shared.config.root_path, scope["path"]
    if f"{path}/".startswith(f"{root}/"):
        path = path.removeprefix(root) or "/"
    scope["root_path"], scope["path"] = root, root + path
    address = connection.state.address = proxy.address(connection, shared.config)
    alarm.note(connection, address)
    is_api: bool = path.startswith(("/api/", "/ws/"))
    if is_api:
        proxy.check_origin(connection, shared.config)
        shared.quotas.requests.take(address)
    await shared.quotas.spend(address, costs.REQUEST)
    return is_api


async def _until_hang_up(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Run a route, and cancel it if its caller leaves, which a server does not do by itself."""
    watchers: list[asyncio.Task[None]] = []
    limit = asyncio.timeout(None)

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        limit.reschedule(0)

    async def receive_body() -> Message:
        message = await receive()
        if not message.get("more_body"):
            watchers.append(asyncio.create_task(watch()))
        return message

    try:
        async with limit:
            if scope["method"] != "POST":
                watchers.append(asyncio.create_task(watch()))
            await app(scope, receive_body, send)
    except TimeoutError:
        if not limit.expired():
            raise
    finally:
        for watcher in watchers:
            watcher.cancel()
