"""What every request passes before it meets a route: the root path, its origin and its rate."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from cosweep.core.errors import Refusal
from cosweep.web import proxy
from cosweep.web.replies import failure
from cosweep.web.state import app_state


class AdmissionMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                _admit(HTTPConnection(scope))
        except Refusal as refusal:
            response = failure(refusal.code, str(refusal))
            if scope["type"] == "http":
                await response(scope, receive, send)
            elif "websocket.http.response" in scope.get("extensions", {}):
                await WebSocket(scope, receive, send).send_denial_response(response)
            else:
                await WebSocket(scope, receive, send).close()
        else:
            await self._app(scope, receive, send)


def _admit(connection: HTTPConnection) -> None:
    shared, scope = app_state(connection), connection.scope
    # Some proxies strip the root path and some pass it on, so both forms are served.
    root, path = shared.config.root_path, scope["path"]
    if f"{path}/".startswith(f"{root}/"):
        path = path.removeprefix(root) or "/"
    scope["root_path"], scope["path"] = root, root + path
    if path.startswith(("/api/", "/ws/")):
        proxy.check_origin(connection, shared.config)
        shared.quotas.requests.take(proxy.address(connection, shared.config))
