"""The socket route: it joins a session to the fastest transport that this server offers."""

from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cosweep.core.errors import RateLimited
from cosweep.live.fanout.connection import Connection, Transport
from cosweep.live.game_kind import GAME
from cosweep.live.kind import RoomKind
from cosweep.protocol import Close, Error, encode
from cosweep.protocol.errors import explanation
from cosweep.runtime import metrics
from cosweep.runtime.quotas import PATIENCE_SECONDS, too_much_work
from cosweep.web.session import Session
from cosweep.web.state import address_of, app_state
from cosweep.web.transports.handover import HANDOVER
from cosweep.web.transports.plain import PlainTransport


async def game_socket(socket: WebSocket) -> None:
    game = socket.path_params["game"]
    await serve_socket(socket, GAME, game, app_state(socket).registry.snapshot_cost(game))


async def serve_socket(socket: WebSocket, kind: RoomKind[Any], id: str, work: float) -> None:
    """Give a socket to a room. `work` is the seconds that its first messages take to send."""
    registry, address = app_state(socket).registry, address_of(socket)
    services = registry.services
    # One snapshot serves all who join together, so this waits for no other address's work.
    has_turn = await services.quotas.work.wait(address, work, PATIENCE_SECONDS)
    await socket.accept()
    try:
        if not has_turn:
            raise too_much_work()
        lease = services.quotas.sockets.hold(address)
    except RateLimited as refusal:
        # A browser cannot read why a handshake failed, so the refusal comes as a message.
        metrics.DROPS.labels("too_many_connections").inc()
        error = Error(id=None, **explanation(refusal.code, refusal))
        await socket.send_text(encode(error).decode())
        await socket.close(Close.TRY_LATER)
        return
    metrics.SOCKETS.inc()

    def closed() -> None:
        metrics.SOCKETS.dec()
        lease.release()

    def begin(transport: Transport) -> Session:
        return Session(Connection(transport, address), kind, id, registry, closed)

    hand_over = socket.scope.get("extensions", {}).get(HANDOVER)
    if not (hand_over and hand_over(begin, services, address)):
        await PlainTransport(socket, services, address).run(begin)


ROUTES = [WebSocketRoute("/ws/{game}", game_socket)]
