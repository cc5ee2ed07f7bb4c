"""The socket route: it joins a session to the fastest transport that this server offers."""

from functools import partial

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cosweep.core.errors import RateLimited
from cosweep.live.fanout.connection import Transport
from cosweep.protocol import Close, Error, encode
from cosweep.runtime import metrics
from cosweep.web import proxy
from cosweep.web.session import Session
from cosweep.web.state import app_state
from cosweep.web.transports.handover import HANDOVER
from cosweep.web.transports.plain import PlainTransport


async def game_socket(socket: WebSocket) -> None:
    shared = app_state(socket)
    limits, game = shared.config.limits, socket.path_params["game"]
    address = proxy.address(socket, shared.config)
    await socket.accept()
    try:
        shared.quotas.open_socket(address)
    except RateLimited as refusal:
        # A browser cannot read why a handshake failed, so the refusal comes as a message.
        metrics.DROPS.labels("too_many_connections").inc()
        error = Error(id=None, code=refusal.code, message=str(refusal))
        await socket.send_text(encode(error).decode())
        await socket.close(Close.TRY_LATER)
        return

    def begin(transport: Transport) -> Session:
        return Session(
            transport, game, shared.registry, limits, partial(shared.quotas.close_socket, address)
        )

    hand_over = socket.scope.get("extensions", {}).get(HANDOVER)
    if not (hand_over and hand_over(begin, limits)):
        await PlainTransport(socket, limits).run(begin)


ROUTES = [WebSocketRoute("/ws/{game}", game_socket)]
